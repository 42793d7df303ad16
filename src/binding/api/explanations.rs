//! Explanations, from the agent's state and what `lua/behavior_tree/explain.lua` adds to it.

use super::support::{define, to_lua, with_agent};
use crate::binding::core::Core;
use crate::explain::{Line, Waiting};
use crate::expression::VariableId;
use crate::value::show_rounded;
use mlua::{BString, FromLua, Lua, Result, Table, Value};
use std::collections::HashMap;

/// A string, or a number as a reason would show it.
pub struct Shown(pub String);

impl FromLua for Shown {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Ok(Self(match value {
            Value::Number(number) => show_rounded(number),
            other => BString::from_lua(other, lua)?.to_string(),
        }))
    }
}

/// By variable, counted from 1.
pub type Texts = HashMap<u32, Shown>;

pub fn find_text(texts: &Texts) -> impl Fn(VariableId) -> Option<String> {
    |variable| texts.get(&(variable + 1)).map(|text| text.0.clone())
}

impl FromLua for Waiting {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let table = Table::from_lua(value, lua)?;
        let (names, values): (Vec<String>, Vec<Shown>) = (table.get("fields")?, table.get("values")?);
        let fields = names.into_iter().zip(values.into_iter().map(|value| value.0)).collect();
        Ok(Self { name: table.get("name")?, count: table.get("count")?, fields })
    }
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "explain", move |_, (handle, texts, waiting): (_, Texts, Option<Vec<Waiting>>)| {
        let mut lines = with_agent(core, handle, |agent| agent.report(&find_text(&texts)).lines(agent.plan()))?;
        lines.extend(waiting.iter().flatten().map(Waiting::line));
        Ok(Line::join(&lines))
    })?;
    define(lua, native, "decisions", move |lua, (handle, texts): (_, Texts)| {
        let nodes = with_agent(core, handle, |agent| agent.report(&find_text(&texts)).view().nodes)?;
        to_lua(lua, &nodes.iter().map(|entry| (entry.node + 1, entry)).collect::<HashMap<_, _>>())
    })?;
    define(lua, native, "fault", move |_, (handle, texts): (_, Texts)| {
        with_agent(core, handle, |agent| agent.fault(&find_text(&texts)))
    })
}

//! The Rust side of saving, restoring and reloading an agent. `lua/behavior_tree/persist` is the other side.

use super::support::{TreeRef, define, to_lua, with_agent};
use crate::binding::core::Core;
use crate::binding::registry::Handle;
use crate::expression::VariableId;
use crate::machine::{Agent, RunId};
use crate::persist::{Declared, RunName, Transfer};
use crate::value::Type;
use mlua::{AnyUserData, BString, Lua, Result, Table, UserData, UserDataRef, UserDataRefMut};
use std::collections::HashMap;

impl UserData for Transfer {}

/// An agent that has been restored, and has yet to take the place of a living one.
struct Restored(Agent);

impl UserData for Restored {}

/// A variable of a save, and the one that takes its value.
#[derive(serde::Serialize)]
struct Carried<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: Type,
    private: bool,
    from: u32,
    to: Option<u32>,
}

fn carried((old, new): &(Declared, Option<VariableId>)) -> Carried<'_> {
    let (from, to) = (old.id.saturating_add(1), new.map(|id| id + 1));
    Carried { name: &old.name, ty: old.ty, private: old.subtree.is_some(), from, to }
}

fn ids_and_names(runs: Vec<RunName>) -> (Vec<RunId>, Vec<String>) {
    runs.into_iter().map(|run| (run.run, run.behavior.to_string())).unzip()
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "shape", |lua, tree: TreeRef| lua.create_string(&tree.shape().text))?;
    define(lua, native, "transfer", |lua, (tree, shape): (TreeRef, BString)| {
        let transfer = str::from_utf8(&shape).ok().and_then(|shape| Transfer::new(shape, tree.machine.clone()));
        let Some(transfer) = transfer else { return Ok((None, None)) };
        let variables = to_lua(lua, &transfer.variables.iter().map(carried).collect::<Vec<_>>())?;
        Ok((Some(transfer), Some(variables)))
    })?;
    define(lua, native, "save", move |lua, (handle, tree): (Handle, TreeRef)| {
        let ((progress, runs), idle) =
            with_agent(core, handle, |agent| (agent.save(tree.shape()), agent.idle_objects()))?;
        let (ids, names) = ids_and_names(runs);
        Ok((progress, ids, names, lua.create_table_from(idle.into_iter().map(|variable| (variable + 1, true)))?))
    })?;
    // Also gives the node of each run, or 0 for one that only waits for its Exit.
    define(lua, native, "restore", |_, (transfer, progress): (UserDataRef<Transfer>, BString)| {
        let restored = str::from_utf8(&progress).ok().and_then(|progress| Agent::restore(&transfer, progress));
        let (agent, runs) = restored.unzip();
        let (ids, names) = ids_and_names(runs.unwrap_or_default());
        let running: HashMap<_, _> = agent.iter().flat_map(Agent::running).collect();
        let nodes: Vec<_> = ids.iter().map(|id| running.get(id).map_or(0, |node| node + 1)).collect();
        Ok((agent.map(Restored), ids, names, nodes))
    })?;
    define(lua, native, "swap", move |_, (handle, mut other): (Handle, UserDataRefMut<Restored>)| {
        with_agent(core, handle, |agent| agent.swap_and_note(&mut other.0))
    })?;
    define(lua, native, "discard", |_, other: AnyUserData| other.take::<Restored>().map(drop))
}

//! What Lua tells the debugger around a tick: snapshots, breakpoints and the time that actions take.

use super::session::{Session, text};
use crate::binding::api::explanations::Texts;
use crate::binding::api::support::{TreeRef, define, if_living, with_agent};
use crate::binding::core::Core;
use crate::binding::registry::Handle;
use crate::debug::snapshot::{Details, Occasion};
use crate::explain::Waiting;
use crate::value::Value;
use mlua::{BString, Lua, Result, Table};
use std::sync::Arc;
use std::time::Instant;

/// Of one frame. A breakpoint that a whole army reaches at once needs no more.
const MAX_HITS: usize = 100;

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    register_snapshots(lua, native, core)?;
    register_breakpoints(lua, native, core)?;
    register_timing(lua, native, core)
}

fn register_snapshots(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "showVariable", |_, (mut session, variable, value): (Session, usize, mlua::Value)| {
        let values = Arc::make_mut(&mut session.values);
        values.resize(values.len().max(variable), Value::Nil);
        values[variable - 1] = match value {
            mlua::Value::Boolean(truth) => Value::Bool(truth),
            mlua::Value::Integer(whole) => Value::Float(whole as f64),
            mlua::Value::Number(number) => Value::Float(number),
            mlua::Value::String(bytes) => Value::String(text(&bytes.as_bytes())),
            _ => Value::Nil,
        };
        Ok(())
    })?;
    // Gives whether there was room for it. With a list of waiting events, it also has the variables that were last shown.
    define(lua, native, "snapshot", move |_, asked: (Session, Handle, bool, Texts, Option<Vec<Waiting>>)| {
        let (session, handle, is_tick, texts, waiting) = asked;
        let texts = texts.into_iter().map(|(variable, shown)| (variable - 1, text(shown.0.as_bytes()))).collect();
        let details = waiting
            .map(|all| Details { values: session.values.clone(), waiting: all.iter().map(Waiting::line).collect() });
        let occasion = if is_tick { Occasion::Tick } else { Occasion::Request };
        with_agent(core, handle, |agent| agent.snapshot(occasion, details, Some(texts)))
    })?;
    // With no reason, the agent is about to be destroyed.
    define(lua, native, "snapshotStop", move |_, (handle, reason, is_error): (Handle, Option<BString>, bool)| {
        let occasion = reason.map_or(Occasion::End, |reason| Occasion::Stop { reason: text(&reason).into(), is_error });
        if_living(core, handle, |agent| agent.snapshot(occasion, None, None))
    })
}

fn register_breakpoints(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "hasBreakpoints", |_, (mut session, tree): (Session, TreeRef)| {
        Ok(!session.armed(&tree.machine).is_empty())
    })?;
    // Whether it is worth showing the agent's variables for `checkHits`.
    define(lua, native, "hasReached", move |_, (mut session, handle): (Session, Handle)| {
        let has_room = session.hits.len() < MAX_HITS;
        with_agent(core, handle, |it| {
            has_room && session.armed(it.machine()).iter().any(|armed| armed.is_reached_by(it))
        })
    })?;
    define(lua, native, "checkHits", move |_, (mut session, handle): (Session, Handle)| {
        with_agent(core, handle, |agent| {
            let values = session.values.clone();
            let reached = session.armed(agent.machine()).iter().filter(|armed| armed.is_reached_by(agent));
            let hits: Vec<_> =
                reached.filter(|it| it.holds(agent, &values)).map(|it| (agent.number(), it.node)).collect();
            session.hits.extend(&hits);
            !hits.is_empty()
        })
    })
}

fn register_timing(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    // A lap that no action is called in measures the cost of these two calls. The agent may be gone by either.
    define(lua, native, "startLap", move |_, (mut session, handle): (Session, Option<f64>)| {
        let node = handle.map(|handle| with_agent(core, handle, |agent| agent.acting_node()).ok().flatten());
        session.lap = (node != Some(None)).then(|| (node.flatten(), Instant::now()));
        Ok(())
    })?;
    define(lua, native, "endLap", move |_, (mut session, tree): (Session, TreeRef)| {
        match session.lap.take().map(|(node, start)| (node, start.elapsed())) {
            Some((Some(node), time)) => {
                tree.machine.add_lap(node, time.saturating_sub(session.overhead).as_nanos() as u64)
            }
            Some((None, time)) => session.overhead = time,
            None => {}
        }
        Ok(())
    })
}

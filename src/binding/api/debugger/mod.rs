//! What `lua/behavior_tree/debugger` asks of Rust. Variables count from 1 here.

mod session;
mod ticks;

use super::support::{TreeRef, define, if_living, registry, to_lua};
use crate::binding::core::Core;
use crate::binding::registry::Handle;
use crate::debug::debugger::Debugger;
use crate::debug::message::{Command, Hold, Notice, fingerprint};
use crate::debug::snapshot::Occasion;
use crate::machine::Agent;
use mlua::{AnyUserData, BString, Lua, LuaSerdeExt, Result, Table};
use session::{DebugSession, Session, text};
use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How often the living agents are listed, which is how the debugger learns that others are gone.
const LIST_INTERVAL: Duration = Duration::from_millis(250);

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    register_lifetime(lua, native, core)?;
    register_messages(lua, native, core)?;
    ticks::register(lua, native, core)
}

fn register_lifetime(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "debugSession", |_, ()| Ok(DebugSession::default()))?;
    define(lua, native, "probe", |_, (session, tree): (Session, TreeRef)| {
        tree.machine.report_to(&session.queue);
        Ok(())
    })?;
    define(lua, native, "openDebugger", move |_, mut session: Session| {
        let (debugger, registry, mut probed) =
            (Debugger::start(session.queue.clone())?, registry(core)?, HashSet::new());
        // An agent may still be on a machine that a reload has replaced, which Lua no longer lists.
        let machines = registry.agents().map(Agent::machine).filter(|machine| probed.insert(Arc::as_ptr(machine)));
        machines.for_each(|machine| machine.report_to(&session.queue));
        registry.agents().for_each(Agent::count_running);
        debugger.snapshot_all(registry.agents(), Occasion::Request);
        session.debugger = Some(debugger);
        Ok(())
    })?;
    define(lua, native, "isDebuggerOpen", |_, mut session: Session| Ok(session.running().is_some()))?;
    define(lua, native, "closeDebugger", |_, mut session: Session| {
        session.debugger = None;
        Ok(())
    })?;
    define(lua, native, "connect", |_, (mut session, port, name): (Session, Option<u16>, BString)| {
        Ok(session.debugger()?.connect(port, text(&name))?)
    })?;
    define(lua, native, "disconnect", |_, mut session: Session| {
        session.set_breakpoints(Vec::new());
        session.hits.clear();
        session.running().into_iter().for_each(Debugger::disconnect);
        Ok(())
    })?;
    define(lua, native, "record", |_, (mut session, path): (Session, BString)| {
        Ok(session.debugger()?.record(path.to_string().as_ref()).err().map(|error| error.to_string()))
    })?;
    define(lua, native, "stopRecording", move |_, mut session: Session| {
        session.list_living(core)?;
        let debugger = session.debugger()?;
        debugger.snapshot_all(registry(core)?.agents(), Occasion::End);
        Ok(debugger.stop_recording().err().map(|error| error.to_string()))
    })
}

fn register_messages(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    let loaded = Instant::now();
    // Gives the time, whether the debugger is still open, and the editor's commands if there are any.
    define(lua, native, "pollDebugger", move |lua, mut session: Session| {
        if session.listed.is_none_or(|then| then.elapsed() >= LIST_INTERVAL) {
            session.list_living(core)?;
        }
        let mut commands = Vec::new();
        session.post(|messages| commands = std::mem::take(&mut messages.commands));
        for command in &mut commands {
            if let Command::Breakpoints { all } = command {
                session.set_breakpoints(std::mem::take(all));
            }
        }
        let is_open = session.debugger.is_some();
        // Making a table may run a finalizer, which may use the session.
        drop(session);
        Ok((
            loaded.elapsed().as_secs_f64(),
            is_open,
            if commands.is_empty() { mlua::Nil } else { to_lua(lua, &commands)? },
        ))
    })?;
    define(lua, native, "handleOf", move |_, number: u32| Ok(registry(core)?.find(number)))?;
    define(lua, native, "nameAgents", move |_, (session, handles, names): (Session, Vec<Handle>, Vec<BString>)| {
        let number = |handle| if_living(core, handle, |agent| agent.number()).ok().flatten();
        let named = handles.into_iter().zip(names).filter_map(|(handle, name)| Some((number(handle)?, text(&name))));
        named.for_each(|(number, name)| session.queue.add_name(number, name));
        Ok(())
    })?;
    define(lua, native, "setCatalog", |lua, (session, catalog): (AnyUserData, mlua::Value)| {
        let catalog = Arc::new(lua.from_value(catalog)?);
        session.borrow_mut::<DebugSession>().map(|mut it| it.post(|messages| messages.catalog = Some(catalog)))
    })?;
    define(lua, native, "notify", |_, (mut session, text, failed): (Session, BString, bool)| {
        session.post(|messages| messages.add_notice(Notice { text: text.to_string(), failed }));
        Ok(())
    })?;
    define(lua, native, "setRefusal", |_, (mut session, text): (Session, Option<BString>)| {
        session.post(|messages| messages.refusal = text.map(|text| text.to_string()));
        Ok(())
    })?;
    define(lua, native, "setHeld", |_, (mut session, is_held): (Session, bool)| {
        session.holds = session.holds.wrapping_add(1);
        let mut hits = std::mem::take(&mut session.hits).into_iter();
        let hold = Hold { number: session.holds, hit: hits.next(), later_hits: hits.collect() };
        session.post(|messages| messages.hold = is_held.then_some(hold));
        Ok(())
    })?;
    define(lua, native, "fingerprint", |_, bytes: BString| Ok(fingerprint(&bytes)))
}

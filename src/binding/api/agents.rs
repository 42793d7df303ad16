//! Spawning and stopping an agent, and asking what it does.

use super::support::{TreeRef, define, if_living, registry, with_agent};
use crate::binding::core::Core;
use crate::binding::registry::Handle;
use crate::machine::Agent;
use mlua::{Lua, Result, Table};

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "spawn", move |_, (tree, seed): (TreeRef, f64)| {
        let agent = Agent::new(tree.machine.clone(), seed);
        core.add_unreported(agent.bytes());
        Ok(registry(core)?.add(agent))
    })?;
    register_stopping(lua, native, core)?;
    define(lua, native, "context", move |_, handle| Ok(if_living(core, handle, |agent| agent.context())?.flatten()))?;
    define(lua, native, "running", move |_, handle| {
        let running = with_agent(core, handle, |agent| agent.running())?;
        Ok(running.into_iter().map(|(run, node)| (run, node + 1)).unzip::<_, _, Vec<_>, Vec<_>>())
    })
}

/// These do nothing for an agent that is gone, so that its actions still get their Exit.
fn register_stopping(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "interrupt", move |_, handle| if_living(core, handle, Agent::interrupt).map(drop))?;
    define(lua, native, "nextExit", move |_, handle| Ok(if_living(core, handle, Agent::next_exit)?.flatten()))?;
    define(lua, native, "forgetSensing", move |_, (handle, variable): (Handle, u32)| {
        if_living(core, handle, |agent| agent.forget_sensing(variable.wrapping_sub(1))).map(drop)
    })?;
    define(lua, native, "reset", move |_, handle| if_living(core, handle, Agent::reset).map(drop))?;
    // Starts afresh on a tree, with the same clock and chance. Open runs are forgotten.
    define(lua, native, "restart", move |_, (handle, tree): (Handle, TreeRef)| {
        if_living(core, handle, |agent| agent.swap_and_note(&mut agent.on_machine(tree.machine.clone()))).map(drop)
    })?;
    define(lua, native, "release", move |_, handle| registry(core).map(|mut registry| registry.remove(handle)))
}

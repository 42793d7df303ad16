//! What Lua asks of Rust outside a tick. `lua/behavior_tree/core.lua` wraps each function.
//! Runs count from 0 here, and nodes and variables from 1.

mod agents;
mod debugger;
mod descriptions;
mod explanations;
mod loading;
mod saves;
mod squads;
mod support;

use super::core::Core;
use mlua::{Lua, Result, Table, Value};
use support::define;

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    loading::register(lua, native, core)?;
    agents::register(lua, native, core)?;
    explanations::register(lua, native, core)?;
    saves::register(lua, native, core)?;
    squads::register(lua, native, core)?;
    debugger::register(lua, native, core)?;
    #[cfg(feature = "test-hooks")]
    define(lua, native, "panicAt", move |_, crossing: u32| {
        core.panic_at.set(crossing);
        Ok(())
    })?;
    define(lua, native, "keepUntilClose", move |lua, (value, name): (Value, Option<String>)| {
        lua.set_named_registry_value(&format!("behavior_tree {core:p} {name:?}"), value)
    })
}

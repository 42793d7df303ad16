//! The crossings of a tick: through the FFI while LuaJIT compiles, and by plain C functions otherwise.
//! `lua/behavior_tree/bridge` is the other side.

mod acting;
#[cfg(any(feature = "lua53", feature = "lua54", feature = "lua55"))]
mod entry;
mod ffi;
mod protocol;
mod raw;
mod tables;

use super::core::Core;
use mlua::{Lua, Result, Table};

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    native.set("codes", lua.create_table_from(protocol::CODES.map(|(name, code)| (name, code as u32)))?)?;
    #[cfg(any(feature = "lua53", feature = "lua54", feature = "lua55"))]
    entry::register(lua, native)?;
    raw::register(lua, native, core)?;
    ffi::register(lua, native, core)?;
    acting::register(lua, native, core)
}

//! The Lua module. Rust decides and Lua calls: the core never calls a function of the game's or keeps a Lua value.
//!
//! A tick crosses by one of the two thin bridges in `bridge`. Everything else is in `api`, and uses mlua's safe API.
//! No borrow of the agents is held while Lua allocates, as a finalizer could then call back in.

mod api;
mod bridge;
mod core;
mod embedded;
mod host;
mod lifetime;
#[cfg(feature = "test-hooks")]
mod memory_limit;
mod prefetch;
mod registry;

use mlua::{Lua, Result, Value, lua_State};
use std::ffi::c_int;
use std::io::Write;

/// # Safety
/// Lua calls this, with a valid state.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn luaopen_behavior_tree(state: *mut lua_State) -> c_int {
    // SAFETY: the state is valid, and is known to be of our version before mlua touches it.
    unsafe {
        host::refuse_another_lua(state);
        host::refuse_without_memory(state);
        host::stay_loaded();
        Lua::entrypoint1(state, open)
    }
}

fn open(lua: &Lua) -> Result<Value> {
    report_panics_briefly();
    let native = lua.create_table()?;
    native.set("version", env!("CARGO_PKG_VERSION"))?;
    let core = lifetime::open(lua, &native)?;
    bridge::register(lua, &native, core)?;
    api::register(lua, &native, core)?;
    embedded::run(lua, native)
}

/// With `RUST_BACKTRACE` set, the usual report walks the stack, which can abort the process at LuaJIT's FFI frames.
/// The library has a standard library of its own, so no other Rust in the process is affected.
fn report_panics_briefly() {
    std::panic::set_hook(Box::new(|panic| drop(writeln!(std::io::stderr(), "behavior_tree {panic}"))));
}

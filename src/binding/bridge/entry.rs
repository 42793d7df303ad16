//! `bt.tick` on Lua 5.3 and later: what `lua/behavior_tree/tick/init.lua` does with `xpcall`, as one C function. On those
//! versions `xpcall` is a C function too, so this saves a call.
//!
//! It is the one place where Rust calls Lua in a tick, and so the one place where a Lua error or a yield passes through a
//! Rust frame. That is sound because the frame touches no Rust state and has nothing to drop.

use mlua::ffi::*;
use mlua::{Function, Lua, Result, Table};
use std::ffi::c_int;

/// An agent's slot, as in `layout.lua`.
const STEP: lua_Integer = 7;

const HANDLER: c_int = lua_upvalueindex(1);
const RECOVER: c_int = lua_upvalueindex(2);
/// The list of agents whose tick has raised an error, and has yet to be cleaned up after.
const UNFINISHED: c_int = lua_upvalueindex(3);

/// The stack is: agent, dt, the handler, and then the call.
unsafe extern "C-unwind" fn tick(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `register` makes, with room for these values.
    unsafe {
        if lua_gettop(state) != 2 {
            lua_settop(state, 2);
        }
        lua_pushvalue(state, HANDLER);
        // For anything but an agent, the call raises.
        if lua_type(state, 1) == LUA_TTABLE {
            lua_rawgeti(state, 1, STEP);
        } else {
            lua_pushnil(state);
        }
        lua_pushvalue(state, 1);
        lua_pushvalue(state, 2);
        finish(state, lua_pcallk(state, 2, 1, 3, 0, Some(finish)), 0)
    }
}

/// Returns the status, or else what `recover(agent, dt, refused, problem)` gives.
#[inline(always)]
unsafe extern "C-unwind" fn finish(state: *mut lua_State, outcome: c_int, _: lua_KContext) -> c_int {
    // SAFETY: as in `tick`, whose call has left one value.
    unsafe {
        let has_returned = outcome == LUA_OK || outcome == LUA_YIELD;
        if has_returned && lua_toboolean(state, 4) != 0 {
            return 1;
        }
        if !has_returned {
            lua_pushvalue(state, 1);
            lua_rawseti(state, UNFINISHED, lua_rawlen(state, UNFINISHED) as lua_Integer + 1);
        }
        for value in [RECOVER, 1, 2] {
            lua_pushvalue(state, value);
        }
        lua_pushboolean(state, has_returned.into());
        lua_pushvalue(state, 4);
        lua_callk(state, 4, 1, 0, Some(recovered));
        1
    }
}

extern "C-unwind" fn recovered(_: *mut lua_State, _: c_int, _: lua_KContext) -> c_int {
    1
}

pub fn register(lua: &Lua, native: &Table) -> Result<()> {
    let entry = lua.create_function(|lua, upvalues: (Function, Function, Table)| {
        // SAFETY: the three arguments are on the stack, and become the upvalues.
        unsafe { lua.exec_raw::<Function>(upvalues, |state| lua_pushcclosure(state, tick, 3)) }
    })?;
    native.set("entry", entry)
}

//! `bt.tick` on Lua 5.3 and later: the `xpcall` of `lua/behavior_tree/tick.lua` and the function around it, as one
//! C function. There `xpcall` is a C function anyway, and this spares a tick a tenth of its instructions.
//!
//! It is the one place where Lua is called from here. It touches no Rust state, and has nothing to drop
//! when an error or a yield passes through.

use mlua::ffi::*;
use mlua::{Function, Lua, Result, Table};
use std::ffi::c_int;

const HANDLER: c_int = lua_upvalueindex(1);
const RECOVER: c_int = lua_upvalueindex(2);

/// As in `lua/behavior_tree/fields.lua`.
const STATE: lua_Integer = 1;

/// The stack is: agent, dt, the handler, and then the call.
unsafe extern "C-unwind" fn tick(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `register` makes, with room for these values.
    unsafe {
        if lua_gettop(state) != 2 {
            lua_settop(state, 2);
        }
        lua_pushvalue(state, HANDLER);
        if lua_type(state, 1) == LUA_TTABLE {
            lua_rawgeti(state, 1, STATE);
        } else {
            lua_pushnil(state);
        }
        lua_pushvalue(state, 1);
        lua_pushvalue(state, 2);
        finish(state, lua_pcallk(state, 2, 1, 3, 0, Some(finish)), 0)
    }
}

/// Returns the status, or else calls `recover(agent, dt, refused, problem)`.
#[inline(always)]
unsafe extern "C-unwind" fn finish(state: *mut lua_State, outcome: c_int, _: lua_KContext) -> c_int {
    // SAFETY: as in `tick`, whose call has left one value.
    unsafe {
        let has_returned = outcome == LUA_OK || outcome == LUA_YIELD;
        if has_returned && lua_toboolean(state, 4) != 0 {
            return 1;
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
    super::define(lua, native, "entry", |lua, functions: (Function, Function)| {
        // SAFETY: the two arguments are on the stack, and become the upvalues.
        unsafe { lua.exec_raw::<Function>(functions, |state| lua_pushcclosure(state, tick, 2)) }
    })
}

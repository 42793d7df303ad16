//! Ties what Rust keeps to Lua's collector: the core to the Lua state, and each agent to a small userdata.
//!
//! The collector paces itself by Lua's own heap, where an agent or a tree is much smaller than it is here. So for every
//! so many bytes that Rust takes, Lua is given a userdata of that size to throw away. Nothing writes to it, so it takes
//! next to no real memory. Unlike a forced step, this respects a game that has stopped or tuned its collector.

use super::core::Core;
use super::registry::Handle;
use mlua::ffi::*;
use mlua::{Function, Lua, Table};
use std::ffi::{c_int, c_void};

/// Allocators take a block of this size straight from the system, which gives it no pages until they are touched.
const BALLAST_BYTES: usize = 256 << 10;

/// The core, in a C function that [`with_core`] or [`open`] has made.
#[inline(always)]
pub unsafe fn upvalue_core<'a>(state: *mut lua_State) -> &'a Core {
    // SAFETY: the caller's.
    unsafe { &*lua_touserdata(state, lua_upvalueindex(1)).cast::<Core>() }
}

/// A C function as a Lua function that has the core as its upvalue.
pub fn with_core(lua: &Lua, core: &'static Core, function: lua_CFunction) -> mlua::Result<Function> {
    // SAFETY: one value is left on the stack.
    unsafe {
        lua.exec_raw((), |state| {
            lua_pushlightuserdata(state, std::ptr::from_ref(core).cast_mut().cast());
            lua_pushcclosure(state, function, 1);
        })
    }
}

/// `reportMemory()`
unsafe extern "C-unwind" fn report_memory(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this with the core as its upvalue. If Lua runs out of memory, there is nothing to drop.
    unsafe {
        let unreported = &upvalue_core(state).unreported;
        while let Some(rest) = unreported.get().checked_sub(BALLAST_BYTES) {
            unreported.set(rest);
            new_userdata(state, BALLAST_BYTES);
            lua_pop(state, 1);
        }
    }
    0
}

/// `next(table, key)`, for the reason that `next.lua` gives.
unsafe extern "C-unwind" fn next(state: *mut lua_State) -> c_int {
    // SAFETY: the table is checked, and there is nothing to drop if Lua raises an error.
    unsafe {
        luaL_checktype(state, 1, LUA_TTABLE);
        lua_settop(state, 2);
        if lua_next(state, 1) != 0 {
            return 2;
        }
        lua_pushnil(state);
        1
    }
}

/// `anchor(handle, variables)`: a value that frees the agent when it is collected, and a table for its blackboard.
/// A table that grew to its size would lie apart from the agent, and cost a tick of a large tree a tenth more.
unsafe extern "C-unwind" fn anchor(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made. If Lua runs out of memory, there is nothing to drop.
    unsafe {
        let (handle, variables) = (lua_tonumber(state, 1), lua_tonumber(state, 2) as c_int);
        new_userdata(state, size_of::<Handle>()).cast::<Handle>().write(handle);
        lua_pushvalue(state, lua_upvalueindex(2));
        lua_setmetatable(state, -2);
        lua_createtable(state, 0, variables);
        2
    }
}

/// The finalizer of an anchor, and of the core itself, which ends all agents.
unsafe extern "C-unwind" fn collect(state: *mut lua_State) -> c_int {
    // SAFETY: the metatable is hidden, and the size is checked all the same. Lua frees no userdata until every
    // finalizer has run, so the core stays valid, and empty, for those that run after its own.
    unsafe {
        let (core, dead) = (upvalue_core(state), lua_touserdata(state, 1));
        let Ok(mut registry) = core.registry.try_borrow_mut() else { return 0 };
        if std::ptr::eq(dead.cast(), core) {
            *registry = Default::default();
        } else if lua_type(state, 1) == LUA_TUSERDATA && lua_rawlen(state, 1) as usize == size_of::<Handle>() {
            registry.remove(dead.cast::<Handle>().read());
        }
        0
    }
}

unsafe fn new_userdata(state: *mut lua_State, size: usize) -> *mut c_void {
    // SAFETY: the caller's. A user value would cost each agent 24 bytes.
    #[cfg(any(feature = "lua54", feature = "lua55"))]
    return unsafe { lua_newuserdatauv(state, size, 0) };
    #[cfg(not(any(feature = "lua54", feature = "lua55")))]
    return unsafe { lua_newuserdata(state, size) };
}

/// Makes the core, which outlives every function of the state, and the table `native.raw` for C functions.
pub fn open(lua: &Lua, native: &Table) -> mlua::Result<&'static Core> {
    let mut core = std::ptr::null_mut::<Core>();
    // SAFETY: Lua aligns a userdata for doubles and pointers, and the registry keeps this one until the state closes.
    let (anchor, core): (Function, _) = unsafe {
        let anchor = lua.exec_raw((), |state| {
            core = new_userdata(state, size_of::<Core>()).cast();
            core.write(Core::default());
            let held = lua_gettop(state);
            lua_createtable(state, 0, 2);
            lua_pushvalue(state, held);
            lua_pushcclosure(state, collect, 1);
            lua_setfield(state, -2, c"__gc".as_ptr());
            lua_pushboolean(state, 0);
            lua_setfield(state, -2, c"__metatable".as_ptr());
            lua_pushvalue(state, -1);
            lua_setmetatable(state, held);
            lua_pushvalue(state, held);
            luaL_ref(state, LUA_REGISTRYINDEX);
            lua_pushcclosure(state, self::anchor, 2);
        })?;
        (anchor, &*core)
    };
    let raw = lua.create_table_from([("anchor", anchor)])?;
    let functions: [(_, lua_CFunction); 2] = [("reportMemory", report_memory), ("next", next)];
    functions.into_iter().try_for_each(|(name, function)| raw.set(name, with_core(lua, core, function)?))?;
    native.set("raw", raw)?;
    Ok(core)
}

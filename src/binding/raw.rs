//! The bridge for interpreters: plain C functions that read each variable from its table when a node asks for it.
//! Every value is checked before it is used as a table.

use super::protocol::{CODES, Code, Core, PAGE, PAGES, Reply, status};
use super::tables::{BLACKBOARD, HANDLE, NAMES, NUMBER, Tables};
use super::world::Handle;
use crate::machine::Begun;
use mlua::ffi::*;
use mlua::{Function, Lua, Table};
use std::cell::Cell;
use std::ffi::c_int;

/// The core, if the arguments are tables where they must be.
#[inline(always)]
unsafe fn checked_core<'a>(state: *mut lua_State) -> Option<&'a Core> {
    // SAFETY: the caller is a closure that `open` made.
    unsafe {
        let fits = lua_type(state, BLACKBOARD) == LUA_TTABLE && lua_type(state, NAMES) == LUA_TTABLE;
        fits.then(|| &*lua_touserdata(state, lua_upvalueindex(1)).cast::<Core>())
    }
}

#[inline(always)]
unsafe fn answer(state: *mut lua_State, Reply(code, first, second): Reply) -> c_int {
    // SAFETY: reading leaves room for these.
    unsafe {
        lua_pushinteger(state, code as lua_Integer);
        lua_pushinteger(state, first as lua_Integer);
        lua_pushnumber(state, second);
    }
    3
}

/// `begin(handle, dt, blackboard, names, locals)`
unsafe extern "C-unwind" fn begin(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made.
    unsafe {
        let Some(core) = checked_core(state) else { return answer(state, Reply::of(Code::Refused)) };
        let (handle, dt) = (lua_tonumber(state, HANDLE), lua_tonumber(state, NUMBER));
        let steady = core.begin(
            handle,
            #[inline(always)]
            |agent| {
                let (plan, mut ticker) = agent.ticker();
                ticker.begin_steady(dt, &mut Tables::new(state, plan, false))
            },
        );
        match steady {
            Ok(request) => lua_pushinteger(state, request as lua_Integer),
            Err(begun) => return carry_on(state, core, handle, begun),
        }
        1
    }
}

#[inline(never)]
unsafe fn carry_on(state: *mut lua_State, core: &Core, handle: Handle, begun: Result<Begun, Code>) -> c_int {
    // SAFETY: as in `begin`, whose values the first read pops.
    let cross = |begun| {
        core.cross(handle, |agent| {
            let (plan, ticker) = agent.ticker();
            ticker.carry_on(begun, &mut unsafe { Tables::new(state, plan, true) })
        })
    };
    // SAFETY: as above.
    unsafe { answer(state, begun.map_or_else(Reply::of, cross)) }
}

/// `resume(handle, status, blackboard, names, locals)`
unsafe extern "C-unwind" fn resume(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made.
    unsafe {
        let Some(core) = checked_core(state) else { return answer(state, Reply::of(Code::Refused)) };
        let status = status(lua_tonumber(state, NUMBER));
        let reply = core.cross(lua_tonumber(state, HANDLE), |agent| {
            let (plan, ticker) = agent.ticker();
            ticker.resume(status, &mut Tables::new(state, plan, false))
        });
        answer(state, reply)
    }
}

/// `keep(handle)`: a value that frees the agent when it is collected.
unsafe extern "C-unwind" fn keep(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made. If it runs out of memory, there is nothing to drop.
    unsafe {
        let handle = lua_tonumber(state, HANDLE);
        new_userdata(state, size_of::<Handle>()).cast::<Handle>().write(handle);
        lua_pushvalue(state, lua_upvalueindex(1));
        lua_setmetatable(state, -2);
        1
    }
}

/// The finalizer of what `keep` gives, and with the core itself, the end of all agents.
unsafe extern "C-unwind" fn collect(state: *mut lua_State) -> c_int {
    // SAFETY: the metatable is hidden, and the size is checked all the same. Lua frees no userdata until every
    // finalizer has run, so the core stays valid, and empty, for those that run after its own.
    unsafe {
        let (core, dead) = (lua_touserdata(state, lua_upvalueindex(1)), lua_touserdata(state, 1));
        let Ok(mut world) = (*core.cast::<Core>()).world.try_borrow_mut() else { return 0 };
        if dead == core {
            *world = Default::default();
        } else if lua_type(state, 1) == LUA_TUSERDATA && lua_rawlen(state, 1) as usize == size_of::<Handle>() {
            world.remove(dead.cast::<Handle>().read());
        }
        0
    }
}

unsafe fn new_userdata(state: *mut lua_State, size: usize) -> *mut std::ffi::c_void {
    // SAFETY: the caller's. A user value would cost each agent 24 bytes.
    #[cfg(any(feature = "lua54", feature = "lua55"))]
    return unsafe { lua_newuserdatauv(state, size, 0) };
    #[cfg(not(any(feature = "lua54", feature = "lua55")))]
    return unsafe { lua_newuserdata(state, size) };
}

/// Makes the core, and adds this bridge's functions. The core outlives every function of the state.
pub fn open(lua: &Lua, native: &Table) -> mlua::Result<&'static Core> {
    let mut core = std::ptr::null_mut::<Core>();
    // SAFETY: Lua aligns a userdata for doubles and pointers, and the registry keeps this one until the state closes.
    let (beginner, resumer, keeper): (Function, Function, Function) = unsafe {
        lua.exec_raw((), |state| {
            core = new_userdata(state, size_of::<Core>()).cast();
            core.write(Core {
                world: Default::default(),
                arguments: Cell::default(),
                buffer: [const { Cell::new(0.0) }; PAGE * PAGES],
            });
            let held = lua_gettop(state);
            for function in [begin as lua_CFunction, resume] {
                lua_pushvalue(state, held);
                lua_pushcclosure(state, function, 1);
            }
            lua_createtable(state, 0, 2);
            lua_pushvalue(state, held);
            lua_pushcclosure(state, collect, 1);
            lua_setfield(state, -2, c"__gc".as_ptr());
            lua_pushboolean(state, 0);
            lua_setfield(state, -2, c"__metatable".as_ptr());
            lua_pushvalue(state, -1);
            lua_setmetatable(state, held);
            lua_pushcclosure(state, keep, 1);
            lua_pushvalue(state, held);
            luaL_ref(state, LUA_REGISTRYINDEX);
            lua_remove(state, held);
        })?
    };
    native.set("codes", lua.create_table_from(CODES.map(|(name, code)| (name, code as i32)))?)?;
    native.set("raw", lua.create_table_from([("begin", beginner), ("resume", resumer), ("keep", keeper)])?)?;
    // SAFETY: see above.
    Ok(unsafe { &*core })
}

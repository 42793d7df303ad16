//! The bridge for interpreters: plain C functions, whose arguments are the preloaded variables and the agent's tables.

use super::protocol::{Code, Reply, USUAL, cross, cross_first, status};
use super::tables::{Source, Tables, number};
use crate::binding::core::Core;
use crate::binding::lifetime::{upvalue_core, with_core};
use crate::binding::prefetch::Addresses;
use crate::machine::{Request, RunId};
use crate::value::Type;
use mlua::ffi::*;
use mlua::{Lua, Table};
use std::ffi::c_int;

// The first two arguments of each function.
const HANDLE: c_int = 1;
const NUMBER: c_int = 2;

/// The stack of a running C function, and how many inputs follow its NUMBER if `PRELOADS`.
#[derive(Clone, Copy)]
struct Arguments<const PRELOADS: bool>(*mut lua_State, u8);

impl<const PRELOADS: bool> Source for Arguments<PRELOADS> {
    #[inline(always)]
    fn preloaded(self) -> u8 {
        if PRELOADS { self.1 } else { 0 }
    }

    #[inline(always)]
    fn take(self, input: u8, ty: Type) -> Option<f64> {
        let (state, index) = (self.0, NUMBER + 1 + c_int::from(input));
        // SAFETY: any index may be asked for its type.
        unsafe { number(state, index, lua_type(state, index), ty) }
    }

    #[inline(always)]
    fn first_table(self) -> c_int {
        NUMBER + 1 + c_int::from(self.preloaded())
    }
}

#[inline(always)]
unsafe fn answer(state: *mut lua_State, request: Request) -> c_int {
    let Reply(code, first, second) = request.into();
    // SAFETY: reading leaves room for these, and pushing numbers does not allocate.
    unsafe {
        lua_pushinteger(state, code as lua_Integer);
        lua_pushinteger(state, first as lua_Integer);
        let Some(second) = second else { return 2 };
        lua_pushnumber(state, second);
    }
    3
}

/// `begin(handle, dt, inputs..., blackboard, program, locals)`, with the inputs only if `PRELOADS`.
/// It gives nothing for the usual request.
unsafe extern "C-unwind" fn begin<const PRELOADS: bool>(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this with the core as its upvalue, and with the room that every C function has.
    unsafe {
        let (core, dt) = (upvalue_core(state), lua_tonumber(state, NUMBER));
        cross_first(
            core,
            lua_tonumber(state, HANDLE),
            #[inline(always)]
            |agent| {
                let (plan, ticker) = agent.ticker();
                let arguments = Arguments::<PRELOADS>(state, plan.preloaded);
                let request = ticker.begin(dt, &mut Tables::new(state, plan, arguments));
                core.count_crossing();
                match request {
                    USUAL => 0,
                    request => answer(state, request),
                }
            },
            |code| refuse(state, code),
        )
    }
}

/// `resume(handle, status, blackboard, program, locals)`
unsafe extern "C-unwind" fn resume(state: *mut lua_State) -> c_int {
    // SAFETY: as in `begin`.
    unsafe {
        let (core, status) = (upvalue_core(state), status(lua_tonumber(state, NUMBER)));
        cross(
            core,
            lua_tonumber(state, HANDLE),
            #[inline(always)]
            |agent| {
                let (plan, ticker) = agent.ticker();
                let request = ticker.resume(status, &mut Tables::new(state, plan, Arguments::<false>(state, 0)));
                core.count_crossing();
                answer(state, request)
            },
            |code| refuse(state, code),
        )
    }
}

/// `realSeconds()`, for a crowd's budget. Lua's `os.clock` counts the processor's time in all threads.
unsafe extern "C-unwind" fn real_seconds(state: *mut lua_State) -> c_int {
    // SAFETY: as in `begin`.
    unsafe { lua_pushnumber(state, upvalue_core(state).opened.elapsed().as_secs_f64()) };
    1
}

/// `noteTables(handle, variables, agent, owner, blackboard)`, for prefetching.
unsafe extern "C-unwind" fn note_tables(state: *mut lua_State) -> c_int {
    // SAFETY: as in `begin`, and any index may be asked for a number or an address.
    unsafe {
        let tables = [3, 4, 5].map(|index| lua_topointer(state, index) as usize);
        note(state, |addresses| *addresses = Addresses::new(tables, lua_tonumber(state, NUMBER) as usize))
    }
}

/// `noteMember(handle, member)`, likewise.
unsafe extern "C-unwind" fn note_member(state: *mut lua_State) -> c_int {
    // SAFETY: as in `note_tables`.
    unsafe { note(state, |addresses| addresses.member = lua_topointer(state, 2) as usize) }
}

/// `noteRun(handle, run, self)`, likewise.
unsafe extern "C-unwind" fn note_run(state: *mut lua_State) -> c_int {
    // SAFETY: as in `note_tables`.
    unsafe {
        let (run, address) = (lua_tonumber(state, NUMBER) as RunId, lua_topointer(state, 3) as usize);
        note(state, |addresses| addresses.note_run(run, address))
    }
}

unsafe fn note(state: *mut lua_State, change: impl FnOnce(&mut Addresses)) -> c_int {
    // SAFETY: the caller is one of this file's C functions.
    unsafe { upvalue_core(state).change_addresses(lua_tonumber(state, HANDLE), change) };
    0
}

#[cold]
unsafe fn refuse(state: *mut lua_State, code: Code) -> c_int {
    // SAFETY: reading leaves room for this.
    unsafe { lua_pushinteger(state, code as lua_Integer) };
    1
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> mlua::Result<()> {
    let raw: Table = native.get("raw")?;
    let functions: [(_, lua_CFunction); 7] = [
        ("beginPreloaded", begin::<true>),
        ("begin", begin::<false>),
        ("resume", resume),
        ("realSeconds", real_seconds),
        ("noteTables", note_tables),
        ("noteMember", note_member),
        ("noteRun", note_run),
    ];
    functions.into_iter().try_for_each(|(name, function)| raw.set(name, with_core(lua, core, function)?))
}

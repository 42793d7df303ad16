//! The bridge for interpreters: plain C functions, whose arguments are the preloaded variables and the agent's tables.

use super::protocol::{Code, Reply, USUAL, cross, cross_first, status};
use super::tables::{Source, Tables, number};
use crate::binding::core::Core;
use crate::binding::lifetime::{upvalue_core, with_core};
use crate::machine::{Request, Ticker};
use crate::plan::guards::rarely;
use crate::tree::Status;
use crate::value::Type;
use mlua::ffi::*;
use mlua::{Lua, Table};
use std::ffi::c_int;

// The first two arguments of each function.
const HANDLE: c_int = 1;
const NUMBER: c_int = 2;

/// The stack of a running C function, and how many inputs follow its NUMBER, if any can.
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

/// Ends a crossing. If it `IS_FIRST` in its tick, it gives nothing for the usual request.
#[inline(always)]
unsafe fn answer<const IS_FIRST: bool>(core: &Core, state: *mut lua_State, request: Request) -> c_int {
    core.count_crossing();
    if IS_FIRST && request == USUAL {
        return 0;
    }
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

/// `begin(handle, dt, inputs..., blackboard, names, locals)`, with the inputs only if `PRELOADS`.
unsafe extern "C-unwind" fn begin<const PRELOADS: bool>(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this with the core as its upvalue, and with the room that every C function has.
    unsafe {
        let (core, dt) = (upvalue_core(state), lua_tonumber(state, NUMBER));
        cross_first(
            core,
            lua_tonumber(state, HANDLE),
            #[inline(always)]
            |agent| {
                let (is_steady, (plan, mut ticker)) = (agent.expects_steady_tick(), agent.ticker());
                let mut tables = Tables::new(state, plan, Arguments::<PRELOADS>(state, plan.preloaded));
                if !is_steady {
                    rarely();
                    return in_full::<true, _>(core, ticker, tables, Some(dt), Status::Running);
                }
                let replied = ticker.begin_reading(
                    dt,
                    &mut tables,
                    #[inline(always)]
                    |request| answer::<true>(core, state, request),
                );
                replied.unwrap_or_else(|| in_full::<true, _>(core, ticker, tables.clone(), None, Status::Running))
            },
            |code| refuse(state, code),
        )
    }
}

/// `resume(handle, status, blackboard, names, locals)`
unsafe extern "C-unwind" fn resume(state: *mut lua_State) -> c_int {
    // SAFETY: as in `begin`.
    unsafe {
        let (core, status) = (upvalue_core(state), status(lua_tonumber(state, NUMBER)));
        cross(
            core,
            lua_tonumber(state, HANDLE),
            #[inline(always)]
            |agent| {
                if status == Status::Running
                    && let Some(count) = agent.resume_running(
                        #[inline(always)]
                        |request| answer::<false>(core, state, request),
                    )
                {
                    return count;
                }
                let (plan, ticker) = agent.ticker();
                in_full::<false, _>(core, ticker, Tables::new(state, plan, Arguments::<false>(state, 0)), None, status)
            },
            |code| refuse(state, code),
        )
    }
}

/// The rest of a crossing that no shortcut has ended. It begins the tick if there is a `dt`.
#[inline(never)]
unsafe fn in_full<const IS_FIRST: bool, const PRELOADS: bool>(
    core: &Core,
    ticker: Ticker,
    mut tables: Tables<Arguments<PRELOADS>>,
    dt: Option<f64>,
    status: Status,
) -> c_int {
    let request = if let Some(dt) = dt { ticker.begin(dt, &mut tables) } else { ticker.resume(status, &mut tables) };
    // SAFETY: the caller's.
    unsafe { answer::<IS_FIRST>(core, tables.state(), request) }
}

/// `realSeconds()`, for a crowd's budget. Lua's `os.clock` counts the processor's time in all threads.
unsafe extern "C-unwind" fn real_seconds(state: *mut lua_State) -> c_int {
    // SAFETY: as in `begin`.
    unsafe { lua_pushnumber(state, upvalue_core(state).opened.elapsed().as_secs_f64()) };
    1
}

#[cold]
unsafe fn refuse(state: *mut lua_State, code: Code) -> c_int {
    // SAFETY: reading leaves room for this.
    unsafe { lua_pushinteger(state, code as lua_Integer) };
    1
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> mlua::Result<()> {
    let raw: Table = native.get("raw")?;
    let functions: [(_, lua_CFunction); 4] = [
        ("beginPreloaded", begin::<true>),
        ("begin", begin::<false>),
        ("resume", resume),
        ("realSeconds", real_seconds),
    ];
    functions.into_iter().try_for_each(|(name, function)| raw.set(name, with_core(lua, core, function)?))
}

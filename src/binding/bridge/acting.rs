//! The crossings for ticks that only act. Each takes an agent and a number, and gives a number, by either bridge.
//! `lua/behavior_tree/tick/acting.lua` is the other side.

use super::protocol::cross_with;
use crate::binding::core::Core;
use crate::binding::lifetime::{upvalue_core, with_core};
use crate::machine::{Agent, Outlook, RunId};
use mlua::ffi::*;
use mlua::{LightUserData, Lua, Table};
use std::ffi::{c_int, c_void};

// The outlooks. `ONE_RUN` is the usual quiet one, for which Lua need ask no more: only run 0, and no end.
const DECIDE: f64 = -1.0;
const TRAVERSE: f64 = -2.0;
const ONE_RUN: f64 = -3.0;

/// Stands for no run, and is also the answer for an agent that is gone.
const NO_RUN: f64 = -1.0;

/// Otherwise it gives the seconds for which the agent is quiet.
#[inline(always)]
fn outlook(agent: &mut Agent) -> f64 {
    match agent.outlook() {
        Outlook::Decide => DECIDE,
        Outlook::Traverse => TRAVERSE,
        Outlook::Quiet { seconds: f64::INFINITY } if agent.has_one_quiet_run() => ONE_RUN,
        Outlook::Quiet { seconds } => seconds.max(0.0),
    }
}

const NAMES: [&str; 5] = ["outlook", "nextRun", "beginActing", "catchUp", "rejoin"];
const CATCH_UP: usize = 3;

/// `WHICH` counts in `NAMES`. If `raw` had a copy of this, both would reach `act` through one more call.
#[inline(never)]
extern "C" fn foreign<const WHICH: usize>(core: &Core, handle: f64, number: f64) -> f64 {
    cross_with(
        core,
        #[inline(always)]
        |registry| if WHICH == CATCH_UP { registry.agent_to_wake(handle) } else { registry.agent(handle) },
        #[inline(always)]
        |agent| act::<WHICH>(agent, number),
        |_| NO_RUN,
    )
}

#[inline(always)]
fn act<const WHICH: usize>(agent: &mut Agent, number: f64) -> f64 {
    match WHICH {
        0 => return outlook(agent),
        1 => return agent.next_quiet_run((number >= 0.0).then_some(number as RunId)).map_or(NO_RUN, f64::from),
        2 => agent.begin_acting(number),
        CATCH_UP => agent.catch_up(number),
        _ => agent.rejoin(number as RunId),
    }
    0.0
}

unsafe extern "C-unwind" fn raw<const WHICH: usize>(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this with the core as its upvalue, and with the room that every C function has.
    unsafe {
        lua_pushnumber(state, foreign::<WHICH>(upvalue_core(state), lua_tonumber(state, 1), lua_tonumber(state, 2)));
    }
    1
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> mlua::Result<()> {
    let raws: [lua_CFunction; 5] = [raw::<0>, raw::<1>, raw::<2>, raw::<3>, raw::<4>];
    let foreigns = [foreign::<0>, foreign::<1>, foreign::<2>, foreign::<3>, foreign::<4>];
    let (raw_table, ffi_table): (Table, Table) = (native.get("raw")?, native.get("ffi")?);
    for ((name, raw), foreign) in NAMES.into_iter().zip(raws).zip(foreigns) {
        raw_table.set(name, with_core(lua, core, raw)?)?;
        ffi_table.set(name, LightUserData(foreign as *mut c_void))?;
    }
    native.set("outlooks", lua.create_table_from([("DECIDE", DECIDE), ("TRAVERSE", TRAVERSE), ("ONE_RUN", ONE_RUN)])?)
}

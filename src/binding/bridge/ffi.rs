//! The bridge for LuaJIT's compiler, where a call to a plain C function would end the trace.
//!
//! Lua copies the preloaded variables into the core's [`Exchange`](crate::binding::core::Exchange), leaves the agent's
//! tables in a Lua table that we call the box, and calls these functions through the FFI. While a trace runs, its thread's
//! stack is not in order, and nothing may allocate or enter the VM. So tables are read raw, on a thread that never runs.
//!
//! LuaJIT does not know that we read those tables. It drops a store that a later one overwrites, and in looking for such
//! stores it goes past FFI calls, but never past a guard. Lua branches on every reply at once, so a guard always follows
//! the call, and every store before the call has been made.
//!
//! A finalizer or a debug hook may tick another agent between any two of Lua's instructions. So Lua writes its agent's
//! handle into the exchange before all else, and a crossing that finds another handle there is declined, to be made
//! again. For the same reason a reply is the return value alone.

use super::protocol::{Code, FIRST_RANGE, Reply, USUAL, cross, cross_first, cross_with, status};
use super::tables::{Source, Tables, push_item};
use crate::binding::core::{Core, Exchange};
use crate::binding::prefetch::Host;
use crate::hints::rarely;
use crate::machine::{Agent, Preloaded, Progress, Request, RunId};
use crate::plan::flat::Bools;
use crate::tree::Status;
use crate::value::Type;
use mlua::ffi::*;
use mlua::{LightUserData, Lua, Table};
use std::ffi::{c_int, c_void};

/// Between crossings, all that is on the reader's stack.
const BOX: c_int = 1;

/// A reply is packed into one number. Its low 32 bits have the code and above that the first number, and the rest is a node.
const CODE_BITS: u32 = u32::BITS - FIRST_RANGE.ilog2();

/// The exchange with all of a tree's preloaded inputs, and their bools.
#[derive(Clone, Copy)]
struct Checked<'a>(&'a Exchange, Bools);

impl Preloaded for Checked<'_> {
    /// Nothing ever writes the last.
    #[inline(always)]
    fn number(self, input: u8) -> f64 {
        self.0.inputs[usize::from(input)].get()
    }

    #[inline(always)]
    fn bools(self) -> Bools {
        self.1
    }
}

/// The exchange, and how many inputs Lua has just put there.
#[derive(Clone, Copy)]
struct Filled<'a>(&'a Exchange, u8);

impl Source for Filled<'_> {
    #[inline(always)]
    fn preloaded(self) -> u8 {
        self.1
    }

    /// Lua has checked its type.
    #[inline(always)]
    fn take(self, input: u8, _: Type) -> Option<f64> {
        Some(self.0.inputs[usize::from(input)].get())
    }

    #[inline(always)]
    fn first_table(self) -> c_int {
        BOX + 1
    }

    #[inline(always)]
    fn fetch_tables(self) {
        let reader = self.0.reader.get();
        // SAFETY: `register` has put the box there, and a thread always has room for these.
        unsafe {
            lua_settop(reader, BOX);
            (0..3).for_each(|item| push_item(reader, BOX, item));
        }
    }
}

/// Gives 0 for the usual request. A store's value does not fit, so Lua asks `stored_value` for it.
#[inline(always)]
fn pack(request: Request) -> f64 {
    if request == USUAL {
        return 0.0;
    }
    let Reply(code, first, second) = request.into();
    let low = f64::from(code as u32 | first << CODE_BITS);
    match second {
        Some(node) if !matches!(code, Code::Store) => low + (1u64 << u32::BITS) as f64 * node,
        _ => low,
    }
}

#[inline(always)]
fn refuse(code: Code) -> f64 {
    f64::from(code as u32)
}

#[inline(always)]
fn is_claimed(core: &Core, handle: f64) -> bool {
    core.exchange.claim.get().to_bits() == handle.to_bits()
}

/// A crossing that may read tables. It begins a tick if `BEGINS`, with `number` as its `dt`. Otherwise that is a status.
/// `PRELOADS` says that the exchange has the inputs, and that this goes on from `begin_preloaded`.
#[inline(never)]
extern "C" fn cross_in_full<const BEGINS: bool, const PRELOADS: bool>(core: &Core, handle: f64, number: f64) -> f64 {
    if !is_claimed(core, handle) {
        rarely();
        return refuse(Code::Declined);
    }
    let act = |agent: &mut Agent| {
        let (reader, (plan, ticker)) = (core.exchange.reader.get(), agent.ticker());
        let filled = Filled(&core.exchange, if PRELOADS { plan.preloaded } else { 0 });
        // SAFETY: only this uses the reader, and only while it has borrowed the registry.
        let mut tables = unsafe { Tables::new(reader, plan, filled) };
        let request =
            if BEGINS { ticker.begin(number, &mut tables) } else { ticker.resume(status(number), &mut tables) };
        if tables.has_read() {
            // SAFETY: this drops what was read, which would otherwise be kept from the collector.
            unsafe { lua_settop(reader, BOX) };
        }
        core.count_crossing();
        pack(request)
    };
    match (BEGINS, PRELOADS) {
        (_, true) => cross_with(core, |registry| registry.agent_to_change(handle), act, refuse),
        (true, false) => cross_first(core, handle, act, refuse),
        (false, false) => cross(core, handle, act, refuse),
    }
}

/// Begins a tick for which Lua has put all the preloaded inputs into the exchange, and found each to have its type.
/// Most ticks read no table, and are much shorter for it. Lua calls the copy without `NEW_BOOLS`. That calls the other if the
/// bools have changed, by when it has checked the claim and prefetched.
#[inline(never)]
extern "C" fn begin_preloaded<const NEW_BOOLS: bool>(core: &Core, handle: f64, dt: f64, bools: Bools) -> f64 {
    if !NEW_BOOLS && !is_claimed(core, handle) {
        rarely();
        return refuse(Code::Declined);
    }
    let progress = cross_with(
        core,
        #[inline(always)]
        |registry| if NEW_BOOLS { registry.agent(handle) } else { registry.agent_to_tick(handle, Host::JIT) },
        #[inline(always)]
        |agent| agent.begin_preloaded::<NEW_BOOLS, _>(dt, Checked(&core.exchange, bools), counted(core)),
        |code| Progress::Replied(refuse(code)),
    );
    match progress {
        Progress::Replied(reply) => reply,
        Progress::Begun => cross_in_full::<false, true>(core, handle, f64::from(Status::Running as u32)),
        Progress::NewBools => begin_preloaded::<true>(core, handle, dt, bools),
        Progress::NotBegun => cross_in_full::<true, true>(core, handle, dt),
    }
}

/// Goes on after an Update that has kept its action running, if that needs no table. It needs no claim then.
extern "C" fn resume_running(core: &Core, handle: f64) -> f64 {
    cross(
        core,
        handle,
        #[inline(always)]
        |agent| agent.resume_running(counted(core)).unwrap_or(refuse(Code::Declined)),
        refuse,
    )
}

/// `pack`, for a crossing that ends with it.
#[inline(always)]
fn counted(core: &Core) -> impl Fn(Request) -> f64 {
    #[inline(always)]
    move |request| {
        core.count_crossing();
        pack(request)
    }
}

/// The value of the store that the agent has just asked for.
extern "C" fn stored_value(core: &Core, handle: f64, store: u32) -> f64 {
    let value = |agent: &mut Agent| agent.last_value(&agent.plan().stores[store as usize - 1].code);
    cross(core, handle, value, |_| f64::NAN)
}

/// Notes where a run's `self` lies, for prefetching. Lua has left it in the box, after the three tables. It needs no claim
/// and no guard, as the address of another value would only be a wasted hint.
extern "C" fn note_run(core: &Core, handle: f64, run: RunId) {
    let reader = core.exchange.reader.get();
    core.change_addresses(handle, |addresses| {
        // SAFETY: as in `cross_in_full`.
        unsafe {
            push_item(reader, BOX, 3);
            addresses.note_run(run, lua_topointer(reader, -1) as usize);
            lua_settop(reader, BOX);
        }
    });
}

/// Stores eight inputs. A trace may hold 500 constants, and a store from Lua takes ten where an argument takes three.
#[allow(clippy::too_many_arguments)]
extern "C" fn put(core: &Core, first: u32, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64, g: f64, h: f64) {
    let (cells, values) = (&core.exchange.inputs[first as usize % 128..], [a, b, c, d, e, f, g, h]);
    for index in 0..8 {
        cells[index].set(values[index]);
    }
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> mlua::Result<()> {
    let (exchange, the_box) = (&core.exchange, lua.create_table_with_capacity(4, 0)?);
    // SAFETY: the box is the one argument, and the registry keeps the new thread until the state closes.
    unsafe {
        lua.exec_raw::<()>(&the_box, |state| {
            exchange.reader.set(lua_newthread(state));
            luaL_ref(state, LUA_REGISTRYINDEX);
            lua_xmove(state, exchange.reader.get(), 1);
        })?;
    }
    let addresses = [
        ("core", std::ptr::from_ref(core) as *mut c_void),
        ("claim", exchange.claim.as_ptr().cast()),
        ("inputs", exchange.inputs.as_ptr() as *mut c_void),
        ("begin", cross_in_full::<true, false> as *mut c_void),
        ("beginPreloaded", begin_preloaded::<false> as *mut c_void),
        ("resume", cross_in_full::<false, false> as *mut c_void),
        ("resumeRunning", resume_running as *mut c_void),
        ("storedValue", stored_value as *mut c_void),
        ("noteRun", note_run as *mut c_void),
        ("put", put as *mut c_void),
    ];
    let ffi = lua.create_table_from(addresses.map(|(name, address)| (name, LightUserData(address))))?;
    ffi.set("box", the_box)?;
    ffi.set("codeBits", CODE_BITS)?;
    native.set("ffi", ffi)
}

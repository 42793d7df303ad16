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
//! handle into the exchange before all else, and a crossing that finds another handle there is refused, to be made by the
//! raw bridge instead. For the same reason a reply is the return value alone.

use super::protocol::{Code, FIRST_RANGE, Reply, USUAL, cross, status};
use super::tables::{Source, Tables, push_item};
use crate::binding::core::{Core, Exchange};
use crate::machine::{Agent, Preloaded, Request};
use crate::tree::Status;
use crate::value::{Type, fits_int};
use mlua::ffi::*;
use mlua::{LightUserData, Lua, Table};
use std::ffi::{c_int, c_void};

/// Between crossings, all that is on the reader's stack.
const BOX: c_int = 1;

/// A reply is packed into one number: `code + CODE_RANGE * (first + FIRST_RANGE * node)`.
const CODE_RANGE: u32 = 32;

/// The exchange, and how many inputs Lua has just put there.
#[derive(Clone, Copy)]
struct Filled<'a>(&'a Exchange, u8);

impl Preloaded for Filled<'_> {
    #[inline(always)]
    fn count(self) -> u8 {
        self.1
    }

    /// Nothing ever writes the last.
    #[inline(always)]
    fn number(self, input: u8) -> f64 {
        self.0.inputs[usize::from(input)].get()
    }
}

impl Source for Filled<'_> {
    #[inline(always)]
    fn preloaded(self) -> u8 {
        self.1
    }

    #[inline(always)]
    fn take(self, input: u8, ty: Type) -> Option<f64> {
        // Lua has checked that it is a number. Whether it is whole matters only if it is read.
        Some(self.0.inputs[usize::from(input)].get()).filter(|&value| ty != Type::Int || fits_int(value))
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
    let node = if let Request::Store { .. } = request { 0.0 } else { second };
    f64::from(code as u32 + CODE_RANGE * first) + f64::from(CODE_RANGE * FIRST_RANGE) * node
}

#[inline(always)]
fn refuse(code: Code) -> f64 {
    f64::from(code as u32)
}

/// A crossing that may read tables, with so many preloaded inputs. It begins a tick if there is a `dt`.
#[inline(never)]
fn cross_in_full(core: &Core, handle: f64, dt: Option<f64>, status: Status, count: u8) -> f64 {
    let act = |agent: &mut Agent| {
        let (reader, (plan, ticker)) = (core.exchange.reader.get(), agent.ticker());
        // SAFETY: only this uses the reader, and only while it has borrowed the registry.
        let mut tables = unsafe { Tables::new(reader, plan, Filled(&core.exchange, count)) };
        let request =
            if let Some(dt) = dt { ticker.begin(dt, &mut tables) } else { ticker.resume(status, &mut tables) };
        if tables.has_read() {
            // SAFETY: this drops what was read, which would otherwise be kept from the collector.
            unsafe { lua_settop(reader, BOX) };
        }
        core.count_crossing();
        pack(request)
    };
    cross(core, handle, act, refuse)
}

/// How far a crossing has come without reading a table. Most need no more, and are much shorter for it.
enum Attempt {
    Reply(f64),
    Begun,
    NotBegun,
}

#[inline(always)]
fn attempt(core: &Core, handle: f64, act: impl FnOnce(&mut Agent) -> Result<Request, Attempt>) -> Attempt {
    if core.exchange.claim.get() != handle {
        return Attempt::Reply(refuse(Code::Overwritten));
    }
    let reply = |request| {
        core.count_crossing();
        Attempt::Reply(pack(request))
    };
    cross(
        core,
        handle,
        #[inline(always)]
        |agent| act(agent).map_or_else(|stop| stop, reply),
        |code| Attempt::Reply(refuse(code)),
    )
}

extern "C" fn begin(core: &Core, handle: f64, dt: f64, count: u32) -> f64 {
    let filled = Filled(&core.exchange, count as u8);
    let attempt = attempt(
        core,
        handle,
        #[inline(always)]
        |agent| {
            if agent.expects_steady_tick() {
                agent.begin_preloaded(dt, filled).ok_or(Attempt::Begun)
            } else {
                Err(Attempt::NotBegun)
            }
        },
    );
    match attempt {
        Attempt::Reply(reply) => reply,
        Attempt::Begun => cross_in_full(core, handle, None, Status::Running, filled.1),
        Attempt::NotBegun => cross_in_full(core, handle, Some(dt), Status::Running, filled.1),
    }
}

extern "C" fn resume(core: &Core, handle: f64, reply: f64) -> f64 {
    let attempt = attempt(
        core,
        handle,
        #[inline(always)]
        |agent| {
            if reply == 0.0 { agent.resume_running().ok_or(Attempt::Begun) } else { Err(Attempt::Begun) }
        },
    );
    if let Attempt::Reply(reply) = attempt { reply } else { cross_in_full(core, handle, None, status(reply), 0) }
}

/// The value of the store that the agent has just asked for.
extern "C" fn stored_value(core: &Core, handle: f64, store: u32) -> f64 {
    let value = |agent: &mut Agent| agent.last_value(&agent.plan().stores[store as usize - 1].code);
    cross(core, handle, value, |_| f64::NAN)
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
    let (exchange, the_box) = (&core.exchange, lua.create_table_with_capacity(3, 0)?);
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
        ("begin", begin as *mut c_void),
        ("resume", resume as *mut c_void),
        ("storedValue", stored_value as *mut c_void),
        ("put", put as *mut c_void),
    ];
    let ffi = lua.create_table_from(addresses.map(|(name, address)| (name, LightUserData(address))))?;
    ffi.set("box", the_box)?;
    ffi.set("codeRange", CODE_RANGE)?;
    ffi.set("firstRange", FIRST_RANGE)?;
    native.set("ffi", ffi)
}

//! The bridge for LuaJIT's compiler, where a classic C call would end the trace. Lua copies the variables that most
//! ticks read into a buffer, and calls these through the FFI.
//!
//! The others are read from their tables, which Lua leaves in a box. While a trace runs, its thread's stack is not in
//! order and nothing may allocate or enter the VM. So the reads are made on a thread that never runs, and are raw.

use super::protocol::{Code, Core, Reply, STEADY, status};
use super::tables::{Source, Tables};
use crate::machine::{Agent, Begun, Request, Ticker};
use crate::value::{Type, fits_int};
use mlua::ffi::*;
use mlua::{LightUserData, Lua, Table};
use std::ffi::{c_int, c_void};

/// Between crossings, all that is on the reader's stack.
const BOX: c_int = 1;

/// The buffer, and how many inputs Lua has just put there.
#[derive(Clone, Copy)]
struct Copied<'a>(&'a Core, u8);

impl Source for Copied<'_> {
    #[inline(always)]
    fn handed(self) -> u8 {
        self.1
    }

    #[inline(always)]
    fn take(self, input: u8, ty: Type) -> Option<f64> {
        // Lua has checked that it is a number. Whether it is whole matters only if it is read.
        Some(self.0.buffer[usize::from(input)].get()).filter(|&value| ty != Type::Int || fits_int(value))
    }

    #[inline(always)]
    fn first(self) -> c_int {
        BOX + 1
    }

    #[inline(always)]
    fn fetch(self) {
        let reader = self.0.reader.get();
        // SAFETY: `register` has put the box there, and a thread always has room for these.
        unsafe {
            lua_settop(reader, BOX);
            (0..3).for_each(|item| super::tables::push_item(reader, BOX, item));
        }
    }
}

/// Goes on with a board that may read any variable.
#[inline(always)]
fn step(copied: Copied, agent: &mut Agent, step: impl FnOnce(Ticker, &mut Tables<Copied>) -> Request) -> i32 {
    let (core, (plan, ticker)) = (copied.0, agent.ticker());
    // SAFETY: only this uses the reader, and only while it has the world.
    let mut tables = unsafe { Tables::new(core.reader.get(), plan, copied) };
    let Reply(code, first, second) = step(ticker, &mut tables).into();
    if tables.has_read() {
        // SAFETY: this drops what was read, which would otherwise be kept from the collector.
        unsafe { lua_settop(core.reader.get(), BOX) };
    }
    if code < 0 {
        core.arguments.set([f64::from(first), second]);
    }
    code
}

extern "C" fn begin(core: &Core, handle: f64, dt: f64, count: u32) -> i32 {
    let copied = Copied(core, count as u8);
    core.cross(
        handle,
        #[inline(always)]
        |agent| {
            let (plan, mut ticker) = agent.ticker();
            // SAFETY: as in `step`. This half of the tick reads no table, so there is nothing to drop.
            let steady = ticker.begin_steady(dt, &unsafe { Tables::new(core.reader.get(), plan, copied) });
            steady.map_or_else(|begun| carry_on(copied, agent, begun), |()| STEADY)
        },
        refuse,
    )
}

#[inline(never)]
fn carry_on(copied: Copied, agent: &mut Agent, begun: Begun) -> i32 {
    step(
        copied,
        agent,
        #[inline(always)]
        |ticker, tables| ticker.carry_on(begun, tables),
    )
}

extern "C" fn resume(core: &Core, handle: f64, reply: f64) -> i32 {
    let resume =
        |agent: &mut Agent| step(Copied(core, 0), agent, |ticker, tables| ticker.resume(status(reply), tables));
    core.cross(handle, resume, refuse)
}

#[cold]
fn refuse(code: Code) -> i32 {
    code as i32
}

/// Stores eight inputs. A trace may hold 500 constants, and a store from Lua takes ten where an argument takes three.
#[allow(clippy::too_many_arguments)]
extern "C" fn put(core: &Core, first: u32, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64, g: f64, h: f64) {
    let (cells, values) = (&core.buffer[first as usize % 128..], [a, b, c, d, e, f, g, h]);
    for index in 0..8 {
        cells[index].set(values[index]);
    }
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> mlua::Result<()> {
    let the_box = lua.create_table_with_capacity(3, 0)?;
    // SAFETY: the box is the one argument, and the registry keeps the new thread until the state closes.
    unsafe {
        lua.exec_raw::<()>(&the_box, |state| {
            core.reader.set(lua_newthread(state));
            luaL_ref(state, LUA_REGISTRYINDEX);
            lua_xmove(state, core.reader.get(), 1);
        })?;
    }
    let addresses = [
        ("core", std::ptr::from_ref(core) as *mut c_void),
        ("buffer", core.buffer.as_ptr() as *mut c_void),
        ("arguments", core.arguments.as_ptr().cast()),
        ("begin", begin as *mut c_void),
        ("resume", resume as *mut c_void),
        ("put", put as *mut c_void),
    ];
    native.set("box", the_box)?;
    native.set("addresses", lua.create_table_from(addresses.map(|(name, address)| (name, LightUserData(address))))?)
}

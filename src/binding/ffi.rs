//! The bridge for LuaJIT's compiler, where a classic C call would end the trace.
//! Lua copies variables into a buffer, and calls these through the FFI.

use super::protocol::{Code, Core, PAGE, PAGES, Reply, status};
use crate::machine::{Begun, Board};
use mlua::{LightUserData, Lua, Table};
use std::ffi::c_void;

/// The buffer, and a bit for each of its pages that Lua has just filled.
struct Copied<'a>(&'a Core, u64);

impl Board for Copied<'_> {
    #[inline(always)]
    fn read(&mut self, input: u32) -> Option<f64> {
        let Self(core, pages) = *self;
        let value = core.buffer.get(input as usize)?.get();
        (pages >> (input as usize / PAGE) & 1 != 0).then_some(value)
    }
}

#[inline(always)]
fn answer(core: &Core, Reply(code, first, second): Reply) -> i32 {
    if code < 0 {
        core.arguments.set([f64::from(first), second]);
    }
    code
}

extern "C" fn begin(core: &Core, handle: f64, dt: f64, pages: u64) -> i32 {
    let steady = core.begin(
        handle,
        #[inline(always)]
        |agent| agent.ticker().1.begin_steady(dt, &mut Copied(core, pages)),
    );
    steady.unwrap_or_else(|begun| carry_on(core, handle, begun, pages))
}

#[inline(never)]
fn carry_on(core: &Core, handle: f64, begun: Result<Begun, Code>, pages: u64) -> i32 {
    let cross = |begun| core.cross(handle, |agent| agent.ticker().1.carry_on(begun, &mut Copied(core, pages)));
    answer(core, begun.map_or_else(Reply::of, cross))
}

extern "C" fn resume(core: &Core, handle: f64, reply: f64, pages: u64) -> i32 {
    answer(core, core.cross(handle, |agent| agent.resume(status(reply), &mut Copied(core, pages))))
}

/// Stores eight inputs. A trace may hold 500 constants, and a store from Lua takes ten where an argument takes three.
#[allow(clippy::too_many_arguments)]
extern "C" fn put(core: &Core, first: u32, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64, g: f64, h: f64) {
    let (cells, values) = (&core.buffer[(first as usize).min(PAGE * PAGES - 8)..], [a, b, c, d, e, f, g, h]);
    for index in 0..8 {
        cells[index].set(values[index]);
    }
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> mlua::Result<()> {
    let addresses = [
        ("core", std::ptr::from_ref(core) as *mut c_void),
        ("buffer", core.buffer.as_ptr() as *mut c_void),
        ("arguments", core.arguments.as_ptr().cast()),
        ("begin", begin as *mut c_void),
        ("resume", resume as *mut c_void),
        ("put", put as *mut c_void),
    ];
    native.set("pageSize", PAGE)?;
    native.set("pageCount", PAGES)?;
    native.set("addresses", lua.create_table_from(addresses.map(|(name, address)| (name, LightUserData(address))))?)
}

//! The bridge for LuaJIT's compiler, where a classic C call would end the trace.
//! Lua copies variables into a buffer, and calls these through the FFI.

use super::protocol::{BUFFER, Code, Core, Reply, status};
use crate::machine::{Begun, Board};
use mlua::{LightUserData, Lua, Table};
use std::cell::Cell;
use std::ffi::c_void;

/// The inputs that Lua has just copied: the first so many.
struct Copied<'a>(&'a [Cell<f64>]);

impl Board for Copied<'_> {
    #[inline(always)]
    fn read(&mut self, input: u32) -> Option<f64> {
        self.0.get(input as usize).map(Cell::get)
    }
}

#[inline(always)]
fn copied(core: &Core, count: u32) -> Copied<'_> {
    let buffer: &Cell<[f64]> = &core.buffer;
    Copied(&buffer.as_slice_of_cells()[..BUFFER.min(count as usize)])
}

#[inline(always)]
fn answer(core: &Core, Reply(code, first, second): Reply) -> i32 {
    if code < 0 {
        core.arguments.set([f64::from(first), second]);
    }
    code
}

extern "C" fn begin(core: &Core, handle: f64, dt: f64, count: u32) -> i32 {
    let steady = core.begin(
        handle,
        #[inline(always)]
        |agent| agent.ticker().1.begin_steady(dt, &mut copied(core, count)),
    );
    steady.unwrap_or_else(|begun| carry_on(core, handle, begun, count))
}

#[inline(never)]
fn carry_on(core: &Core, handle: f64, begun: Result<Begun, Code>, count: u32) -> i32 {
    let cross = |begun| core.cross(handle, |agent| agent.ticker().1.carry_on(begun, &mut copied(core, count)));
    answer(core, begun.map_or_else(Reply::of, cross))
}

extern "C" fn resume(core: &Core, handle: f64, reply: f64, count: u32) -> i32 {
    answer(core, core.cross(handle, |agent| agent.resume(status(reply), &mut copied(core, count))))
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> mlua::Result<()> {
    let addresses = [
        ("core", std::ptr::from_ref(core) as *mut c_void),
        ("buffer", core.buffer.as_ptr().cast()),
        ("arguments", core.arguments.as_ptr().cast()),
        ("begin", begin as *mut c_void),
        ("resume", resume as *mut c_void),
    ];
    native.set("bufferSize", BUFFER)?;
    native.set("addresses", lua.create_table_from(addresses.map(|(name, address)| (name, LightUserData(address))))?)
}

//! Reads a variable from its Lua table, for the raw bridge.
//!
//! Only calls that neither allocate nor run metamethods are made, so no Lua error can pass through Rust.

use crate::limits::MAX_INT;
use crate::machine::{Board, Input, Plan, Site};
use crate::tree::Home;
use crate::value::{Type, fits_int};
use mlua::ffi::*;
use std::ffi::c_int;

// The arguments of `begin` and `resume`.
pub const HANDLE: c_int = 1;
pub const NUMBER: c_int = 2;
pub const BLACKBOARD: c_int = 3;
/// The variables' names, by variable.
pub const NAMES: c_int = 4;
/// By variable: private values, taken triggers, and the last string read. At 0, the shared blackboard.
const LOCALS: c_int = 5;

/// Popping costs a call, so values are left on the stack until the room that every C function has is nearly used.
const ROOM: c_int = LUA_MINSTACK - 8;

pub struct Tables<'a> {
    state: *mut lua_State,
    plan: &'a Plan,
    pushed: c_int,
}

impl<'a> Tables<'a> {
    /// # Safety
    /// `state` is running one of the raw bridge's steps, with tables at BLACKBOARD and NAMES. If `is_used`,
    /// an earlier `Tables` may have left values on its stack.
    #[inline(always)]
    pub unsafe fn new(state: *mut lua_State, plan: &'a Plan, is_used: bool) -> Self {
        Self { state, plan, pushed: if is_used { ROOM + 1 } else { 0 } }
    }

    #[inline(always)]
    unsafe fn make_room(&mut self) {
        if self.pushed > ROOM {
            // SAFETY: only what reading has pushed is dropped.
            unsafe { lua_settop(self.state, LOCALS) };
            self.pushed = 0;
        }
    }

    /// Pushes one of the agent's own variables, and gives its Lua type.
    #[inline(always)]
    unsafe fn push_own(&mut self, variable: u32) -> c_int {
        // SAFETY: BLACKBOARD and NAMES have been checked.
        unsafe {
            self.make_room();
            self.pushed += 1;
            push_item(self.state, NAMES, variable);
            lua_rawget(self.state, BLACKBOARD)
        }
    }

    /// Pushes any variable, and gives its Lua type.
    #[inline(always)]
    unsafe fn push(&mut self, variable: u32, home: Home) -> c_int {
        let (state, key) = (self.state, lua_Integer::from(variable as i32 + 1));
        // SAFETY: BLACKBOARD and NAMES have been checked, and `read` has made room.
        unsafe {
            self.pushed += 1;
            if home == Home::Own {
                push_item(state, NAMES, variable);
                return lua_rawget(state, BLACKBOARD);
            }
            if lua_type(state, LOCALS) != LUA_TTABLE {
                return LUA_TNONE;
            }
            if home != Home::Shared {
                return lua_rawgeti(state, LOCALS, key);
            }
            if lua_rawgeti(state, LOCALS, 0) != LUA_TTABLE {
                return LUA_TNONE;
            }
            self.pushed += 1;
            push_item(state, NAMES, variable);
            lua_rawget(state, -2)
        }
    }

    /// The string on top of the stack as a number. One that the tree does not spell is kept for `explain`.
    #[inline(never)]
    unsafe fn text(&mut self, input: &Input) -> Option<f64> {
        let state = self.state;
        // SAFETY: a string is on top, and its bytes are used while it is there. The slot in LOCALS is only
        // written if it exists, which cannot allocate.
        unsafe {
            if let Some(other) = input.same_as {
                let first = lua_gettop(state);
                let is_text = self.push(other, self.plan.tree.variable(other).home) == LUA_TSTRING;
                return is_text.then(|| f64::from(lua_rawequal(state, first, -1)));
            }
            let mut length = 0;
            let bytes = std::slice::from_raw_parts(lua_tolstring(state, -1, &mut length).cast(), length);
            let id = str::from_utf8(bytes).map_or(0.0, |text| self.plan.text_id(text));
            if id == 0.0 && lua_type(state, LOCALS) == LUA_TTABLE {
                let key = lua_Integer::from(input.variable as i32 + 1);
                self.pushed += 1;
                if lua_rawgeti(state, LOCALS, key) != LUA_TNIL {
                    lua_pushvalue(state, -2);
                    lua_rawseti(state, LOCALS, key);
                }
            }
            Some(id)
        }
    }

    /// The number on top of the stack, if it is an `int`. A Lua integer just past the limit rounds onto it.
    #[inline(always)]
    unsafe fn int(&self) -> Option<f64> {
        // SAFETY: a number is on top.
        let number = unsafe { lua_tonumber(self.state, -1) };
        let exact = || unsafe { lua_tointeger(self.state, -1) } == number as lua_Integer;
        (fits_int(number) && (number.abs() < MAX_INT || exact())).then_some(number)
    }
}

/// Pushes `list[index + 1]`. Before Lua 5.3, mlua's `lua_rawgeti` would make a second call for the value's type.
#[inline(always)]
unsafe fn push_item(state: *mut lua_State, list: c_int, index: u32) {
    // SAFETY: the caller has checked that `list` is a table.
    #[cfg(any(feature = "lua51", feature = "lua52"))]
    unsafe {
        lua_rawgeti_(state, list, index as c_int + 1)
    };
    #[cfg(not(any(feature = "lua51", feature = "lua52")))]
    unsafe {
        lua_rawgeti(state, list, lua_Integer::from(index) + 1)
    };
}

impl Board for Tables<'_> {
    #[inline(never)]
    fn read(&mut self, input: u32) -> Option<f64> {
        let (state, input) = (self.state, self.plan.inputs.get(input as usize)?);
        // SAFETY: one read pushes at most 4 values, for which there is room, and each is used as the type it has.
        unsafe {
            self.make_room();
            match (input.ty, self.push(input.variable, input.home)) {
                (Type::Float, LUA_TNUMBER) => Some(lua_tonumber(state, -1)),
                (Type::Bool | Type::Trigger, LUA_TBOOLEAN) => Some(f64::from(lua_toboolean(state, -1))),
                (Type::Int, LUA_TNUMBER) => self.int(),
                (Type::String, LUA_TSTRING) => self.text(input),
                (Type::Object, found) if found != LUA_TNONE => Some(f64::from(found != LUA_TNIL)),
                _ => None,
            }
        }
    }

    /// The usual kinds of variable, with nothing to look up.
    #[inline(always)]
    fn read_at(&mut self, site: &Site) -> Option<f64> {
        let state = self.state;
        // SAFETY: as in `read`.
        unsafe {
            if site.own == Some(Type::Float) {
                (self.push_own(site.variable) == LUA_TNUMBER).then(|| lua_tonumber(state, -1))
            } else if site.own == Some(Type::Bool) {
                (self.push_own(site.variable) == LUA_TBOOLEAN).then(|| f64::from(lua_toboolean(state, -1)))
            } else {
                // A copy, so that `self` can stay in registers.
                let mut rest = Tables { ..*self };
                let value = rest.read(site.input);
                self.pushed = rest.pushed;
                value
            }
        }
    }
}

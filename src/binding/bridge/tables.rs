//! Reads a variable from its Lua table, when a node asks for one that was not preloaded.
//!
//! Only calls that neither allocate nor run metamethods are made, so no Lua error can pass through Rust.
//! Every value is checked before it is used as a table.

use crate::hints::rarely;
use crate::limits::MAX_INT;
use crate::machine::Board;
use crate::plan::{Input, Plan, Site};
use crate::tree::Home;
use crate::value::{Type, fits_int};
use mlua::ffi::*;
use std::ffi::c_int;

// Three tables in a row on the stack, counted from the first.
const BLACKBOARD: c_int = 0;
/// The program, which lists the variables' names.
const NAMES: c_int = 1;
/// By variable: private values, taken triggers, and the last string read. At 0, the shared blackboard.
const LOCALS: c_int = 2;

/// How many of a program's slots come before its variables' names, as in `layout.lua`.
const BEFORE_NAMES: u32 = 3;

/// Popping costs a call, so values are left on the stack until the room that every C function has is nearly used.
const ROOM: c_int = LUA_MINSTACK - 8;

/// Where a bridge has what Lua passed to it.
pub trait Source: Copy {
    /// How many inputs, from the first, Lua has preloaded.
    fn preloaded(self) -> u8;

    /// One of those, if it has its type.
    fn take(self, input: u8, ty: Type) -> Option<f64>;

    /// The stack index of the first of the three tables.
    fn first_table(self) -> c_int;

    /// Puts them there, if they are not there from the start.
    fn fetch_tables(self) {}
}

#[derive(Clone, Copy)]
pub struct Tables<'a, S> {
    state: *mut lua_State,
    plan: &'a Plan,
    source: S,
    /// How many more values may be pushed. Many crossings read nothing, so it begins as `UNCHECKED`.
    room: c_int,
}

const UNCHECKED: c_int = c_int::MIN;

impl<'a, S: Source> Tables<'a, S> {
    /// # Safety
    /// `state` has `LUA_MINSTACK` free slots above the source's values, and nothing else uses it meanwhile.
    #[inline(always)]
    pub unsafe fn new(state: *mut lua_State, plan: &'a Plan, source: S) -> Self {
        Self { state, plan, source, room: UNCHECKED }
    }

    pub fn has_read(&self) -> bool {
        self.room != UNCHECKED
    }

    #[inline(always)]
    fn at(&self, value: c_int) -> c_int {
        self.source.first_table() + value
    }

    /// Whether BLACKBOARD and NAMES are tables, with room above them for a read.
    #[inline(always)]
    unsafe fn is_ready(&mut self) -> bool {
        if self.room > 0 {
            return true;
        }
        rarely();
        // SAFETY: any index may be asked for its type, and only what reading has pushed is dropped.
        unsafe {
            if self.has_read() {
                lua_settop(self.state, self.at(LOCALS));
            } else {
                self.source.fetch_tables();
                if [BLACKBOARD, NAMES].iter().any(|&value| lua_type(self.state, self.at(value)) != LUA_TTABLE) {
                    return false;
                }
            }
        }
        self.room = ROOM;
        true
    }

    /// Pushes one of the agent's own variables, and gives its Lua type.
    #[inline(always)]
    unsafe fn push_own(&mut self, variable: u32) -> c_int {
        self.room -= 1;
        // SAFETY: the caller has asked `is_ready`.
        unsafe {
            push_item(self.state, self.at(NAMES), BEFORE_NAMES + variable);
            lua_rawget(self.state, self.at(BLACKBOARD))
        }
    }

    /// Pushes any variable, and gives its Lua type.
    #[inline(always)]
    unsafe fn push(&mut self, variable: u32, home: Home) -> c_int {
        let (state, locals) = (self.state, self.at(LOCALS));
        // SAFETY: the caller has asked `is_ready`.
        unsafe {
            if home == Home::Own {
                return self.push_own(variable);
            }
            if lua_type(state, locals) != LUA_TTABLE {
                return LUA_TNONE;
            }
            self.room -= 1;
            if home != Home::Shared {
                return lua_rawgeti(state, locals, lua_Integer::from(variable as i32 + 1));
            }
            if lua_rawgeti(state, locals, 0) != LUA_TTABLE {
                return LUA_TNONE;
            }
            self.room -= 1;
            push_item(state, self.at(NAMES), BEFORE_NAMES + variable);
            lua_rawget(state, -2)
        }
    }

    /// Whether the value on top of the stack is also that of a variable.
    #[inline(never)]
    unsafe fn is_same(&mut self, other: u32) -> Option<f64> {
        // SAFETY: the caller has asked `is_ready`, and has pushed a value.
        unsafe {
            let first = lua_gettop(self.state);
            let found = self.push(other, self.plan.tree.variable(other).home);
            (found != LUA_TNONE).then(|| f64::from(lua_rawequal(self.state, first, -1)))
        }
    }

    /// The string on top of the stack as a number. One that the tree does not spell is kept for `explain`.
    #[inline(never)]
    unsafe fn text(&mut self, input: &Input) -> Option<f64> {
        let (state, locals) = (self.state, self.at(LOCALS));
        // SAFETY: a string is on top, and its bytes are used while it is there. The slot in LOCALS is only
        // written if it exists, which cannot allocate.
        unsafe {
            let mut length = 0;
            let bytes = std::slice::from_raw_parts(lua_tolstring(state, -1, &mut length).cast(), length);
            let text = str::from_utf8(bytes).ok();
            if input.has_values && !self.plan.tree.variable(input.variable).values.allows(text?) {
                return None;
            }
            let id = text.map_or(0.0, |text| self.plan.text_id(text));
            if id == 0.0 && lua_type(state, locals) == LUA_TTABLE {
                let key = lua_Integer::from(input.variable as i32 + 1);
                self.room -= 1;
                if lua_rawgeti(state, locals, key) != LUA_TNIL {
                    lua_pushvalue(state, -2);
                    lua_rawseti(state, locals, key);
                }
            }
            Some(id)
        }
    }
}

/// The value at `index`, whose Lua type is `found`, if it is the float, int or bool that is wanted.
#[inline(always)]
pub unsafe fn number(state: *mut lua_State, index: c_int, found: c_int, wanted: Type) -> Option<f64> {
    // SAFETY: the value is used as the type that it has.
    unsafe {
        if found != LUA_TNUMBER {
            return (found == LUA_TBOOLEAN && wanted == Type::Bool).then(|| f64::from(lua_toboolean(state, index)));
        }
        let number = lua_tonumber(state, index);
        if wanted == Type::Float {
            return Some(number);
        }
        rarely();
        let is_int = fits_int(number) && (number.abs() < MAX_INT || is_exact(state, index, number));
        (wanted == Type::Int && is_int).then_some(number)
    }
}

/// Whether the value at `index` is that very number. A Lua integer just past the limit rounds onto it.
#[cold]
unsafe fn is_exact(state: *mut lua_State, index: c_int, number: f64) -> bool {
    // SAFETY: the caller has found a number there.
    unsafe { lua_tointeger(state, index) == number as lua_Integer }
}

/// Pushes `list[index + 1]`. Before Lua 5.3, mlua's `lua_rawgeti` would make a second call for the value's type.
#[inline(always)]
pub unsafe fn push_item(state: *mut lua_State, list: c_int, index: u32) {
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

impl<S: Source> Board for Tables<'_, S> {
    #[inline(never)]
    fn read(&mut self, input: u32) -> Option<f64> {
        let input = self.plan.inputs.get(input as usize)?;
        // SAFETY: one read pushes at most 4 values, for which there is room, and each is used as the type it has.
        unsafe {
            match (input.ty, self.is_ready().then(|| self.push(input.variable, input.home))?) {
                (_, LUA_TNONE) => None,
                _ if input.same_as.is_some() => self.is_same(input.same_as?),
                (Type::String, found) => (found == LUA_TSTRING).then(|| self.text(input))?,
                (Type::Object, found) => Some(f64::from(found != LUA_TNIL)),
                (wanted, found) => number(self.state, -1, found, wanted.as_read()),
            }
        }
    }

    #[inline(always)]
    fn preloaded(&self) -> u8 {
        self.source.preloaded()
    }

    #[inline(always)]
    fn take(&self, input: u8, ty: Type) -> Option<f64> {
        self.source.take(input, ty)
    }

    /// The usual kinds of variable, with nothing to look up.
    #[inline(always)]
    fn read_at(&mut self, site: &Site) -> Option<f64> {
        if site.is_usual {
            // SAFETY: as in `read`.
            return unsafe { number(self.state, -1, self.is_ready().then(|| self.push_own(site.variable))?, site.ty) };
        }
        rarely();
        // A copy, so that `self` can stay in registers.
        let mut rest = *self;
        let value = rest.read(site.input);
        self.room = rest.room;
        value
    }
}

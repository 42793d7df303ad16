//! The bridge for interpreters: plain C functions that read each variable from its table when a node asks for it.
//!
//! While Rust frames are live, only calls that neither allocate nor run metamethods are made, so no Lua error
//! can pass through them. Every value is checked before it is used as a table.

use super::protocol::{BUFFER, CODES, Code, Core, Reply, status};
use super::world::Handle;
use crate::limits::MAX_INT;
use crate::machine::{Board, Input, Plan};
use crate::tree::Home;
use crate::value::{Type, fits_int};
use mlua::ffi::*;
use mlua::{Function, Lua, Result, Table};
use std::cell::Cell;
use std::ffi::c_int;

// The arguments of `begin` and `resume`.
const HANDLE: c_int = 1;
const NUMBER: c_int = 2;
const BLACKBOARD: c_int = 3;
/// The variables' names, by variable.
const NAMES: c_int = 4;
/// By variable: private values, taken triggers, and the last string read. At 0, the shared blackboard.
const LOCALS: c_int = 5;

/// Popping costs a call, so values are left on the stack until the room that every C function has is nearly used.
const ROOM: c_int = LUA_MINSTACK - 8;

struct Tables<'a> {
    state: *mut lua_State,
    plan: &'a Plan,
    pushed: c_int,
}

impl Tables<'_> {
    /// Pushes a variable's value, and gives its Lua type.
    #[inline(always)]
    unsafe fn push(&mut self, variable: u32, home: Home) -> c_int {
        let (state, key) = (self.state, lua_Integer::from(variable as i32 + 1));
        // SAFETY: `step` has checked BLACKBOARD and NAMES, and `read` has made room.
        unsafe {
            self.pushed += 1;
            if home == Home::Own {
                lua_rawgeti(state, NAMES, key);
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
            lua_rawgeti(state, NAMES, key);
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

    /// Whether the number on top of the stack is an `int`. A Lua integer just past the limit rounds onto it.
    #[inline(always)]
    unsafe fn is_int(&self, number: f64) -> bool {
        // SAFETY: a number is on top.
        fits_int(number)
            && (number.abs() < MAX_INT || unsafe { lua_tointeger(self.state, -1) } == number as lua_Integer)
    }
}

impl Board for Tables<'_> {
    #[inline(always)]
    fn read(&mut self, input: u32) -> Option<f64> {
        let (state, input) = (self.state, self.plan.inputs.get(input as usize)?);
        // SAFETY: one read pushes at most 4 values, for which there is room, and each is used as the type it has.
        unsafe {
            if self.pushed > ROOM {
                lua_settop(state, LOCALS);
                self.pushed = 0;
            }
            match (input.ty, self.push(input.variable, input.home)) {
                (Type::Float, LUA_TNUMBER) => Some(lua_tonumber(state, -1)),
                (Type::Bool | Type::Trigger, LUA_TBOOLEAN) => Some(f64::from(lua_toboolean(state, -1))),
                (Type::Int, LUA_TNUMBER) => Some(lua_tonumber(state, -1)).filter(|&number| self.is_int(number)),
                (Type::String, LUA_TSTRING) => self.text(input),
                (Type::Object, found) if found != LUA_TNONE => Some(f64::from(found != LUA_TNIL)),
                _ => None,
            }
        }
    }
}

/// `begin(handle, dt, blackboard, names, locals)` or `resume(handle, status, blackboard, names, locals)`.
unsafe extern "C-unwind" fn step<const BEGIN: bool>(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made.
    unsafe {
        let core = &*lua_touserdata(state, lua_upvalueindex(1)).cast::<Core>();
        let Reply(code, first, second) =
            if lua_type(state, BLACKBOARD) == LUA_TTABLE && lua_type(state, NAMES) == LUA_TTABLE {
                let number = lua_tonumber(state, NUMBER);
                core.cross(lua_tonumber(state, HANDLE), |agent| {
                    let (plan, ticker) = agent.ticker();
                    let board = &mut Tables { state, plan, pushed: 0 };
                    if BEGIN { ticker.begin(number, board) } else { ticker.resume(status(number), board) }
                })
            } else {
                Reply::of(Code::Refused)
            };
        lua_pushinteger(state, code.into());
        if code > 0 {
            return 1;
        }
        lua_pushinteger(state, lua_Integer::from(first as i32));
        lua_pushnumber(state, second);
        3
    }
}

/// `keep(handle)`: a value that frees the agent when it is collected.
unsafe extern "C-unwind" fn keep(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made. If it runs out of memory, there is nothing to drop.
    unsafe {
        let handle = lua_tonumber(state, HANDLE) as Handle;
        new_userdata(state, size_of::<Handle>()).cast::<Handle>().write(handle);
        lua_pushvalue(state, lua_upvalueindex(1));
        lua_setmetatable(state, -2);
        1
    }
}

/// The finalizer of what `keep` gives, and with the core itself, the end of all agents.
unsafe extern "C-unwind" fn collect(state: *mut lua_State) -> c_int {
    // SAFETY: the metatable is hidden, and the size is checked all the same. Lua frees no userdata until every
    // finalizer has run, so the core stays valid, and empty, for those that run after its own.
    unsafe {
        let (core, dead) = (lua_touserdata(state, lua_upvalueindex(1)), lua_touserdata(state, 1));
        let Ok(mut world) = (*core.cast::<Core>()).world.try_borrow_mut() else { return 0 };
        if dead == core {
            *world = Default::default();
        } else if lua_type(state, 1) == LUA_TUSERDATA && lua_rawlen(state, 1) as usize == size_of::<Handle>() {
            world.remove(dead.cast::<Handle>().read());
        }
        0
    }
}

unsafe fn new_userdata(state: *mut lua_State, size: usize) -> *mut std::ffi::c_void {
    // SAFETY: the caller's. A user value would cost each agent 24 bytes.
    #[cfg(any(feature = "lua54", feature = "lua55"))]
    return unsafe { lua_newuserdatauv(state, size, 0) };
    #[cfg(not(any(feature = "lua54", feature = "lua55")))]
    return unsafe { lua_newuserdata(state, size) };
}

/// Makes the core, and adds this bridge's functions. The core outlives every function of the state.
pub fn open(lua: &Lua, native: &Table) -> Result<&'static Core> {
    let mut core = std::ptr::null_mut::<Core>();
    // SAFETY: Lua aligns a userdata for doubles and pointers, and the registry keeps this one until the state closes.
    let (begin, resume, keeper): (Function, Function, Function) = unsafe {
        lua.exec_raw((), |state| {
            core = new_userdata(state, size_of::<Core>()).cast();
            core.write(Core {
                world: Default::default(),
                arguments: Cell::default(),
                buffer: Cell::new([0.0; BUFFER]),
            });
            let held = lua_gettop(state);
            for function in [step::<true> as lua_CFunction, step::<false>] {
                lua_pushvalue(state, held);
                lua_pushcclosure(state, function, 1);
            }
            lua_createtable(state, 0, 2);
            lua_pushvalue(state, held);
            lua_pushcclosure(state, collect, 1);
            lua_setfield(state, -2, c"__gc".as_ptr());
            lua_pushboolean(state, 0);
            lua_setfield(state, -2, c"__metatable".as_ptr());
            lua_pushvalue(state, -1);
            lua_setmetatable(state, held);
            lua_pushcclosure(state, keep, 1);
            lua_pushvalue(state, held);
            luaL_ref(state, LUA_REGISTRYINDEX);
            lua_remove(state, held);
        })?
    };
    native.set("codes", lua.create_table_from(CODES.map(|(name, code)| (name, code as i32)))?)?;
    native.set("raw", lua.create_table_from([("begin", begin), ("resume", resume), ("keep", keeper)])?)?;
    // SAFETY: see above.
    Ok(unsafe { &*core })
}

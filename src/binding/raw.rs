//! The bridge for interpreters: plain C functions that read each variable from its table when a node asks for it.
//!
//! While Rust frames are live, only calls that neither allocate nor run metamethods are made, so no Lua error
//! can pass through them. Every value is checked before it is used as a table.

use super::protocol::{CODES, Code, Core, PAGE, PAGES, Reply, status};
use super::world::Handle;
use crate::limits::MAX_INT;
use crate::machine::{Begun, Board, Input, Plan, Site};
use crate::tree::Home;
use crate::value::{Type, fits_int};
use mlua::ffi::*;
use mlua::{Function, Lua, Table};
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

/// The core, if the arguments are tables where they must be.
#[inline(always)]
unsafe fn checked_core<'a>(state: *mut lua_State) -> Option<&'a Core> {
    // SAFETY: the caller is a closure that `open` made.
    unsafe {
        let fits = lua_type(state, BLACKBOARD) == LUA_TTABLE && lua_type(state, NAMES) == LUA_TTABLE;
        fits.then(|| &*lua_touserdata(state, lua_upvalueindex(1)).cast::<Core>())
    }
}

#[inline(always)]
unsafe fn answer(state: *mut lua_State, Reply(code, first, second): Reply) -> c_int {
    // SAFETY: reading leaves room for these.
    unsafe {
        lua_pushinteger(state, code as lua_Integer);
        lua_pushinteger(state, first as lua_Integer);
        lua_pushnumber(state, second);
    }
    3
}

/// `begin(handle, dt, blackboard, names, locals)`
unsafe extern "C-unwind" fn begin(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made.
    unsafe {
        let Some(core) = checked_core(state) else { return answer(state, Reply::of(Code::Refused)) };
        let (handle, dt) = (lua_tonumber(state, HANDLE), lua_tonumber(state, NUMBER));
        let steady = core.begin(
            handle,
            #[inline(always)]
            |agent| {
                let (plan, mut ticker) = agent.ticker();
                ticker.begin_steady(dt, &mut Tables { state, plan, pushed: 0 })
            },
        );
        match steady {
            Ok(request) => lua_pushinteger(state, request as lua_Integer),
            Err(begun) => return carry_on(state, core, handle, begun),
        }
        1
    }
}

#[inline(never)]
unsafe fn carry_on(state: *mut lua_State, core: &Core, handle: Handle, begun: Result<Begun, Code>) -> c_int {
    let cross = |begun| {
        core.cross(handle, |agent| {
            let (plan, ticker) = agent.ticker();
            ticker.carry_on(begun, &mut Tables { state, plan, pushed: ROOM + 1 })
        })
    };
    // SAFETY: as in `begin`, whose values the first read pops.
    unsafe { answer(state, begun.map_or_else(Reply::of, cross)) }
}

/// `resume(handle, status, blackboard, names, locals)`
unsafe extern "C-unwind" fn resume(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made.
    unsafe {
        let Some(core) = checked_core(state) else { return answer(state, Reply::of(Code::Refused)) };
        let status = status(lua_tonumber(state, NUMBER));
        let reply = core.cross(lua_tonumber(state, HANDLE), |agent| {
            let (plan, ticker) = agent.ticker();
            ticker.resume(status, &mut Tables { state, plan, pushed: 0 })
        });
        answer(state, reply)
    }
}

/// `keep(handle)`: a value that frees the agent when it is collected.
unsafe extern "C-unwind" fn keep(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made. If it runs out of memory, there is nothing to drop.
    unsafe {
        let handle = lua_tonumber(state, HANDLE);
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
pub fn open(lua: &Lua, native: &Table) -> mlua::Result<&'static Core> {
    let mut core = std::ptr::null_mut::<Core>();
    // SAFETY: Lua aligns a userdata for doubles and pointers, and the registry keeps this one until the state closes.
    let (beginner, resumer, keeper): (Function, Function, Function) = unsafe {
        lua.exec_raw((), |state| {
            core = new_userdata(state, size_of::<Core>()).cast();
            core.write(Core {
                world: Default::default(),
                arguments: Cell::default(),
                buffer: [const { Cell::new(0.0) }; PAGE * PAGES],
            });
            let held = lua_gettop(state);
            for function in [begin as lua_CFunction, resume] {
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
    native.set("raw", lua.create_table_from([("begin", beginner), ("resume", resumer), ("keep", keeper)])?)?;
    // SAFETY: see above.
    Ok(unsafe { &*core })
}

//! The bridge for interpreters: plain C functions. The variables that most ticks read come as arguments.

use super::protocol::{CODES, Code, Core, Reply, STEADY, status};
use super::tables::{Source, Tables, number};
use super::world::Handle;
use crate::machine::{Agent, Begun};
use crate::value::Type;
use mlua::ffi::*;
use mlua::{Function, Lua, Table};
use std::cell::Cell;
use std::ffi::c_int;

const HANDLE: c_int = 1;
const NUMBER: c_int = 2;

/// A running step, and how many inputs follow its NUMBER.
#[derive(Clone, Copy)]
struct Arguments(*mut lua_State, u8);

impl Source for Arguments {
    #[inline(always)]
    fn handed(self) -> u8 {
        self.1
    }

    #[inline(always)]
    fn take(self, input: u8, ty: Type) -> Option<f64> {
        let (state, index) = (self.0, NUMBER + 1 + c_int::from(input));
        // SAFETY: any index may be asked for its type.
        unsafe { number(state, index, lua_type(state, index), ty) }
    }

    #[inline(always)]
    fn first(self) -> c_int {
        NUMBER + 1 + c_int::from(self.1)
    }
}

#[inline(always)]
unsafe fn core<'a>(state: *mut lua_State) -> &'a Core {
    // SAFETY: the caller is a closure that `open` made.
    unsafe { &*lua_touserdata(state, lua_upvalueindex(1)).cast::<Core>() }
}

#[inline(always)]
unsafe fn answer(state: *mut lua_State, Reply(code, first, second): Reply) -> c_int {
    // SAFETY: reading leaves room for these.
    unsafe {
        lua_pushinteger(state, code as lua_Integer);
        if code > 0 {
            return 1;
        }
        lua_pushinteger(state, first as lua_Integer);
        lua_pushnumber(state, second);
    }
    3
}

/// `begin(handle, dt, inputs..., blackboard, names, locals)`. It gives nothing for the request of a steady tick.
unsafe extern "C-unwind" fn begin(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made.
    unsafe {
        let (core, handle, dt) = (core(state), lua_tonumber(state, HANDLE), lua_tonumber(state, NUMBER));
        if let Ok(world) = core.world.try_borrow() {
            world.warming.fetch_after(handle);
        }
        core.cross(
            handle,
            #[inline(always)]
            |agent| {
                let (plan, mut ticker) = agent.ticker();
                let steady = ticker.begin_steady(dt, &Tables::new(state, plan, Arguments(state, plan.handed)));
                steady.map_or_else(|begun| carry_on(state, agent, begun), |()| 0)
            },
            |code| refuse(state, code),
        )
    }
}

#[inline(never)]
unsafe fn carry_on(state: *mut lua_State, agent: &mut Agent, begun: Begun) -> c_int {
    let (plan, ticker) = agent.ticker();
    // SAFETY: as in `begin`, which has pushed nothing. Pushing numbers does not allocate.
    unsafe {
        match ticker.carry_on(begun, &mut Tables::new(state, plan, Arguments(state, plan.handed))).into() {
            Reply(STEADY, ..) => 0,
            reply => answer(state, reply),
        }
    }
}

/// `resume(handle, status, blackboard, names, locals)`
unsafe extern "C-unwind" fn resume(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made.
    unsafe {
        let status = status(lua_tonumber(state, NUMBER));
        let resume = |agent: &mut Agent| {
            let (plan, ticker) = agent.ticker();
            answer(state, ticker.resume(status, &mut Tables::new(state, plan, Arguments(state, 0))).into())
        };
        core(state).cross(lua_tonumber(state, HANDLE), resume, |code| refuse(state, code))
    }
}

#[cold]
unsafe fn refuse(state: *mut lua_State, code: Code) -> c_int {
    // SAFETY: reading leaves room for this.
    unsafe { lua_pushinteger(state, code as lua_Integer) };
    1
}

/// `keep(handle, variables)`: a value that frees the agent when it is collected, and a table for its blackboard.
/// One that grew to its size would lie apart from the agent, and cost a tick of a large tree a tenth more.
unsafe extern "C-unwind" fn keep(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as the closure that `open` made. If it runs out of memory, there is nothing to drop.
    unsafe {
        let handle = lua_tonumber(state, HANDLE);
        new_userdata(state, size_of::<Handle>()).cast::<Handle>().write(handle);
        lua_pushvalue(state, lua_upvalueindex(2));
        lua_setmetatable(state, -2);
        let variables = lua_tonumber(state, NUMBER) as c_int;
        lua_createtable(state, 0, variables);
        if let Ok(mut world) = core(state).world.try_borrow_mut()
            && world.agent(handle).is_some()
        {
            world.warming.note(handle, lua_topointer(state, -1) as usize, variables as usize);
        }
        2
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
                buffer: [const { Cell::new(0.0) }; _],
                reader: Cell::new(std::ptr::null_mut()),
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
            lua_pushvalue(state, held);
            lua_insert(state, -2);
            lua_pushcclosure(state, keep, 2);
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

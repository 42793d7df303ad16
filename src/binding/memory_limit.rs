//! Lets a spec make Lua run out of memory, as hosts that limit their scripts do. It is a function of its own in the
//! library, found with `package.loadlib`, so that it can be used before the module is opened.

use mlua::ffi::*;
use std::ffi::{c_int, c_void};

struct Limit {
    allocate: lua_Alloc,
    data: *mut c_void,
    /// How many more bytes Lua may have.
    room: isize,
}

unsafe extern "C" fn limited(data: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: `data` is the `Limit` that was installed with this function, and the rest is passed on as it came.
    unsafe {
        let limit = &mut *data.cast::<Limit>();
        let growth = new as isize - if block.is_null() { 0 } else { old as isize };
        if growth > limit.room.max(0) {
            return std::ptr::null_mut();
        }
        limit.room -= growth;
        (limit.allocate)(limit.data, block, old, new)
    }
}

/// `limitMemory(bytes)` lets the heap grow by so much and no more. `limitMemory()` lifts that limit.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn behavior_tree_limit_memory(state: *mut lua_State) -> c_int {
    // SAFETY: the allocator is only wrapped, so each block goes back to the one that it came from.
    unsafe {
        let mut data = std::ptr::null_mut();
        let allocate = lua_getallocf(state, &mut data);
        if std::ptr::fn_addr_eq(allocate, limited as lua_Alloc) {
            let limit = Box::from_raw(data.cast::<Limit>());
            lua_setallocf(state, limit.allocate, limit.data);
        } else if lua_type(state, 1) == LUA_TNUMBER {
            let limit = Limit { allocate, data, room: lua_tonumber(state, 1) as isize };
            lua_setallocf(state, limited, Box::into_raw(Box::new(limit)).cast());
        }
    }
    0
}

//! Precautions against the program that loads us.

use mlua::{ffi, lua_State};
use std::ffi::{CStr, c_void};

const BUILT_FOR: &CStr = if cfg!(feature = "lua51") {
    c"Lua 5.1"
} else if cfg!(feature = "lua52") {
    c"Lua 5.2"
} else if cfg!(feature = "lua53") {
    c"Lua 5.3"
} else if cfg!(feature = "lua54") {
    c"Lua 5.4"
} else {
    c"Lua 5.5"
};

/// Most builds for another Lua already fail to link. Those that link would crash on the first pseudo-index.
///
/// # Safety
/// `state` is a valid state of any Lua from 5.1 on. This may raise a Lua error, so the caller holds nothing to drop.
pub unsafe fn refuse_another_lua(state: *mut lua_State) {
    // SAFETY: each call means the same in every Lua that has its symbol.
    unsafe {
        if !is_our_lua(state) {
            let message =
                c"this behavior_tree library was built for %s, which this Lua is not; install the build for this Lua";
            ffi::lua_pushfstring(state, message.as_ptr(), BUILT_FOR.as_ptr());
            ffi::lua_error(state);
        }
    }
}

/// Lua 5.1 has no `lua_version`, and its builds need symbols that no later Lua has.
#[cfg(feature = "lua51")]
unsafe fn is_our_lua(_state: *mut lua_State) -> bool {
    true
}

/// `lua_version` gives a pointer before 5.4 and a number since, so its result cannot be trusted until the version is known.
#[cfg(not(feature = "lua51"))]
unsafe fn is_our_lua(state: *mut lua_State) -> bool {
    // SAFETY: the stack is left as it was, and the string is used while it is still there.
    unsafe {
        let top = ffi::lua_gettop(state);
        ffi::lua_getglobal(state, c"_VERSION".as_ptr());
        let named = (ffi::lua_type(state, -1) == ffi::LUA_TSTRING)
            .then(|| CStr::from_ptr(ffi::lua_tolstring(state, -1, std::ptr::null_mut())).to_bytes())
            .filter(|name| name.starts_with(b"Lua 5."))
            .map(|name| name.starts_with(BUILT_FOR.to_bytes()));
        ffi::lua_settop(state, top);
        named.unwrap_or_else(|| has_our_version(state))
    }
}

/// For a host that has hidden or changed `_VERSION`: tells 5.4 from 5.5, which export the same symbols.
#[cfg(any(feature = "lua54", feature = "lua55"))]
unsafe fn has_our_version(state: *mut lua_State) -> bool {
    // SAFETY: a Lua that has `lua_newuserdatauv`, which this build links to, returns a number.
    unsafe { ffi::lua_version(state) == if cfg!(feature = "lua54") { 504.0 } else { 505.0 } }
}

#[cfg(any(feature = "lua52", feature = "lua53"))]
unsafe fn has_our_version(state: *mut lua_State) -> bool {
    // SAFETY: a Lua that has `lua_newuserdata`, which this build links to, returns a pointer to a static number.
    unsafe { *ffi::lua_version(state) == if cfg!(feature = "lua52") { 502.0 } else { 503.0 } }
}

/// mlua panics if Lua runs out of memory while mlua sets itself up, and that would abort the game. Later on it gives an
/// error. So this makes sure that there is several times what the setting up takes.
///
/// # Safety
/// `state` is a valid state. This may raise a Lua error, so the caller holds nothing to drop.
pub unsafe fn refuse_without_memory(state: *mut lua_State) {
    const BYTES: usize = 64 << 10;
    // SAFETY: the block goes straight back to the allocator that gave it.
    unsafe {
        let mut data = std::ptr::null_mut();
        let allocate = ffi::lua_getallocf(state, &mut data);
        let block = allocate(data, std::ptr::null_mut(), 0, BYTES);
        if block.is_null() {
            ffi::lua_pushstring(state, c"not enough memory".as_ptr());
            ffi::lua_error(state);
        }
        allocate(data, block, BYTES, 0);
    }
}

/// Keeps the library in memory for good. Lua 5.1 and LuaJIT unload it in the middle of closing a state,
/// and a finalizer of the game's that ran after that would jump into nothing.
#[cfg(unix)]
pub fn stay_loaded() {
    let mut library = std::mem::MaybeUninit::<libc::Dl_info>::zeroed();
    // SAFETY: `dladdr` fills the record when it succeeds, and opening a loaded library again only counts it.
    unsafe {
        if libc::dladdr(stay_loaded as *const c_void, library.as_mut_ptr()) != 0 {
            libc::dlopen(library.assume_init().dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
        }
    }
}

#[cfg(windows)]
pub fn stay_loaded() {
    const PIN_BY_ADDRESS: u32 = 0x1 | 0x4;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
    }
    // SAFETY: the address lies in this library, and the handle is written to a valid place.
    unsafe { GetModuleHandleExW(PIN_BY_ADDRESS, stay_loaded as *const c_void, &mut std::ptr::null_mut()) };
}

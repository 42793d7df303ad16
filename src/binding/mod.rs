//! The Lua module. Rust decides and Lua calls: the core never calls a function of the game's or keeps a Lua value.
//!
//! A tick crosses by one of two thin bridges, `ffi` while LuaJIT compiles and `raw` otherwise. Everything else uses
//! mlua's safe API. No borrow of the [`World`] is held while Lua allocates, as a finalizer could then call back in.

mod agents;
mod debugging;
mod describe;
#[cfg(any(feature = "lua53", feature = "lua54", feature = "lua55"))]
mod entry;
mod ffi;
mod handing;
mod host;
mod loading;
mod protocol;
mod raw;
mod tables;
mod warming;
mod world;

use mlua::{Function, Lua, Result, Table, Value, lua_State};
use std::ffi::c_int;
use world::World;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        [$(($name, concat!("local require = ...; ", include_str!(concat!("../../lua/behavior_tree/", $name, ".lua"))))),*]
    };
}

/// Each is given a `require` of our own, so that `package.loaded` holds the public module alone.
const SOURCES: &[(&str, &str)] = &embed![
    "actions",
    "agent",
    "blackboard",
    "bridge",
    "catalog",
    "compat",
    "core",
    "coroutine",
    "debugger/commands",
    "debugger/desk",
    "debugger/hold",
    "debugger/init",
    "debugger/look",
    "debugger/stopwatch",
    "debugger/ticks",
    "fields",
    "files",
    "foreign",
    "init",
    "life",
    "loader",
    "misuse",
    "program",
    "reload",
    "requests",
    "save",
    "scripts",
    "step",
    "tick",
    "transfer",
    "tree",
    "variables",
];

const BOOT: &str = r#"
local chunks, native = ...
local loaded = { ["behavior_tree.native"] = native }
local function embedded(name)
  if loaded[name] == nil then loaded[name] = chunks[name](embedded) end
  return loaded[name]
end
return embedded("behavior_tree.init")
"#;

/// # Safety
/// Lua calls this, with a valid state.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn luaopen_behavior_tree(state: *mut lua_State) -> c_int {
    // SAFETY: the state is valid, and is known to be of our version before mlua touches it.
    unsafe {
        host::refuse_another_lua(state);
        host::stay_loaded();
        Lua::entrypoint1(state, open)
    }
}

fn open(lua: &Lua) -> Result<Value> {
    let native = lua.create_table()?;
    native.set("version", env!("CARGO_PKG_VERSION"))?;
    let core = raw::open(lua, &native)?;
    ffi::register(lua, &native, core)?;
    #[cfg(any(feature = "lua53", feature = "lua54", feature = "lua55"))]
    entry::register(lua, &native)?;
    loading::register(lua, &native)?;
    agents::register(lua, &native, core)?;
    debugging::register(lua, &native, core)?;
    define(lua, &native, "keepUntilClose", move |lua, (value, name): (Value, Option<String>)| {
        lua.set_named_registry_value(&format!("behavior_tree {core:p} {name:?}"), value)
    })?;
    let chunks = lua.create_table()?;
    for (name, source) in SOURCES {
        let chunk: Function = lua.load(*source).set_name(format!("=behavior_tree/{name}.lua")).into_function()?;
        chunks.set(format!("behavior_tree.{}", name.replace('/', ".")), chunk)?;
    }
    lua.load(BOOT).set_name("=behavior_tree").call((chunks, native))
}

/// Adds a function to the table that `lua/behavior_tree/core.lua` wraps.
fn define<A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
    lua: &Lua,
    native: &Table,
    name: &str,
    function: impl Fn(&Lua, A) -> Result<R> + 'static,
) -> Result<()> {
    native.set(name, lua.create_function(function)?)
}

/// Plain tables, with nil for what is absent.
fn to_lua(lua: &Lua, value: &impl serde::Serialize) -> Result<Value> {
    use mlua::LuaSerdeExt;
    let options = mlua::serde::SerializeOptions::new();
    lua.to_value_with(
        value,
        options.serialize_none_to_null(false).serialize_unit_to_null(false).set_array_metatable(false),
    )
}

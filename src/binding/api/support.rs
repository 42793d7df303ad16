//! What the functions of the API share.

use crate::binding::core::Core;
use crate::binding::registry::{Handle, Registry};
use crate::machine::{Agent, Machine};
use crate::persist::Shape;
use mlua::serde::SerializeOptions;
use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, LuaSerdeExt, Result, Table, UserData, UserDataRef, Value};
use std::cell::{OnceCell, RefMut};
use std::sync::Arc;

/// A compiled tree as Lua holds it, in `program.compiled`.
pub struct CompiledTree {
    pub machine: Arc<Machine>,
    /// Most games never save or reload.
    shape: OnceCell<Shape>,
}

impl UserData for CompiledTree {}

pub type TreeRef = UserDataRef<CompiledTree>;

impl CompiledTree {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self { machine, shape: OnceCell::new() }
    }

    pub fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| Shape::of(&self.machine.plan.tree))
    }
}

pub fn define<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    native: &Table,
    name: &str,
    function: impl Fn(&Lua, A) -> Result<R> + 'static,
) -> Result<()> {
    native.set(name, lua.create_function(function)?)
}

/// Plain tables, with nil for what is absent.
pub fn to_lua(lua: &Lua, value: &impl serde::Serialize) -> Result<Value> {
    let options = SerializeOptions::new().serialize_none_to_null(false).serialize_unit_to_null(false);
    lua.to_value_with(value, options.set_array_metatable(false))
}

pub fn registry(core: &Core) -> Result<RefMut<'_, Registry>> {
    core.registry.try_borrow_mut().map_err(|_| Error::runtime("behavior_tree was called from inside itself"))
}

/// `None` for an agent that is gone, which a finalizer may still hold in Lua.
pub fn if_living<T>(core: &Core, handle: Handle, act: impl FnOnce(&mut Agent) -> T) -> Result<Option<T>> {
    Ok(registry(core)?.agent(handle).map(act))
}

pub fn with_agent<T>(core: &Core, handle: Handle, act: impl FnOnce(&mut Agent) -> T) -> Result<T> {
    if_living(core, handle, act)?.ok_or_else(|| Error::runtime("this agent has been destroyed or collected"))
}

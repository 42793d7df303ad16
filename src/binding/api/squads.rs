//! A shared blackboard's Slots and Cooldowns. `lua/behavior_tree/squad.lua` is the other side.

use super::support::{define, if_living};
use crate::binding::core::Core;
use crate::binding::registry::Handle;
use crate::squad::Squad;
use mlua::{Lua, Result, Table, UserData, UserDataRef};
use std::collections::HashMap;
use std::sync::Arc;

struct Held(Arc<Squad>);

impl UserData for Held {}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "squad", |_, ()| Ok(Held(Arc::default())))?;
    define(lua, native, "join", move |_, (handle, squad): (Handle, UserDataRef<Held>)| {
        if_living(core, handle, |agent| agent.join(&squad.0)).map(drop)
    })?;
    define(lua, native, "cooldowns", |lua, squad: UserDataRef<Held>| {
        lua.create_table_from(squad.0.cooldowns().iter().map(|(name, seconds)| (&**name, *seconds)))
    })?;
    define(lua, native, "setCooldowns", |_, (squad, left): (UserDataRef<Held>, HashMap<String, f64>)| {
        squad.0.set_cooldowns(left.into_iter().map(|(name, seconds)| (name.into(), seconds)));
        Ok(())
    })
}

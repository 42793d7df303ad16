//! What Lua asks about an agent outside the tick. It counts as `protocol` does.

use super::loading::SharedPlan;
use super::protocol::{Core, slot};
use super::world::Handle;
use super::{World, define, to_lua};
use crate::machine::save::RunName;
use crate::machine::{Agent, Report, Transfer};
use mlua::{BString, Error, Lua, Result, Table, UserData, UserDataRef};
use std::cell::RefMut;
use std::collections::HashMap;

struct Moving(Transfer);

impl UserData for Moving {}

/// An agent that has been restored, and has yet to take the place of a living one.
struct Restored(Agent);

impl UserData for Restored {}

pub fn world(core: &Core) -> Result<RefMut<'_, World>> {
    core.world.try_borrow_mut().map_err(|_| Error::runtime("behavior_tree was called from inside itself"))
}

pub fn with_agent<T>(core: &Core, handle: Handle, act: impl FnOnce(&mut Agent) -> T) -> Result<T> {
    let gone = || Error::runtime("this agent has been destroyed or collected");
    world(core)?.agent(handle).map(act).ok_or_else(gone)
}

/// `texts` has the strings last read, by variable.
fn report(agent: &Agent, texts: &HashMap<u32, BString>) -> Report {
    agent.report(&|variable| texts.get(&(variable + 1)).map(|text| text.to_string()))
}

fn slots_and_names(runs: Vec<RunName>) -> (Vec<u32>, Vec<String>) {
    runs.into_iter().map(|run| (slot(run.run), run.behavior.to_string())).unzip()
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "spawn", move |_, (plan, seed): (UserDataRef<SharedPlan>, f64)| {
        Ok(world(core)?.add(Agent::new(plan.0.clone(), seed)))
    })?;
    define(lua, native, "release", move |_, handle: Handle| world(core).map(|mut world| world.remove(handle)))?;
    define(lua, native, "interrupt", move |_, handle| with_agent(core, handle, Agent::interrupt))?;
    define(lua, native, "nextExit", move |_, handle| with_agent(core, handle, |agent| agent.next_exit().map(slot)))?;
    define(lua, native, "forgetSensing", move |_, (handle, variable): (Handle, u32)| {
        with_agent(core, handle, |agent| agent.forget_sensing(variable.wrapping_sub(1)))
    })?;
    define(lua, native, "reset", move |_, handle| with_agent(core, handle, Agent::reset))?;
    define(lua, native, "setPlan", move |_, (handle, plan): (f64, UserDataRef<SharedPlan>)| {
        with_agent(core, handle, |agent| agent.set_plan(plan.0.clone()))
    })?;
    define(lua, native, "whereabouts", move |_, handle| {
        with_agent(core, handle, |agent| agent.acting().or_else(|| agent.evaluating()))
    })?;
    define(lua, native, "fault", move |_, handle| with_agent(core, handle, |agent| agent.fault()))?;
    define(lua, native, "running", move |_, handle| {
        let running = with_agent(core, handle, |agent| agent.running())?;
        Ok(running.into_iter().map(|(run, node)| (slot(run), node + 1)).unzip::<_, _, Vec<_>, Vec<_>>())
    })?;
    define(lua, native, "explain", move |_, (handle, texts)| {
        with_agent(core, handle, |agent| report(agent, &texts).explain(agent.plan()))
    })?;
    define(lua, native, "statuses", move |lua, handle| {
        let nodes = with_agent(core, handle, |agent| agent.report(&|_| None).nodes)?;
        lua.create_table_from(nodes.iter().filter_map(|entry| Some((entry.node + 1, entry.status?.name()))))
    })?;
    register_saving(lua, native, core)
}

fn register_saving(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "shape", |lua, plan: UserDataRef<SharedPlan>| lua.create_string(plan.0.shape()))?;
    define(lua, native, "transfer", |lua, (plan, shape): (UserDataRef<SharedPlan>, BString)| {
        let transfer = str::from_utf8(&shape).ok().and_then(|shape| Transfer::new(shape, plan.0.clone()));
        let Some(transfer) = transfer else { return Ok((None, None)) };
        let variables = to_lua(lua, &transfer.variables.iter().map(Carried::from).collect::<Vec<_>>())?;
        Ok((Some(Moving(transfer)), Some(variables)))
    })?;
    define(lua, native, "save", move |_, handle| {
        let (progress, runs) = with_agent(core, handle, |agent| agent.save())?;
        let (slots, names) = slots_and_names(runs);
        Ok((progress, slots, names))
    })?;
    define(lua, native, "restore", |_, (moving, progress): (UserDataRef<Moving>, BString)| {
        let restored = str::from_utf8(&progress).ok().and_then(|progress| Agent::restore(&moving.0, progress));
        let (agent, runs) = restored.unzip();
        let (slots, names) = slots_and_names(runs.unwrap_or_default());
        Ok((agent.map(Restored), slots, names))
    })?;
    define(lua, native, "swap", move |_, (handle, mut other): (f64, mlua::UserDataRefMut<Restored>)| {
        with_agent(core, handle, |agent| agent.swap(&mut other.0))
    })?;
    define(lua, native, "discard", |_, other: mlua::AnyUserData| other.take::<Restored>().map(drop))
}

/// A variable of a save, and the one that takes its value.
#[derive(serde::Serialize)]
struct Carried<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: crate::value::Type,
    private: bool,
    from: u32,
    to: Option<u32>,
}

impl<'a> From<&'a (crate::machine::Declared, Option<u32>)> for Carried<'a> {
    fn from((old, new): &'a (crate::machine::Declared, Option<u32>)) -> Self {
        let (from, to) = (old.id.saturating_add(1), new.map(|id| id + 1));
        Self { name: &old.name, ty: old.ty, private: old.subtree.is_some(), from, to }
    }
}

//! What `lua/behavior_tree/debugger` asks of Rust. Variables count from 1 here.
//!
//! Every function takes the desk, a userdata of Lua's, so our threads end when the Lua state closes.

use super::support::{TreeRef, define, registry, to_lua, with_agent};
use crate::binding::core::Core;
use crate::debug::breakpoint::{Armed, Breakpoint};
use crate::debug::debugger::Debugger;
use crate::debug::journal::{Blackboard, Journal};
use crate::debug::message::{Command, Hold, Notice, fingerprint};
use crate::machine::{Agent, Machine};
use crate::tree::NodeId;
use crate::value::Value;
use mlua::{BString, Lua, LuaSerdeExt, Result, Table, UserData, UserDataRefMut};
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

const ROLL_CALLS: Duration = Duration::from_millis(250);

/// A string is copied for every tick of the watched agent in which any variable changes.
const MAX_TEXT_BYTES: usize = 1024;

struct Desk {
    /// It outlasts the debugger, as a plan reports to one journal for good.
    journal: Arc<Journal>,
    debugger: Option<Debugger>,
    opened: Instant,
    counted: Instant,
    /// The variables of the agent that Lua last looked at.
    values: Arc<Vec<Value>>,
    breakpoints: Vec<Breakpoint>,
    armed: Vec<(Weak<Machine>, Vec<Armed>)>,
    holds: u32,
    hit: Option<(u32, NodeId)>,
    /// The action being timed, since when, and what it takes to time nothing.
    lap: Option<(Option<NodeId>, Instant)>,
    overhead: Duration,
}

impl UserData for Desk {}

type At = UserDataRefMut<Desk>;

impl Desk {
    fn new() -> Self {
        let (journal, debugger, values, breakpoints, armed, holds, hit, lap, overhead) = Default::default();
        let (opened, counted) = (Instant::now(), Instant::now());
        Self { journal, debugger, opened, counted, values, breakpoints, armed, holds, hit, lap, overhead }
    }

    fn debugger(&mut self) -> Result<&mut Debugger> {
        let debugger = self.debugger.take().map_or_else(|| Debugger::start(self.journal.clone()), Ok)?;
        Ok(self.debugger.insert(debugger))
    }

    fn count_heads(&mut self, core: &Core) -> Result<()> {
        self.counted = Instant::now();
        let registry = registry(core)?;
        let living = registry.agents().map(|agent| (agent.number(), agent.clock())).collect();
        self.debugger()?.notes().roll_call = Some((living, registry.newest()));
        Ok(())
    }

    fn armed(&mut self, machine: &Arc<Machine>) -> &[Armed] {
        let found = self.armed.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(machine));
        let at = found.unwrap_or_else(|| {
            self.armed.retain(|(known, _)| known.strong_count() > 0);
            self.armed.push((Arc::downgrade(machine), Breakpoint::arm(&self.breakpoints, &machine.plan)));
            self.armed.len() - 1
        });
        &self.armed[at].1
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TEXT_BYTES)]).into_owned()
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "desk", |_, ()| Ok(Desk::new()))?;
    define(lua, native, "probe", |_, (desk, tree): (At, TreeRef)| {
        tree.machine.report_to(&desk.journal);
        Ok(())
    })?;
    define(lua, native, "countAgents", move |_, tree: TreeRef| {
        Ok(registry(core)?.agents().filter(|agent| Arc::ptr_eq(agent.machine(), &tree.machine)).count())
    })?;
    define(lua, native, "openDesk", move |_, mut desk: At| {
        desk.debugger()?;
        registry(core)?.agents().for_each(Agent::note_arrival);
        Ok(())
    })?;
    define(lua, native, "closeDesk", |_, mut desk: At| {
        desk.debugger = None;
        Ok(())
    })?;
    define(lua, native, "connect", |_, (mut desk, port, name): (At, Option<u16>, BString)| {
        Ok(desk.debugger()?.connect(port, text(&name))?)
    })?;
    define(lua, native, "disconnect", |_, mut desk: At| {
        (desk.breakpoints, desk.armed, desk.hit) = Default::default();
        desk.debugger().map(Debugger::disconnect)
    })?;
    define(lua, native, "record", |_, (mut desk, path): (At, BString)| {
        Ok(desk.debugger()?.record(path.to_string().as_ref()).err().map(|error| error.to_string()))
    })?;
    define(lua, native, "stopRecording", move |_, mut desk: At| {
        desk.count_heads(core)?;
        Ok(desk.debugger()?.stop_recording().err().map(|error| error.to_string()))
    })?;
    register_mail(lua, native, core)?;
    register_looking(lua, native, core)?;
    register_timing(lua, native, core)
}

fn register_mail(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    // Gives the time, and the editor's commands if there are any.
    define(lua, native, "mail", move |lua, mut desk: At| {
        if desk.counted.elapsed() >= ROLL_CALLS {
            desk.count_heads(core)?;
        }
        let mut commands = std::mem::take(&mut desk.debugger()?.notes().commands);
        for command in &mut commands {
            if let Command::Breakpoints { all } = command {
                (desk.breakpoints, desk.armed) = (std::mem::take(all), Vec::new());
            }
        }
        let seconds = desk.opened.elapsed().as_secs_f64();
        drop(desk);
        Ok((seconds, if commands.is_empty() { mlua::Nil } else { to_lua(lua, &commands)? }))
    })?;
    define(lua, native, "handleOf", move |_, number: u32| Ok(registry(core)?.find(number)))?;
    define(lua, native, "introduce", move |_, (mut desk, handles, names): (At, Vec<f64>, Vec<BString>)| {
        let numbers = handles.into_iter().map(|handle| with_agent(core, handle, |agent| agent.number()).ok());
        let mut notes = desk.debugger()?.notes();
        numbers.zip(names).for_each(|(number, name)| number.into_iter().for_each(|it| notes.name(it, text(&name))));
        Ok(())
    })?;
    define(lua, native, "offer", |lua, (desk, catalog): (mlua::AnyUserData, mlua::Value)| {
        let catalog = Arc::new(lua.from_value(catalog)?);
        desk.borrow_mut::<Desk>()?.debugger()?.notes().catalog = Some(catalog);
        Ok(())
    })?;
    define(lua, native, "tell", |_, (desk, text, failed): (At, BString, bool)| {
        // A script may have ended the link in the middle of the reload that this answers.
        desk.debugger.as_ref().inspect(|debugger| debugger.notes().tell(Notice { text: text.to_string(), failed }));
        Ok(())
    })?;
    define(lua, native, "setHeld", |_, (mut desk, is_held): (At, bool)| {
        desk.holds = desk.holds.wrapping_add(1);
        let hold = Hold { number: desk.holds, hit: desk.hit.take() };
        desk.debugger()?.notes().hold = is_held.then_some(hold);
        Ok(())
    })?;
    define(lua, native, "fingerprint", |_, bytes: BString| Ok(fingerprint(&bytes)))
}

fn register_looking(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    define(lua, native, "see", |_, (mut desk, variable, value): (At, usize, mlua::Value)| {
        let values = Arc::make_mut(&mut desk.values);
        values.resize(values.len().max(variable), Value::Nil);
        values[variable - 1] = match value {
            mlua::Value::Boolean(truth) => Value::Bool(truth),
            mlua::Value::Integer(whole) => Value::Float(whole as f64),
            mlua::Value::Number(number) => Value::Float(number),
            mlua::Value::String(bytes) => Value::String(text(&bytes.as_bytes())),
            _ => Value::Nil,
        };
        Ok(())
    })?;
    define(lua, native, "note", move |_, (desk, handle, texts): (At, f64, Option<HashMap<u32, BString>>)| {
        let texts = texts.into_iter().flatten().map(|(variable, bytes)| (variable - 1, text(&bytes))).collect();
        with_agent(core, handle, |agent| agent.note(Some(Blackboard { values: desk.values.clone(), texts })))
    })?;
    define(lua, native, "hasBreakpoints", |_, (mut desk, tree): (At, TreeRef)| {
        Ok(!desk.armed(&tree.machine).is_empty())
    })?;
    define(lua, native, "hasReached", move |_, (mut desk, handle): (At, f64)| {
        with_agent(core, handle, |agent| desk.armed(agent.machine()).iter().any(|armed| armed.is_reached_by(agent)))
    })?;
    define(lua, native, "hasHit", move |_, (mut desk, handle): (At, f64)| {
        with_agent(core, handle, |agent| {
            let values = desk.values.clone();
            let mut armed = desk.armed(agent.machine()).iter();
            let hit = armed.find(|armed| armed.is_reached_by(agent) && armed.holds(agent, &values));
            desk.hit = hit.map(|armed| (agent.number(), armed.node));
            desk.hit.is_some()
        })
    })
}

fn register_timing(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    // A lap that no action is called in measures the cost of these two calls. The agent may be gone by either.
    define(lua, native, "startLap", move |_, (mut desk, handle): (At, Option<f64>)| {
        let node = handle.map(|handle| with_agent(core, handle, |agent| agent.acting_node()).ok().flatten());
        desk.lap = (node != Some(None)).then(|| (node.flatten(), Instant::now()));
        Ok(())
    })?;
    define(lua, native, "endLap", move |_, (mut desk, tree): (At, TreeRef)| {
        match desk.lap.take().map(|(node, start)| (node, start.elapsed())) {
            Some((Some(node), time)) => {
                tree.machine.add_lap(node, time.saturating_sub(desk.overhead).as_nanos() as u64)
            }
            Some((None, time)) => desk.overhead = time,
            None => {}
        }
        Ok(())
    })
}

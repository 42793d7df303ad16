//! The debugger's state in one Lua state. It is a userdata, so our threads end when that state closes.

use crate::binding::api::support::registry;
use crate::binding::core::Core;
use crate::debug::breakpoint::{ArmedBreakpoint, Breakpoint};
use crate::debug::debugger::Debugger;
use crate::debug::format::AgentId;
use crate::debug::queue::SnapshotQueue;
use crate::debug::shared::{Living, Messages};
use crate::machine::Machine;
use crate::tree::NodeId;
use crate::value::Value;
use mlua::{Error, Result, UserData, UserDataRefMut};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// A string is copied for every tick of a watched agent in which any variable changes.
const MAX_TEXT_BYTES: usize = 1024;

#[derive(Default)]
pub struct DebugSession {
    /// It outlasts the debugger, as a machine reports to one queue for good.
    pub queue: Arc<SnapshotQueue>,
    pub debugger: Option<Debugger>,
    /// When the list of living agents was last made.
    pub listed: Option<Instant>,
    /// The variables of the agent that Lua last showed.
    pub values: Arc<Vec<Value>>,
    breakpoints: Vec<Breakpoint>,
    armed: Vec<(Weak<Machine>, Vec<ArmedBreakpoint>)>,
    pub holds: u32,
    /// The breakpoints that have been reached in this frame.
    pub hits: Vec<(AgentId, NodeId)>,
    /// The action being timed, since when, and what it takes to time nothing.
    pub lap: Option<(Option<NodeId>, Instant)>,
    pub overhead: Duration,
}

impl UserData for DebugSession {}

pub type Session = UserDataRefMut<DebugSession>;

impl DebugSession {
    /// `None` while it is closed. A forked child finds it closed, since the link and the recording are its parent's.
    pub fn running(&mut self) -> Option<&mut Debugger> {
        self.debugger.take_if(|debugger| debugger.is_forked());
        self.debugger.as_mut()
    }

    pub fn debugger(&mut self) -> Result<&mut Debugger> {
        self.running().ok_or_else(|| Error::runtime("the debugger is not running"))
    }

    /// Does nothing while it is closed, which a callback may have brought about at any time.
    pub fn post(&mut self, write: impl FnOnce(&mut Messages)) {
        if let Some(debugger) = self.running() {
            write(&mut debugger.messages());
        }
    }

    pub fn list_living(&mut self, core: &Core) -> Result<()> {
        self.listed = Some(Instant::now());
        let registry = registry(core)?;
        let clocks = registry.agents().map(|agent| (agent.number(), agent.clock())).collect();
        self.post(|messages| messages.living = Some(Living { clocks, newest: registry.newest() }));
        Ok(())
    }

    pub fn set_breakpoints(&mut self, breakpoints: Vec<Breakpoint>) {
        (self.breakpoints, self.armed) = (breakpoints, Vec::new());
    }

    pub fn armed(&mut self, machine: &Arc<Machine>) -> &[ArmedBreakpoint] {
        let found = self.armed.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(machine));
        let at = found.unwrap_or_else(|| {
            self.armed.retain(|(known, _)| known.strong_count() > 0);
            self.armed.push((Arc::downgrade(machine), Breakpoint::arm(&self.breakpoints, &machine.plan)));
            self.armed.len() - 1
        });
        &self.armed[at].1
    }
}

/// One of the game's strings, cut to a length that can be shown.
pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TEXT_BYTES)]).into_owned()
}

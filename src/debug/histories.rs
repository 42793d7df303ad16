//! All that is remembered of a game: its trees, and its agents with their histories.

use super::format::{AgentId, AgentView, Heat, TreeId};
use super::frame::RecordedTick;
use super::history::History;
use super::snapshot::{Occasion, Snapshot};
use super::versions::Versions;
use crate::tree::Status;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// The changes of mind kept for each agent, as long as all of them together fit in [`HISTORY_BYTES`].
pub const CHANGES: usize = 32;
const HISTORY_BYTES: usize = 32 << 20;

/// So many destroyed agents are kept, since "why did it die?" is a common question.
const GONE_AGENTS: usize = 100;

/// Any others are dropped after this many lists of the living, by when every reader has been told that they are gone.
const LISTS_UNTIL_DROPPED: u64 = 8;

/// For each watched agent, the ticks that may wait for the editor.
const UNSENT_BYTES: usize = 4 << 20;
const UNSENT_TICKS: usize = 64;

/// The agents that exist at one moment.
pub struct Living {
    /// Each one's clock.
    pub clocks: FxHashMap<AgentId, f64>,
    /// The last that had been spawned.
    pub newest: AgentId,
}

#[derive(Default)]
pub struct Histories {
    pub versions: Versions,
    pub agents: FxHashMap<AgentId, History>,
    /// Each with the number of the first list of the living that did not have it.
    gone: VecDeque<(AgentId, u64)>,
    lists: u64,
    /// From the latest list of the living.
    clocks: FxHashMap<AgentId, f64>,
    pub revision: u64,
    /// How many snapshots the queue had no room for.
    pub lost: u64,
    /// The watched agents, each with the ticks that the editor has yet to be sent.
    pub unsent: BTreeMap<AgentId, VecDeque<Arc<RecordedTick>>>,
    /// Those of them that have been ticked since the editor was last told.
    pub ticked: BTreeSet<AgentId>,
}

impl Histories {
    pub fn add(&mut self, snapshot: Snapshot) -> Arc<RecordedTick> {
        let (id, bytes) = (snapshot.agent.number(), snapshot.bytes());
        let tree = self.versions.id_of(snapshot.agent.machine());
        let room = (HISTORY_BYTES / bytes / self.agents.len().max(1)).min(CHANGES);
        let history = self.agents.entry(id).or_default();
        let tick = history.add(snapshot, tree, room);
        if tick.is_change || tick.replaces_change {
            self.revision += 1;
            history.revision = self.revision;
        }
        if let Some(unsent) = self.unsent.get_mut(&id) {
            if unsent.len() >= (UNSENT_BYTES / bytes).clamp(1, UNSENT_TICKS) {
                let oldest_plain_tick = unsent.iter().position(|tick| !tick.is_change);
                unsent.remove(oldest_plain_tick.unwrap_or(0)).into_iter().for_each(RecordedTick::recycle);
            }
            unsent.push_back(tick.clone());
            if tick.snapshot.occasion == Occasion::Tick && tick.snapshot.details.is_some() {
                self.ticked.insert(id);
            }
        }
        tick
    }

    pub fn view(&self, id: AgentId) -> Option<AgentView> {
        self.agents.get(&id)?.view(id, self.clocks.get(&id).copied())
    }

    pub fn name(&mut self, id: AgentId, name: String) {
        self.revision += 1;
        let history = self.agents.entry(id).or_default();
        (history.name, history.revision) = (Some(name), self.revision);
    }

    /// An agent that was not watched begins with what is remembered of it.
    pub fn watch(&mut self, agents: &[AgentId]) {
        self.unsent.retain(|id, _| agents.contains(id));
        for &id in agents {
            let remembered = |history: &History| {
                let last = history.latest.iter().filter(|latest| !latest.is_change);
                history.changes.iter().chain(last).cloned().collect()
            };
            self.unsent.entry(id).or_insert_with(|| self.agents.get(&id).map(remembered).unwrap_or_default());
        }
    }

    /// Marks the agents that are not in the list as gone, and drops what has been gone for long.
    pub fn set_living(&mut self, Living { clocks, newest }: Living) {
        self.lists += 1;
        let old = self.gone.partition_point(|(_, list)| list + LISTS_UNTIL_DROPPED < self.lists);
        for (id, _) in self.gone.drain(..old.min(self.gone.len().saturating_sub(GONE_AGENTS))) {
            self.agents.remove(&id);
        }
        self.clocks = clocks;
        for (id, history) in &mut self.agents {
            if !history.is_gone && *id <= newest && !self.clocks.contains_key(id) {
                self.revision += 1;
                (history.is_gone, history.revision) = (true, self.revision);
                self.gone.push_back((*id, self.lists));
            }
        }
        self.versions.drop_unused();
    }

    /// What to take off the heat for a count that begins now, in which each node that is running has been entered once.
    pub fn past_heat(&self) -> BTreeMap<TreeId, Heat> {
        let mut past: BTreeMap<_, _> = self.versions.by_id.iter().map(|(&id, version)| (id, version.heat())).collect();
        for latest in self.agents.values().filter(|it| !it.is_gone).filter_map(|it| it.latest.as_ref()) {
            let Some(heat) = past.get_mut(&latest.tree) else { continue };
            let report = latest.snapshot.agent.report(&|_| None);
            for entry in report.nodes.iter().filter(|entry| entry.status == Some(Status::Running)) {
                heat.entries[entry.node as usize] = heat.entries[entry.node as usize].saturating_sub(1);
            }
        }
        past
    }
}

//! All that is remembered of a game: its trees with their heat, and its agents with their histories.

use super::activity::Activity;
use super::format::{AgentId, Heat, TreeId, TreeView};
use super::history::{History, Moment};
use super::journal::Entry;
use super::probe::Counts;
use crate::machine::Machine;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// The changes of mind kept for each agent, as long as all of them together fit in [`HISTORY_BYTES`].
pub const CHANGES: usize = 32;
const HISTORY_BYTES: usize = 32 << 20;

/// Destroyed agents are kept for a while, since "why did it die?" is a common question.
const GONE_AGENTS: usize = 100;

/// Any others go after this many roll calls, by when the editor and the recording have been told of their end.
const FAREWELL: u64 = 8;

/// The watched agent's ticks that wait for the editor.
const UNSENT_BYTES: usize = 4 << 20;
const UNSENT_TICKS: usize = 64;

pub struct Version {
    pub view: TreeView,
    /// What plans that are no more had counted.
    retired: Vec<Counts>,
    plans: Vec<Arc<Machine>>,
}

#[derive(Default)]
pub struct Chronicle {
    /// Plans of the same text, such as those of a file that is loaded for each unit, are one version.
    pub versions: BTreeMap<TreeId, Version>,
    version_of: FxHashMap<usize, TreeId>,
    next_version: TreeId,
    pub agents: FxHashMap<AgentId, History>,
    /// Each with the roll call that it missed.
    gone: VecDeque<(AgentId, u64)>,
    roll_calls: u64,
    /// The clock of each living agent at the last roll call.
    pub clocks: FxHashMap<AgentId, f64>,
    pub revision: u64,
    pub lost: u64,
    scratch: Activity,
    watched: Option<AgentId>,
    pub unsent: VecDeque<Arc<Moment>>,
}

impl Chronicle {
    pub fn add(&mut self, entry: Entry) -> Arc<Moment> {
        let (id, tree, bytes) = (entry.agent.number(), self.version(entry.agent.machine()), entry.bytes());
        let room = (HISTORY_BYTES / bytes / self.agents.len().max(1)).min(CHANGES);
        let history = self.agents.entry(id).or_default();
        let moment = history.add(entry, tree, room, &mut self.scratch);
        if moment.is_change {
            self.revision += 1;
            history.revision = self.revision;
        }
        if self.watched == Some(id) {
            if self.unsent.len() >= (UNSENT_BYTES / bytes).clamp(1, UNSENT_TICKS) {
                let least_missed = self.unsent.iter().position(|moment| !moment.is_change);
                self.unsent.remove(least_missed.unwrap_or(0)).into_iter().for_each(Moment::discard);
            }
            self.unsent.push_back(moment.clone());
        }
        moment
    }

    pub fn version(&mut self, machine: &Arc<Machine>) -> TreeId {
        let address = Arc::as_ptr(machine) as usize;
        if let Some(&id) = self.version_of.get(&address) {
            return id;
        }
        let mut view = TreeView::of(&machine.plan, self.next_version);
        let same = self.versions.values().find(|version| {
            view.id = version.view.id;
            version.view == view
        });
        if same.is_none() {
            view.id = self.next_version;
            self.next_version += 1;
        }
        let (id, retired) = (view.id, vec![Counts::default(); view.nodes.len()]);
        self.versions.entry(id).or_insert(Version { view, retired, plans: Vec::new() }).plans.push(machine.clone());
        self.version_of.insert(address, id);
        id
    }

    pub fn plans(&self) -> impl Iterator<Item = &Machine> {
        self.versions.values().flat_map(|version| &version.plans).map(|machine| &**machine)
    }

    pub fn name(&mut self, id: AgentId, name: String) {
        self.revision += 1;
        let history = self.agents.entry(id).or_default();
        (history.name, history.revision) = (Some(name), self.revision);
    }

    /// Starts with what the agent did before anybody looked.
    pub fn watch(&mut self, agent: Option<AgentId>) {
        self.watched = agent;
        self.unsent = agent.and_then(|id| self.agents.get(&id)).map(|it| it.changes.clone()).unwrap_or_default();
    }

    /// Takes a roll call: the clock of each living agent, and the number of the last that had been spawned.
    pub fn count_heads(&mut self, living: Vec<(AgentId, f64)>, newest: AgentId) {
        self.roll_calls += 1;
        let told = self.gone.partition_point(|(_, missed)| missed + FAREWELL < self.roll_calls);
        for (id, _) in self.gone.drain(..told.min(self.gone.len().saturating_sub(GONE_AGENTS))) {
            self.agents.remove(&id);
        }
        self.clocks = living.into_iter().collect();
        for (id, history) in &mut self.agents {
            if !history.is_gone && *id <= newest && !self.clocks.contains_key(id) {
                self.revision += 1;
                (history.is_gone, history.revision) = (true, self.revision);
                self.gone.push_back((*id, self.roll_calls));
            }
        }
        self.forget_plans();
    }

    fn forget_plans(&mut self) {
        for version in self.versions.values_mut() {
            for machine in version.plans.extract_if(.., |machine| Arc::strong_count(machine) == 1) {
                self.version_of.remove(&(Arc::as_ptr(&machine) as usize));
                add_counts(&mut version.retired, &machine);
            }
        }
        self.versions.retain(|_, version| !version.plans.is_empty());
    }
}

impl Version {
    pub fn heat(&self) -> Heat {
        let mut sums = self.retired.clone();
        self.plans.iter().for_each(|machine| add_counts(&mut sums, machine));
        let column = |pick: fn(&Counts) -> u64| sums.iter().map(pick).collect();
        Heat {
            tree: self.view.id,
            entries: column(|counts| counts.entries),
            restarts: column(|counts| counts.restarts),
            laps: column(|counts| counts.laps),
            nanoseconds: column(|counts| counts.nanoseconds),
        }
    }
}

fn add_counts(sums: &mut [Counts], machine: &Machine) {
    for (sum, counts) in sums.iter_mut().zip(machine.counts()) {
        sum.entries += counts.entries;
        sum.restarts += counts.restarts;
        sum.laps += counts.laps;
        sum.nanoseconds += counts.nanoseconds;
    }
}

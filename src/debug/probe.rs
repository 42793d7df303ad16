//! What the debugger learns from ticks: how often each node is entered, and a copy of each agent that changes its mind.
//!
//! It is the machine's [`Observer`], and is active only while its [`Journal`] is open. Nothing is formatted here.

use super::journal::{Blackboard, Entry, Journal, lock};
use crate::machine::{Agent, Event, Machine, Observer, State};
use crate::plan::{BlockId, Work};
use crate::tree::NodeId;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

/// What each plan keeps of copies that are no longer needed. To write over one costs a third of making one.
const MAX_SPARE_BYTES: usize = 4 << 20;

/// An action that ends in one tick and starts in the next was last entered this many ticks ago.
pub const RESTART_TICKS: u32 = 2;

/// A number that one thread adds to and another reads, so it needs no locked instruction.
#[derive(Default)]
struct Counter(AtomicU64);

impl Counter {
    #[inline]
    fn add(&self, amount: u64) {
        self.0.store(self.0.load(Relaxed).wrapping_add(amount), Relaxed);
    }
}

/// What has been counted of a node since its plan was first probed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts<T = u64> {
    pub entries: T,
    /// The entries that came within [`RESTART_TICKS`] of the same agent's last.
    pub restarts: T,
    /// How often the host has timed its action, and the sum.
    pub laps: T,
    pub nanoseconds: T,
}

struct Probe {
    machine: Weak<Machine>,
    journal: Arc<Journal>,
    /// By block: whether it is an action, and its counts.
    blocks: Box<[(bool, Counts<Counter>)]>,
    spares: Mutex<Vec<State>>,
}

impl Observer for Probe {
    fn is_active(&self) -> bool {
        self.journal.is_open()
    }

    fn observe(&self, event: Event, state: &State) {
        match event {
            Event::Entering(block) => self.count_entry(state, block),
            Event::Traversed { has_changed: true } => self.copy(state, None),
            Event::Beginning | Event::Traversed { .. } => {}
        }
    }
}

impl Probe {
    fn of(machine: &Machine) -> Option<&Self> {
        machine.observer::<Self>().filter(|probe| probe.is_active())
    }

    fn count_entry(&self, state: &State, block: BlockId) {
        let (is_action, counts) = &self.blocks[block as usize];
        counts.entries.add(1);
        let before = state.blocks[block as usize].entered;
        counts.restarts.add(u64::from(*is_action && before != 0 && state.tick.wrapping_sub(before) <= RESTART_TICKS));
    }

    #[inline(never)]
    fn copy(&self, state: &State, blackboard: Option<Blackboard>) {
        let Some(machine) = self.machine.upgrade() else { return };
        let spare = lock(&self.spares).pop();
        let state = spare.map_or_else(|| state.clone(), |spare| state.copy_over(spare));
        if let Some(unneeded) = self.journal.add(Entry { agent: Agent { machine, state }, blackboard }) {
            unneeded.recycle();
        }
    }
}

impl Entry {
    /// Drops it, and keeps its memory for a later one.
    pub fn recycle(self) {
        let (bytes, Agent { machine, state }) = (self.bytes(), self.agent);
        if let Some(mut spares) = Probe::of(&machine).map(|probe| lock(&probe.spares))
            && spares.len() * bytes < MAX_SPARE_BYTES
        {
            spares.push(state);
        }
    }
}

impl Machine {
    pub fn drop_spares(&self) {
        self.observer::<Probe>().inspect(|probe| *lock(&probe.spares) = Vec::new());
    }

    /// Has its agents write to `journal` whenever that is open.
    pub fn report_to(self: &Arc<Self>, journal: &Arc<Journal>) {
        let blocks = self.plan.blocks.iter().map(|block| (matches!(block.work, Work::Action(_)), Counts::default()));
        self.observe_with(|| Probe {
            machine: Arc::downgrade(self),
            journal: journal.clone(),
            blocks: blocks.collect(),
            spares: Mutex::default(),
        });
    }

    /// By node. A Priority or a Condition counts as entered whenever a child is.
    pub fn counts(&self) -> Vec<Counts> {
        let plan = &self.plan;
        let mut all = vec![Counts::default(); plan.tree.nodes.len()];
        let Some(probe) = self.observer::<Probe>() else { return all };
        for (id, node) in plan.tree.nodes.iter().enumerate().rev() {
            all[id] = match plan.own_block(id as NodeId) {
                Some(block) => {
                    let Counts { entries, restarts, laps, nanoseconds } = &probe.blocks[block as usize].1;
                    let [entries, restarts, laps, nanoseconds] =
                        [entries, restarts, laps, nanoseconds].map(|counter| counter.0.load(Relaxed));
                    Counts { entries, restarts, laps, nanoseconds }
                }
                None => Counts {
                    entries: node.children.iter().map(|&child| all[child as usize].entries).sum(),
                    ..Counts::default()
                },
            };
        }
        all
    }

    pub fn add_lap(&self, node: NodeId, nanoseconds: u64) {
        if let Some((probe, block)) = Probe::of(self).zip(self.plan.own_block(node)) {
            let counts = &probe.blocks[block as usize].1;
            counts.laps.add(1);
            counts.nanoseconds.add(nanoseconds);
        }
    }
}

impl Agent {
    /// Leaves a copy in the journal, if one is open.
    pub fn note(&self, blackboard: Option<Blackboard>) {
        Probe::of(&self.machine).inspect(|probe| probe.copy(&self.state, blackboard));
    }

    /// Notes an agent whose running nodes were entered before the probe could see it, and counts those.
    pub fn note_arrival(&self) {
        let Some(probe) = Probe::of(&self.machine) else { return };
        let blocks = self.state.blocks.iter().zip(&probe.blocks);
        blocks.filter(|(state, _)| state.phase.is_running()).for_each(|(_, (_, counts))| counts.entries.add(1));
        self.note(None);
    }

    /// As `swap`, and notes what it has become.
    pub fn swap_and_note(&mut self, other: &mut Agent) {
        self.swap(other);
        if Arc::ptr_eq(&self.machine, &other.machine) { self.note(None) } else { self.note_arrival() }
    }
}

//! What the debugger learns from ticks: how often each node is entered, and a copy of each agent that changes its mind.
//!
//! All of it happens off the steady tick, and only once a [`Journal`] is open. Nothing is formatted here, and
//! nothing here can change a decision.

use super::agent::{Agent, BlockState, Phase, State};
use super::journal::{Blackboard, Entry, Journal, lock};
use super::plan::{BlockId, Plan, Work};
use crate::tree::{NodeId, Status};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

/// What each plan keeps of copies that are no longer needed. To write over one costs a third of making one.
const MAX_SPARE_BYTES: usize = 4 << 20;

/// An action that ends in one tick and starts in the next was last entered this many ticks ago.
pub const RESTART_TICKS: u32 = 2;

/// An agent's number, and in the lowest bit whether it has changed its mind since it was last copied.
/// Both fit where an agent had padding.
#[derive(Clone, Copy, Default)]
pub(super) struct Tag(u32);

impl Tag {
    #[inline(always)]
    pub fn stir(&mut self) {
        self.0 |= 1;
    }
}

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

pub(super) struct Probe {
    plan: Weak<Plan>,
    journal: Arc<Journal>,
    blocks: Box<[Counts<Counter>]>,
    spares: Mutex<Vec<State>>,
}

impl Probe {
    /// A block that was not running is being visited.
    #[inline]
    pub fn enter(&self, plan: &Plan, state: &mut State, block: BlockId) {
        let counts = &self.blocks[block as usize];
        counts.entries.add(1);
        if let Work::Action(_) = plan.block(block).work {
            let before = state.block(block).entered;
            counts.restarts.add(u64::from(before != 0 && state.tick.wrapping_sub(before) <= RESTART_TICKS));
            state.tag.stir();
        }
    }

    /// A branch that is tried and fails within one tick is no news, and neither is one that goes on running.
    #[inline]
    pub fn leave(&self, state: &mut State, block: BlockId, status: Status) {
        if (status == Status::Running) == (state.block(block).entered == state.tick) {
            state.tag.stir();
        }
    }

    /// The tick is over, unless its last action ends.
    #[inline]
    pub fn settle(&self, state: &mut State) {
        if state.tag.0 & 1 != 0 {
            state.tag.0 &= !1;
            self.copy(state, None);
        }
    }

    #[inline(never)]
    fn copy(&self, state: &State, blackboard: Option<Blackboard>) {
        let Some(plan) = self.plan.upgrade() else { return };
        let spare = lock(&self.spares).pop();
        let state = spare.map_or_else(|| state.clone(), |spare| state.copy_over(spare));
        if let Some(unneeded) = self.journal.add(Entry { agent: Agent { plan, state }, blackboard }) {
            unneeded.recycle();
        }
    }
}

impl State {
    /// A clone in the memory of another state of the same plan.
    fn copy_over(&self, State { mut cells, mut blocks, runs, .. }: State) -> State {
        cells.copy_from_slice(&self.cells);
        blocks.copy_from_slice(&self.blocks);
        State { cells, blocks, runs: self.runs.copy_over(runs), ..*self }
    }
}

impl Entry {
    /// Drops it, and keeps its memory for a later one.
    pub fn recycle(self) {
        let (bytes, Agent { plan, state }) = (self.agent.bytes(), self.agent);
        if let Some(mut spares) = plan.probe().map(|probe| lock(&probe.spares))
            && spares.len() * bytes < MAX_SPARE_BYTES
        {
            spares.push(state);
        }
    }
}

impl Plan {
    pub fn drop_spares(&self) {
        self.probe.get().inspect(|probe| *lock(&probe.spares) = Vec::new());
    }

    /// Has this plan's agents write to `journal` whenever that is open.
    pub fn report_to(self: &Arc<Self>, journal: &Arc<Journal>) {
        let blocks = || self.blocks.iter().map(|_| Counts::default()).collect();
        self.probe.get_or_init(|| Probe {
            plan: Arc::downgrade(self),
            journal: journal.clone(),
            blocks: blocks(),
            spares: Mutex::default(),
        });
    }

    #[inline(always)]
    pub(super) fn probe(&self) -> Option<&Probe> {
        self.probe.get().filter(|probe| probe.journal.is_open())
    }

    /// The block of a node that has one to itself. Priorities and Conditions share theirs.
    fn own_block(&self, node: NodeId) -> Option<BlockId> {
        Some(self.block_of[node as usize]).filter(|&block| !matches!(self.block(block).work, Work::Guards(_)))
    }

    /// By node. A Priority or a Condition counts as entered whenever a child is.
    pub fn counts(&self) -> Vec<Counts> {
        let mut all = vec![Counts::default(); self.tree.nodes.len()];
        let Some(probe) = self.probe.get() else { return all };
        for (id, node) in self.tree.nodes.iter().enumerate().rev() {
            all[id] = match self.own_block(id as NodeId) {
                Some(block) => {
                    let Counts { entries, restarts, laps, nanoseconds } = &probe.blocks[block as usize];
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
        if let Some((probe, block)) = self.probe().zip(self.own_block(node)) {
            probe.blocks[block as usize].laps.add(1);
            probe.blocks[block as usize].nanoseconds.add(nanoseconds);
        }
    }
}

impl Agent {
    /// Tells it from the other agents of its host. Only the low 31 bits are kept.
    pub fn set_number(&mut self, number: u32) {
        self.state.tag = Tag(number << 1);
    }

    pub fn number(&self) -> u32 {
        self.state.tag.0 >> 1
    }

    /// Ticks since it was spawned, restored or moved to another plan.
    pub fn ticks(&self) -> u32 {
        self.state.tick
    }

    /// About what a copy takes.
    pub fn bytes(&self) -> usize {
        size_of::<Entry>() + size_of_val(&*self.state.blocks) + size_of_val(&*self.state.cells)
    }

    /// Whether both are copies of one agent from one tick.
    pub fn is_at_tick_of(&self, other: &Agent) -> bool {
        (self.number(), self.ticks(), self.clock()) == (other.number(), other.ticks(), other.clock())
            && Arc::ptr_eq(&self.plan, &other.plan)
    }

    /// Leaves a copy in the journal, if one is open.
    pub fn note(&self, blackboard: Option<Blackboard>) {
        self.plan.probe().inspect(|probe| probe.copy(&self.state, blackboard));
    }

    /// Notes an agent whose running nodes were entered out of the probe's sight, and counts them.
    pub fn arrive(&self) {
        let Some(probe) = self.plan.probe() else { return };
        let blocks = self.state.blocks.iter().zip(&probe.blocks);
        blocks.filter(|(state, _)| state.phase.is_running()).for_each(|(_, counts)| counts.entries.add(1));
        self.note(None);
    }

    /// Becomes a restored or reloaded version of itself, and leaves what it was in `other`.
    pub fn swap(&mut self, other: &mut Agent) {
        other.set_number(self.number());
        std::mem::swap(self, other);
        if Arc::ptr_eq(&self.plan, &other.plan) { self.note(None) } else { self.arrive() }
    }

    /// Whether the last tick entered a node. A branch that failed at once was only tried, and does not count.
    pub fn has_entered(&self, node: NodeId) -> bool {
        let children = &self.plan.tree.node(node).children;
        let Some(block) = self.plan.own_block(node) else {
            return children.iter().any(|&child| self.has_entered(child));
        };
        let state = self.state.blocks[block as usize];
        state.entered == self.state.tick && state.entered != 0 && (children.is_empty() || state.phase != Phase::Failed)
    }

    /// Fills `activity` from this agent, in the memory that it has.
    pub fn tell_activity(&self, Activity { doings, started }: &mut Activity) {
        doings.clear();
        started.clear();
        let (tick, mut has_running_leaf) = (self.state.tick, false);
        let is_recent = |state: &BlockState| state.phase.is_running() || (state.visited == tick && tick != 0);
        for (state, block) in self.state.blocks.iter().zip(&self.plan.blocks).filter(|(state, _)| is_recent(state)) {
            let is_action = matches!(block.work, Work::Action(_));
            let is_running_leaf =
                state.phase.is_running() && (is_action || self.plan.tree.node(block.node).children.is_empty());
            if is_running_leaf && !std::mem::replace(&mut has_running_leaf, true) {
                doings.clear();
            }
            if is_running_leaf || (is_action && !has_running_leaf) {
                doings.push(block.node);
            }
            if is_action && state.entered == tick && tick != 0 {
                started.push(block.node);
            }
        }
    }
}

/// Both in file order.
#[derive(Default)]
pub struct Activity {
    /// The leaves that run or, if none does, the actions that the last tick called.
    pub doings: Vec<NodeId>,
    /// The actions that the last tick entered.
    pub started: Vec<NodeId>,
}

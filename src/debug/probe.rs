//! What the debugger learns from ticks: how often each node is entered, and a snapshot of each change of mind.
//!
//! It is the machine's [`Observer`], and is active only while its queue is open. Nothing is formatted here.

use super::activity::{RESTART_TICKS, finished_leaves};
use super::queue::{SnapshotQueue, lock};
use super::snapshot::{Details, Occasion, Snapshot, Texts};
use crate::machine::state::Cursor;
use crate::machine::{Agent, Event, Machine, Observer, State};
use crate::plan::{BlockId, Work};
use crate::tree::NodeId;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

/// What each machine keeps of copies that are no longer needed. To write over one costs a third of making one.
const MAX_SPARE_BYTES: usize = 4 << 20;

/// Of so many agents the state before the tick is kept. One would do, but that a callback may tick other agents. If
/// those take an agent's place, its change of mind has no cause.
const TICKS_AT_ONCE: usize = 4;

/// A number that one thread adds to and another reads, so it needs no locked instruction.
#[derive(Default)]
struct Counter(AtomicU64);

impl Counter {
    #[inline]
    fn add(&self, amount: u64) {
        self.0.store(self.0.load(Relaxed).wrapping_add(amount), Relaxed);
    }
}

/// What has been counted of a node since the debugger started.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts<T = u64> {
    pub entries: T,
    /// The entries that came within [`RESTART_TICKS`] of the same agent's last.
    pub restarts: T,
    /// How often the host has timed its action, and the sum.
    pub laps: T,
    pub nanoseconds: T,
    /// The agents that a reload brought here with the node running.
    pub carried: T,
}

impl<T> Counts<T> {
    fn all(&self) -> [&T; 5] {
        [&self.entries, &self.restarts, &self.laps, &self.nanoseconds, &self.carried]
    }
}

struct Probe {
    machine: Weak<Machine>,
    queue: Arc<SnapshotQueue>,
    /// By block: whether it is an action, and its counts.
    blocks: Box<[(bool, Counts<Counter>)]>,
    /// By the agent's number: its state as its latest tick found it. Only the game's thread locks this.
    before: Mutex<[Option<State>; TICKS_AT_ONCE]>,
    spares: Mutex<Vec<State>>,
}

impl Observer for Probe {
    fn is_active(&self) -> bool {
        self.queue.is_open()
    }

    fn observe(&self, event: Event, state: &State) {
        match event {
            Event::Beginning => {
                let kept = &mut lock(&self.before)[state.identity.number() as usize % TICKS_AT_ONCE];
                *kept = Some(kept.take().map_or_else(|| state.clone(), |old| state.copy_over(old)));
            }
            Event::Entering(block) => self.count_entry(state, block),
            Event::Traversed { has_changed } => drop(self.end_tick(state, has_changed)),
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

    fn end_tick(&self, state: &State, has_changed: bool) -> Option<bool> {
        let (kept, number) = (lock(&self.before), state.identity.number());
        let is_ours = |it: &&State| it.identity.number() == number && it.tick.wrapping_add(1) == state.tick;
        let before = kept[number as usize % TICKS_AT_ONCE].as_ref().filter(is_ours);
        // An agent whose last leaf has finished is listed with it, until a tick shows that nothing follows.
        let may_be_idle = |before: &State| {
            self.machine.upgrade().is_some_and(|machine| finished_leaves(&machine.plan, before).next().is_some())
        };
        (has_changed || state.tick == 1 || before.is_some_and(may_be_idle)).then_some(())?;
        let machine = self.machine.upgrade()?;
        let before = before.map(|before| self.copy(&machine, before));
        Some(self.send(Snapshot { before, ..Snapshot::of(self.copy(&machine, state), Occasion::Tick) }))
    }

    fn copy(&self, machine: &Arc<Machine>, state: &State) -> Agent {
        let spare = self.queue.lock(&self.spares).and_then(|mut spares| spares.pop());
        Agent { machine: machine.clone(), state: spare.map_or_else(|| state.clone(), |spare| state.copy_over(spare)) }
    }

    /// Whether there was room for it.
    fn send(&self, snapshot: Snapshot) -> bool {
        self.queue.add(snapshot).map(|replaced| replaced.map(Snapshot::recycle)).map_err(|lost| lost.recycle()).is_ok()
    }

    fn count_running(&self, state: &State, counter: fn(&Counts<Counter>) -> &Counter) {
        let blocks = state.blocks.iter().zip(&self.blocks);
        blocks.filter(|(state, _)| state.phase.is_running()).for_each(|(_, (_, counts))| counter(counts).add(1));
    }
}

impl Snapshot {
    /// Drops it, and keeps its memory for a later one.
    pub(super) fn recycle(self) {
        let (bytes, Agent { machine, state }) = (self.agent.bytes(), self.agent);
        let Some(mut spares) = Probe::of(&machine).and_then(|probe| probe.queue.lock(&probe.spares)) else { return };
        if spares.len() * bytes < MAX_SPARE_BYTES {
            spares.push(state);
            spares.extend(self.before.map(|before| before.state));
        }
    }
}

impl Machine {
    pub(super) fn drop_spares(&self) {
        self.observer::<Probe>().inspect(|probe| *lock(&probe.spares) = Vec::new());
    }

    /// Has its agents write to `queue` whenever that is open, and counts from nothing.
    pub fn report_to(self: &Arc<Self>, queue: &Arc<SnapshotQueue>) {
        let blocks = self.plan.blocks.iter().map(|block| (matches!(block.work, Work::Action(_)), Counts::default()));
        let (machine, queue) = (Arc::downgrade(self), queue.clone());
        self.observe_with(|| Probe {
            machine,
            queue,
            blocks: blocks.collect(),
            before: Mutex::default(),
            spares: Mutex::default(),
        });
        let counts = self.observer::<Probe>().into_iter().flat_map(|probe| &probe.blocks);
        counts.flat_map(|(_, counts)| counts.all()).for_each(|counter| counter.0.store(0, Relaxed));
    }

    /// By node. A Priority or a Condition counts as entered whenever a child is.
    pub(super) fn counts(&self) -> Vec<Counts> {
        let plan = &self.plan;
        let mut all = vec![Counts::default(); plan.tree.nodes.len()];
        let Some(probe) = self.observer::<Probe>() else { return all };
        for (id, node) in plan.tree.nodes.iter().enumerate().rev() {
            let sum = |pick: fn(&Counts) -> u64| node.children.iter().map(|&child| pick(&all[child as usize])).sum();
            all[id] = match plan.own_block(id as NodeId) {
                Some(block) => {
                    let [entries, restarts, laps, nanoseconds, carried] =
                        probe.blocks[block as usize].1.all().map(|counter| counter.0.load(Relaxed));
                    Counts { entries, restarts, laps, nanoseconds, carried }
                }
                None => Counts { entries: sum(|it| it.entries), carried: sum(|it| it.carried), ..Counts::default() },
            };
        }
        all
    }

    /// Counts one timed call of an action.
    pub fn add_lap(&self, node: NodeId, nanoseconds: u64) {
        if let Some((probe, block)) = Probe::of(self).zip(self.plan.own_block(node)) {
            let counts = &probe.blocks[block as usize].1;
            counts.laps.add(1);
            counts.nanoseconds.add(nanoseconds);
        }
    }
}

impl Agent {
    /// Puts a snapshot in the queue, if one is open. Gives whether it did.
    pub fn snapshot(&self, occasion: Occasion, details: Option<Details>, texts: Option<Texts>) -> bool {
        Probe::of(&self.machine).is_some_and(|probe| {
            // The tick up to an action that has raised an error says why that action was chosen.
            if matches!(self.state.cursor, Cursor::Acting(_)) && self.state.identity.has_changed() {
                probe.end_tick(&self.state, true);
            }
            let mut agent = probe.copy(&self.machine, &self.state);
            if let Occasion::Stop { .. } = occasion {
                agent.interrupt();
            }
            probe.send(Snapshot { agent, before: None, occasion, details, texts })
        })
    }

    /// Counts the running nodes of an agent that entered them before the debugger started.
    pub fn count_running(&self) {
        Probe::of(&self.machine).inspect(|probe| probe.count_running(&self.state, |counts| &counts.entries));
    }

    /// As `swap`, and tells the debugger. An agent that has moved to another machine is shown after its next tick, since
    /// it may have nothing running until then.
    pub fn swap_and_note(&mut self, other: &mut Agent) {
        self.swap(other);
        if Arc::ptr_eq(&self.machine, &other.machine) {
            self.snapshot(Occasion::Restore, None, None);
        } else {
            Probe::of(&self.machine).inspect(|probe| probe.count_running(&self.state, |counts| &counts.carried));
        }
    }
}

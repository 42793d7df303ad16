//! An agent's runs, from Execute to Exit. The free slots and the queue for Exit are chains through one list,
//! so that interrupting allocates nothing.

use super::NONE;
use super::plan::{BlockId, Plan};
use super::request::RunId;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Runs {
    slots: Box<[Run]>,
    free: RunId,
    first_waiting: RunId,
    last_waiting: RunId,
    /// The run whose Exit was asked for last.
    exiting: RunId,
}

#[derive(Clone)]
pub(super) struct Run {
    pub block: BlockId,
    /// Its behavior's number while it can be handed over, and otherwise `NONE`.
    pub behavior: u32,
    /// The next in its chain, or `OPEN`.
    next: RunId,
    /// The run whose Update follows its own in a steady tick.
    pub chained: RunId,
    pub since: f64,
    /// Set when its node is no longer in the tree.
    pub orphan: Option<Box<Orphan>>,
}

#[derive(Clone)]
pub(super) struct Orphan {
    pub behavior: Arc<str>,
}

const OPEN: RunId = NONE - 1;

impl Run {
    pub fn name<'a>(&'a self, plan: &'a Plan) -> &'a Arc<str> {
        match &self.orphan {
            Some(orphan) => &orphan.behavior,
            None => plan.behavior(plan.block(self.block).node).expect("a run belongs to an action"),
        }
    }
}

impl Default for Runs {
    fn default() -> Self {
        Self { slots: Box::default(), free: NONE, first_waiting: NONE, last_waiting: NONE, exiting: NONE }
    }
}

impl Runs {
    pub fn get(&self, run: RunId) -> &Run {
        &self.slots[run as usize]
    }

    /// A clone in the memory of `spare`.
    pub fn copy_over(&self, Runs { mut slots, .. }: Runs) -> Runs {
        slots.clone_from(&self.slots);
        Runs { slots, ..*self }
    }

    pub fn start(&mut self, block: BlockId, behavior: u32, since: f64) -> RunId {
        let started = Run { block, behavior, next: OPEN, chained: NONE, since, orphan: None };
        if self.free == NONE {
            self.grow(&started);
        }
        let run = self.free;
        self.free = std::mem::replace(&mut self.slots[run as usize], started).next;
        run
    }

    /// Doubles the slots, from the one that most agents will ever need.
    fn grow(&mut self, filler: &Run) {
        let old = self.slots.len() as RunId;
        let new = (old * 2).max(1);
        let added = (old + 1..new).chain([NONE]).map(|next| Run { next, ..filler.clone() });
        self.slots = std::mem::take(&mut self.slots).into_iter().chain(added).collect();
        self.free = old;
    }

    /// Adds a run that has lost its node, and waits for its Exit.
    pub fn start_orphan(&mut self, orphan: Orphan, behavior: u32, since: f64) -> RunId {
        let run = self.start(NONE, behavior, since);
        self.slots[run as usize].orphan = Some(Box::new(orphan));
        self.interrupt(run, false);
        run
    }

    #[inline(always)]
    pub fn chain(&mut self, run: RunId, next: RunId) {
        self.slots[run as usize].chained = next;
    }

    pub fn end(&mut self, run: RunId) {
        self.slots[run as usize].next = std::mem::replace(&mut self.free, run);
    }

    /// Puts a run in the queue for Exit. One that was updated in this tick cannot be handed over.
    pub fn interrupt(&mut self, run: RunId, updated: bool) {
        let slot = &mut self.slots[run as usize];
        slot.next = NONE;
        if updated {
            slot.behavior = NONE;
        }
        *self.link_after(self.last_waiting) = run;
        self.last_waiting = run;
    }

    pub fn next_exit(&mut self) -> Option<RunId> {
        let run = self.waiting().next()?;
        self.leave_queue(NONE, run);
        self.end(run);
        self.exiting = run;
        Some(run)
    }

    /// Takes the first waiting run of a behavior out of the queue, and gives it to another node.
    pub fn hand_over(&mut self, behavior: u32, block: BlockId) -> Option<RunId> {
        let befores = std::iter::once(NONE).chain(self.waiting());
        let (before, run) =
            befores.zip(self.waiting()).find(|&(_, run)| behavior != NONE && self.get(run).behavior == behavior)?;
        self.leave_queue(before, run);
        let slot = &mut self.slots[run as usize];
        (slot.block, slot.next, slot.orphan) = (block, OPEN, None);
        Some(run)
    }

    pub fn open(&self) -> impl Iterator<Item = (RunId, BlockId)> {
        (0..).zip(&self.slots).filter(|(_, run)| run.next == OPEN).map(|(id, run)| (id, run.block))
    }

    pub fn waiting(&self) -> impl Iterator<Item = RunId> {
        let known = |run: RunId| (run != NONE).then_some(run);
        std::iter::successors(known(self.first_waiting), move |&run| known(self.get(run).next))
    }

    pub fn exiting_block(&self) -> Option<BlockId> {
        self.slots.get(self.exiting as usize).map(|run| run.block)
    }

    pub fn exiting(&self, plan: &Plan) -> Option<String> {
        let run = self.slots.get(self.exiting as usize)?;
        Some(match &run.orphan {
            Some(orphan) => format!("in action `{}`, whose node was edited or removed", orphan.behavior),
            None => plan.whereabouts(plan.block(run.block).node),
        })
    }

    fn link_after(&mut self, before: RunId) -> &mut RunId {
        self.slots.get_mut(before as usize).map_or(&mut self.first_waiting, |before| &mut before.next)
    }

    fn leave_queue(&mut self, before: RunId, run: RunId) {
        *self.link_after(before) = self.get(run).next;
        if self.last_waiting == run {
            self.last_waiting = before;
        }
    }
}

//! An agent's runs, from Execute to Exit. The free slots and the queue for Exit are linked lists through one array,
//! so that interrupting allocates nothing.

use super::request::RunId;
use super::shortcuts::cache::Link;
use crate::plan::{BlockId, NONE, Plan};
use std::sync::Arc;

#[derive(Clone)]
pub struct Runs {
    slots: Box<[Run]>,
    free: RunId,
    /// The last in the queue for Exit. The queue is a ring, so this one's `next` is the first.
    last_waiting: RunId,
}

#[derive(Clone)]
pub struct Run {
    pub block: BlockId,
    /// Its behavior's number while it can be handed over, and otherwise `NONE`.
    pub behavior: u32,
    /// The next in its list, or `OPEN`.
    next: RunId,
    /// The run whose Update follows its own in a steady tick.
    pub(super) next_in_tick: Link,
    pub since: f64,
    /// Set when its node is no longer in the tree.
    pub orphan: Option<Box<Orphan>>,
}

#[derive(Clone)]
pub struct Orphan {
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
        Self { slots: Box::default(), free: NONE, last_waiting: NONE }
    }
}

impl Runs {
    #[inline(always)]
    pub fn get(&self, run: RunId) -> &Run {
        &self.slots[run as usize]
    }

    #[inline(always)]
    pub(super) fn find(&self, run: RunId) -> Option<&Run> {
        self.slots.get(run as usize)
    }

    #[inline(always)]
    pub(super) fn address(&self) -> usize {
        self.slots.as_ptr() as usize
    }

    /// A clone in the memory of `spare`.
    pub fn copy_over(&self, Runs { mut slots, .. }: Runs) -> Runs {
        slots.clone_from(&self.slots);
        Runs { slots, ..*self }
    }

    pub fn start(&mut self, block: BlockId, behavior: u32, since: f64) -> RunId {
        let started = Run { block, behavior, next: OPEN, next_in_tick: Link::END, since, orphan: None };
        if self.free == NONE {
            self.grow(&started);
        }
        let run = self.take_free();
        self.slots[run as usize] = started;
        run
    }

    /// Takes the lower of the first two free slots. Agents that do the same then mostly have the same runs whatever they
    /// did before, and their ticks take the same paths through the host.
    fn take_free(&mut self) -> RunId {
        let (first, second) = (self.free, self.get(self.free).next);
        if first < second {
            self.free = second;
            return first;
        }
        self.slots[first as usize].next = self.get(second).next;
        second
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
    pub(super) fn set_next_in_tick(&mut self, run: RunId, next: Link) {
        self.slots[run as usize].next_in_tick = next;
    }

    pub fn end(&mut self, run: RunId) {
        self.slots[run as usize].next = std::mem::replace(&mut self.free, run);
    }

    /// Puts a run in the queue for Exit. One that was updated in this tick cannot be handed over.
    pub fn interrupt(&mut self, run: RunId, updated: bool) {
        if updated {
            self.slots[run as usize].behavior = NONE;
        }
        let last = self.slots.get_mut(self.last_waiting as usize);
        self.slots[run as usize].next = last.map_or(run, |last| std::mem::replace(&mut last.next, run));
        self.last_waiting = run;
    }

    #[inline(always)]
    pub fn next_exit(&mut self) -> Option<RunId> {
        let run = self.waiting().next()?;
        self.leave_queue(self.last_waiting, run);
        self.end(run);
        Some(run)
    }

    /// Takes the first waiting run of a behavior out of the queue, and gives it to another node.
    pub fn hand_over(&mut self, behavior: u32, block: BlockId) -> Option<RunId> {
        let befores = std::iter::once(self.last_waiting).chain(self.waiting());
        let (before, run) =
            befores.zip(self.waiting()).find(|&(_, run)| behavior != NONE && self.get(run).behavior == behavior)?;
        self.leave_queue(before, run);
        let slot = &mut self.slots[run as usize];
        (slot.block, slot.next, slot.orphan) = (block, OPEN, None);
        Some(run)
    }

    /// Makes sure that every run that waits now gets its Exit.
    pub fn forbid_hand_over(&mut self) {
        let mut waiting = self.waiting().next();
        while let Some(run) = waiting {
            self.slots[run as usize].behavior = NONE;
            waiting = (run != self.last_waiting).then(|| self.get(run).next);
        }
    }

    pub fn open(&self) -> impl Iterator<Item = (RunId, BlockId)> {
        (0..).zip(&self.slots).filter(|(_, run)| run.next == OPEN).map(|(id, run)| (id, run.block))
    }

    #[inline(always)]
    pub fn waiting(&self) -> impl Iterator<Item = RunId> {
        let first = self.slots.get(self.last_waiting as usize).map(|last| last.next);
        std::iter::successors(first, |&run| (run != self.last_waiting).then(|| self.get(run).next))
    }

    /// The run that has just been given by `next_exit`. Its slot is free, but still says what it was.
    pub fn last_ended(&self) -> Option<RunId> {
        (self.free != NONE).then_some(self.free)
    }

    /// `before` is the run whose `next` is `run`.
    fn leave_queue(&mut self, before: RunId, run: RunId) {
        self.slots[before as usize].next = self.get(run).next;
        if self.last_waiting == run {
            self.last_waiting = if before == run { NONE } else { before };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_runs_get_the_same_slots_in_whichever_order_the_last_two_ended() {
        for order in [[0, 1], [1, 0]] {
            let mut runs = Runs::default();
            for _ in 0..3 {
                assert_eq!([7, 8].map(|block| runs.start(block, NONE, 0.0)), [0, 1]);
                order.into_iter().for_each(|run| runs.end(run));
                assert_eq!(runs.last_ended(), Some(order[1]));
            }
        }
    }
}

//! The traversal, and the life cycle that every kind of node shares. `rules.rs` has the part that serves rules.
//!
//! A block is marked as running on the way down. So when the last action of a tick keeps running,
//! the way back up would change nothing, and the host need not ask for it.

use super::evaluator::Evaluator;
use super::observer::{Event, Observer};
use super::request::{Board, Request, RunId};
use super::state::{Cursor, Identity, Phase, State};
use crate::plan::jump::Jump;
use crate::plan::{BlockId, NONE, Plan, Work};
use crate::tree::Status;
use crate::value::{Type, fits_int};

/// Where to go next, or a request for the host once the cursor says where to go after it.
pub(super) type Next = Result<Cursor, Request>;

pub(super) struct Traversal<'a, B> {
    pub plan: &'a Plan,
    pub observer: Option<&'a dyn Observer>,
    pub state: &'a mut State,
    pub board: &'a mut B,
}

impl<B: Board> Traversal<'_, B> {
    /// Goes on until the host is needed. `reply` is the status of the action that the cursor is at, or of the call.
    #[inline(always)]
    pub fn run(&mut self, mut cursor: Cursor, reply: Status) -> Request {
        loop {
            let next = match cursor {
                Cursor::Idle => Err(Request::Done(Status::Interrupted)),
                Cursor::Commit(index) => self.commits(index),
                Cursor::Visit(block) => Ok(self.visit(block)),
                Cursor::Guards(block, jump) => self.guards(block, jump),
                Cursor::Store(block, store) => self.store(block, store),
                Cursor::Setting(block, setting) => self.settings(block, setting),
                Cursor::Requested(block, setting) => self.requested(block, setting),
                Cursor::Calling(block, call) => self.called(block, call, reply),
                Cursor::Refresh(block, store) => self.refresh(block, store),
                Cursor::Start(block) => self.start(block),
                Cursor::Update(block) => self.update(block),
                Cursor::Acting(run) => Ok(self.acted(run, reply)),
                Cursor::Leave(block, status) => self.leave(block, status),
                Cursor::Finish(status) => self.finish(status),
            };
            match next {
                Ok(next) => cursor = next,
                Err(request) => return request,
            }
        }
    }

    #[inline(always)]
    pub(super) fn evaluator(&mut self) -> Evaluator<'_, B> {
        Evaluator { plan: self.plan, state: self.state, board: self.board }
    }

    #[inline(always)]
    pub(super) fn ask<T>(&mut self, request: Request, then: Cursor) -> Result<T, Request> {
        self.state.cursor = then;
        Err(request)
    }

    /// Has an interrupted action exit, if there is one, and comes back `here`.
    #[inline(always)]
    fn exit_first(&mut self, here: Cursor) -> Result<(), Request> {
        self.state.runs.next_exit().map_or(Ok(()), |run| self.ask(Request::Exit { run }, here))
    }

    #[inline(always)]
    fn visit(&mut self, id: BlockId) -> Cursor {
        let (block, tick) = (self.plan.block(id), self.state.tick);
        if !self.state.is_running(id) {
            self.enter(id);
        } else if self.state.identity.has(Identity::ACTS_ONLY) && block.work.reconsiders() {
            let child = self.state.block(id).link;
            if self.state.is_running(child) {
                return Cursor::Visit(child);
            }
        }
        self.state.block(id).visited = tick;
        if block.hold != NONE
            && let Some(child) = self.state.held_child(self.plan, id)
        {
            return Cursor::Visit(child);
        }
        let state = self.state.block(id);
        match (&block.work, state.phase) {
            (Work::Guards(entry), phase) => {
                state.phase = Phase::Running;
                if !phase.is_running() {
                    state.link = NONE;
                }
                Cursor::Guards(id, *entry)
            }
            (Work::Action(_), Phase::Running) if block.live.is_empty() => Cursor::Update(id),
            (Work::Action(_), Phase::Running) => Cursor::Refresh(id, block.live.start),
            (Work::Action(_), _) => Cursor::Store(id, block.stores.start),
            (Work::Rule(ruled), Phase::Running) => {
                let child = state.link;
                if ruled.stays && self.state.is_running(child) {
                    Cursor::Visit(child)
                } else {
                    Cursor::Setting(id, ruled.every_tick)
                }
            }
            (Work::Rule(ruled), _) => Cursor::Setting(id, ruled.on_entry),
        }
    }

    #[inline(always)]
    fn enter(&mut self, id: BlockId) {
        if let Some(observer) = self.observer {
            observer.observe(Event::Entering(id), self.state);
            if let Work::Action(_) = self.plan.block(id).work {
                self.state.identity.mark_changed();
            }
        }
        self.state.block(id).entered = self.state.tick;
    }

    #[inline(always)]
    fn guards(&mut self, group: BlockId, mut jump: Jump) -> Next {
        self.evaluator().follow_guards(&mut jump).or_else(|request| self.ask(request, Cursor::Guards(group, jump)))?;
        let Some(child) = jump.block() else { return Ok(Cursor::Leave(group, Status::Failure)) };
        let running = self.state.block(group).link;
        if running < child {
            // The jumps passed the running child by, so one of its Conditions has failed.
            self.state.interrupt(self.plan, running);
        }
        Ok(self.descend(group, child))
    }

    /// Moves a block that runs one child at a time to `child`. Another child that was running is preempted.
    #[inline(always)]
    pub(super) fn descend(&mut self, block: BlockId, child: BlockId) -> Cursor {
        let before = self.state.block(block).link;
        self.state.block(block).link = child;
        if before != child && self.state.is_running(before) {
            self.state.preempted = before;
        }
        Cursor::Visit(child)
    }

    #[inline(always)]
    fn store(&mut self, block: BlockId, index: u32) -> Next {
        if index == self.plan.block(block).stores.end {
            return self.after_stores(block);
        }
        self.ask_to_store(index, Cursor::Store(block, index), Cursor::Store(block, index + 1))
    }

    #[inline(always)]
    fn refresh(&mut self, block: BlockId, index: u32) -> Next {
        if index == self.plan.block(block).live.end {
            return Ok(Cursor::Update(block));
        }
        self.exit_first(Cursor::Refresh(block, index))?;
        self.ask_to_store(index, Cursor::Refresh(block, index), Cursor::Refresh(block, index + 1))
    }

    #[inline(always)]
    fn ask_to_store(&mut self, index: u32, here: Cursor, then: Cursor) -> Next {
        let store = &self.plan.stores[index as usize];
        let value = self.evaluator().evaluate(&store.code).or_else(|request| self.ask(request, here))?;
        if store.ty == Type::Int && !fits_int(value) {
            return self.ask(Request::Fault, here);
        }
        self.ask(Request::Store { store: index, value }, then)
    }

    #[inline(always)]
    fn after_stores(&mut self, block: BlockId) -> Next {
        match &self.plan.block(block).work {
            Work::Action(behavior) => Ok(self.hand_over_or_start(block, *behavior)),
            Work::Rule(ruled) => {
                let step = ruled.rule.after_store(&mut self.state.view(self.plan, block, ruled));
                self.take(step, block, ruled)
            }
            Work::Guards(_) => unreachable!("guards store nothing"),
        }
    }

    #[inline(always)]
    fn hand_over_or_start(&mut self, block: BlockId, behavior: u32) -> Cursor {
        self.state.interrupt_preempted(self.plan);
        let Some(run) = self.state.runs.hand_over(behavior, block) else { return Cursor::Start(block) };
        let state = self.state.block(block);
        (state.phase, state.link) = (Phase::Running, run);
        Cursor::Update(block)
    }

    #[inline(always)]
    fn start(&mut self, id: BlockId) -> Next {
        self.exit_first(Cursor::Start(id))?;
        let block = self.plan.block(id);
        let Work::Action(behavior) = block.work else { unreachable!("only actions are started") };
        let run = self.state.runs.start(id, behavior, self.state.clock);
        let state = self.state.block(id);
        (state.phase, state.link) = (Phase::Running, run);
        self.ask(Request::Start { run, node: block.node, last: block.is_last }, Cursor::Acting(run))
    }

    #[inline(always)]
    fn update(&mut self, block: BlockId) -> Next {
        self.exit_first(Cursor::Update(block))?;
        let run = self.state.block(block).link;
        self.ask(Request::Update { run, last: self.plan.block(block).is_last }, Cursor::Acting(run))
    }

    #[inline(always)]
    fn acted(&mut self, run: RunId, status: Status) -> Cursor {
        let block = self.state.runs.get(run).block;
        if status != Status::Running {
            self.state.runs.end(run);
            self.state.identity.set(Identity::ACTION_ENDED);
            // The observer may have been told that the tick was over, with this action running.
            if self.observer.is_some() {
                self.state.identity.mark_changed();
            }
        }
        Cursor::Leave(block, status)
    }

    #[inline(always)]
    fn leave(&mut self, id: BlockId, status: Status) -> Next {
        let (plan, block) = (self.plan, self.plan.block(id));
        // It is a change if the block was entered in this tick and runs, or was entered earlier and ends.
        if self.observer.is_some() && (status == Status::Running) == (self.state.block(id).entered == self.state.tick) {
            self.state.identity.mark_changed();
        }
        if status != Status::Running {
            self.state.interrupt_below(plan, id);
            self.state.block(id).phase = if status == Status::Success { Phase::Succeeded } else { Phase::Failed };
        }
        if block.parent == NONE || (status == Status::Running && block.is_last && self.state.preempted == NONE) {
            return Ok(Cursor::Finish(status));
        }
        if plan.blocks.get(self.state.preempted as usize).is_some_and(|preempted| preempted.parent == block.parent) {
            if status == Status::Failure {
                self.state.block(block.parent).link = std::mem::replace(&mut self.state.preempted, NONE);
            } else {
                self.state.interrupt_preempted(plan);
            }
        }
        match plan.ruled(block.parent) {
            Some(ruled) if status == Status::Failure && self.was_held_at(id) => {
                // In a tick that only acts, neither has been stamped yet.
                (self.state.block(id).visited, self.state.block(block.parent).visited) =
                    (self.state.tick, self.state.tick);
                self.take(ruled.rule.after_held_failure(), block.parent, ruled)
            }
            Some(ruled) if status == Status::Running && ruled.passes_running => Ok(Cursor::Leave(block.parent, status)),
            Some(ruled) => {
                let mut node = self.state.view(plan, block.parent, ruled);
                let step = ruled.rule.after_child(&mut node, block.position as usize, status);
                self.take(step, block.parent, ruled)
            }
            None if status == Status::Failure => Ok(Cursor::Guards(block.parent, block.on_failure)),
            None => Ok(Cursor::Leave(block.parent, status)),
        }
    }

    /// Whether a block's parent has gone straight to it in this tick.
    #[inline(always)]
    fn was_held_at(&mut self, child: BlockId) -> bool {
        let parent = self.plan.block(child).parent;
        if self.state.identity.has(Identity::ACTS_ONLY) {
            return self.plan.block(parent).work.reconsiders() && self.state.block(parent).visited != self.state.tick;
        }
        self.state.held_child(self.plan, parent) == Some(child)
    }

    #[inline(always)]
    fn finish(&mut self, status: Status) -> Next {
        self.exit_first(Cursor::Finish(status))?;
        self.ask(Request::Done(status), Cursor::Idle)
    }
}

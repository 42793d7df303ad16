//! The traversal, and the life cycle that every kind of node shares.
//!
//! A block is marked as running on the way down. So when the last action of a tick keeps running,
//! the way back up would change nothing, and the host need not ask for it.

use super::NONE;
use super::agent::{BlockState, Cursor, Phase, State};
use super::guards::{Jump, Landing};
use super::plan::{BlockId, Plan, Ruled, Work};
use super::request::{Board, Request};
use crate::tree::Status;
use crate::tree::rule::Step;

mod gates;
#[cfg(test)]
mod tests;
mod ticker;
mod values;

pub use ticker::Ticker;

/// The next place to go, or a request for the host with the place already noted.
type Next = Result<Cursor, Request>;

struct Tick<'a, B> {
    plan: &'a Plan,
    state: &'a mut State,
    board: &'a mut B,
}

impl<B: Board> Tick<'_, B> {
    #[inline(never)]
    fn run(mut self, mut cursor: Cursor, reply: Status) -> Request {
        // A tick that has not got past the root's guards may yet be steady.
        if !matches!(cursor, Cursor::Guards(0, _)) {
            self.state.unsettle();
        }
        loop {
            let next = match cursor {
                Cursor::Idle => Err(Request::Done(Status::Interrupted)),
                Cursor::Visit(block) => Ok(self.visit(block)),
                Cursor::Guards(block, jump) => self.guards(block, jump),
                Cursor::Store(block, store) => self.store(block, store),
                Cursor::Setting(block, setting) => self.settings(block, setting),
                Cursor::Start(block) => self.start(block),
                Cursor::Update(block) => self.update(block),
                Cursor::Acting(block) => Ok(self.acted(block, reply)),
                Cursor::Leave(block, status) => Ok(self.leave(block, status)),
                Cursor::Finish(status) => self.finish(status),
            };
            match next {
                Ok(next) => cursor = next,
                Err(request) => return self.noted(request),
            }
        }
    }

    #[inline(always)]
    fn noted(self, request: Request) -> Request {
        if let Some(probe) = self.plan.probe()
            && let Request::Done(_) | Request::Start { last: true, .. } | Request::Update { last: true, .. } = request
        {
            probe.settle(self.state);
        }
        request
    }

    #[inline(always)]
    fn ask<T>(&mut self, request: Request, then: Cursor) -> Result<T, Request> {
        self.state.cursor = then;
        Err(request)
    }

    /// Has an interrupted action exit, if there is one, and comes back `here`.
    fn exit_first(&mut self, here: Cursor) -> Result<(), Request> {
        self.state.runs.next_exit().map_or(Ok(()), |run| self.ask(Request::Exit { run }, here))
    }

    /// Notes that the tick has come to a block.
    #[inline(always)]
    fn stamp(&mut self, id: BlockId) {
        let tick = self.state.tick;
        if let Some(probe) = self.plan.probe().filter(|_| !self.state.is_running(id)) {
            probe.enter(self.plan, self.state, id);
        }
        let state = self.state.block(id);
        state.visited = tick;
        if !state.phase.is_running() {
            state.entered = tick;
        }
    }

    #[inline(always)]
    fn visit(&mut self, id: BlockId) -> Cursor {
        self.stamp(id);
        let (block, state) = (self.plan.block(id), self.state.block(id));
        match (&block.work, state.phase) {
            (Work::Guards(entry), phase) => {
                state.phase = Phase::Running;
                if !phase.is_running() {
                    state.link = NONE;
                }
                Cursor::Guards(id, *entry)
            }
            (Work::Action(_), Phase::Running) => Cursor::Update(id),
            (Work::Rule(ruled), Phase::Running) => {
                let child = state.link;
                if ruled.stays && self.state.is_running(child) {
                    Cursor::Visit(child)
                } else {
                    Cursor::Setting(id, ruled.every_tick)
                }
            }
            _ => Cursor::Store(id, block.stores.start),
        }
    }

    fn guards(&mut self, block: BlockId, mut jump: Jump) -> Next {
        loop {
            while let Some(test) = self.plan.tests.get(jump.index()) {
                jump = test.take_plainly(self).map_or_else(|| self.test(test, Cursor::Guards(block, jump)), Ok)?;
            }
            match jump.landing() {
                Landing::Block(child) if self.is_still_shut(block, child)? => jump = self.plan.block(child).on_failure,
                _ => break,
            }
        }
        self.state.coast(self.plan, jump).map_or(Ok(()), Err)?;
        self.state.unsettle();
        let Landing::Block(child) = jump.landing() else { return Ok(Cursor::Leave(block, Status::Failure)) };
        let running = self.state.block(block).link;
        if running < child {
            // The jumps passed it by, so one of its Conditions has failed.
            self.state.interrupt(self.plan, running);
        }
        Ok(self.descend(block, child))
    }

    /// Moves a block that runs one child at a time to `child`. A child that was running is left so for now.
    fn descend(&mut self, block: BlockId, child: BlockId) -> Cursor {
        let before = self.state.block(block).link;
        self.state.block(block).link = child;
        if before != child && self.state.is_running(before) {
            self.state.rival = before;
        }
        Cursor::Visit(child)
    }

    /// The block's stores are done.
    fn stored(&mut self, block: BlockId) -> Cursor {
        let Work::Action(behavior) = self.plan.block(block).work else { return Cursor::Setting(block, 0) };
        self.state.displace_rival(self.plan);
        let Some(run) = self.state.runs.hand_over(behavior, block) else { return Cursor::Start(block) };
        let state = self.state.block(block);
        (state.phase, state.link) = (Phase::Running, run);
        Cursor::Update(block)
    }

    fn start(&mut self, id: BlockId) -> Next {
        self.exit_first(Cursor::Start(id))?;
        let block = self.plan.block(id);
        let Work::Action(behavior) = block.work else { unreachable!("only actions are started") };
        let run = self.state.runs.start(id, behavior, self.state.clock);
        let state = self.state.block(id);
        (state.phase, state.link) = (Phase::Running, run);
        self.act(id, Request::Start { run, node: block.node, last: block.last })
    }

    fn update(&mut self, block: BlockId) -> Next {
        self.exit_first(Cursor::Update(block))?;
        let request = Request::Update { run: self.state.block(block).link, last: self.plan.block(block).last };
        self.act(block, request)
    }

    #[inline(always)]
    fn act(&mut self, block: BlockId, request: Request) -> Next {
        if self.plan.block(block).last {
            self.state.settle(self.plan, Some(block));
        }
        self.ask(request, Cursor::Acting(block))
    }

    fn acted(&mut self, block: BlockId, status: Status) -> Cursor {
        // A steady tick leaves this out.
        self.state.block(block).visited = self.state.tick;
        if status != Status::Running {
            let run = self.state.block(block).link;
            self.state.runs.end(run);
        }
        Cursor::Leave(block, status)
    }

    /// The block's settings have their values: its rule takes over.
    fn apply_rule(&mut self, block: BlockId, ruled: &Ruled) -> Cursor {
        let state = self.state.block(block);
        let BlockState { phase, link, .. } = *state;
        state.phase = Phase::Running;
        if !phase.is_running() {
            state.link = NONE;
        }
        let mut node = self.state.view(self.plan, block, ruled);
        if !matches!(phase, Phase::Running | Phase::Edited) {
            node.fresh = true;
            let child = self.plan.blocks.get(link as usize).filter(|_| phase == Phase::Interrupted);
            node.interrupted_at = child.map(|child| child.position as usize);
            if !ruled.memory.lasting {
                node.memory.fill(0.0);
            }
        }
        let step = ruled.rule.tick(&mut node);
        self.take(step, block, ruled)
    }

    fn take(&mut self, step: Step, block: BlockId, ruled: &Ruled) -> Cursor {
        match step {
            Step::Done(status) => Cursor::Leave(block, status),
            Step::Child(position) if ruled.concurrent => Cursor::Visit(ruled.children[position]),
            Step::Child(position) => self.descend(block, ruled.children[position]),
        }
    }

    fn leave(&mut self, id: BlockId, status: Status) -> Cursor {
        let (plan, block) = (self.plan, self.plan.block(id));
        if let Some(probe) = plan.probe() {
            probe.leave(self.state, id, status);
        }
        if status != Status::Running {
            self.state.interrupt_below(plan, id);
            self.state.block(id).phase = if status == Status::Success { Phase::Succeeded } else { Phase::Failed };
        }
        if block.parent == NONE || (status == Status::Running && block.last && self.state.rival == NONE) {
            return Cursor::Finish(status);
        }
        if plan.blocks.get(self.state.rival as usize).is_some_and(|rival| rival.parent == block.parent) {
            if status == Status::Failure {
                self.state.block(block.parent).link = std::mem::replace(&mut self.state.rival, NONE);
            } else {
                self.state.displace_rival(plan);
            }
        }
        match plan.ruled(block.parent) {
            Some(ruled) => {
                let mut node = self.state.view(plan, block.parent, ruled);
                let step = ruled.rule.after_child(&mut node, block.position as usize, status);
                self.take(step, block.parent, ruled)
            }
            None if status == Status::Failure => Cursor::Guards(block.parent, block.on_failure),
            None => Cursor::Leave(block.parent, status),
        }
    }

    fn finish(&mut self, status: Status) -> Next {
        self.exit_first(Cursor::Finish(status))?;
        if status == Status::Running {
            self.state.settle(self.plan, None);
        }
        self.ask(Request::Done(status), Cursor::Idle)
    }
}

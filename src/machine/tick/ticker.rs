//! The ways into a tick. Each tries the steady tick first, and otherwise starts the traversal.

use super::Tick;
use crate::machine::agent::{Agent, Cursor, State};
use crate::machine::plan::Plan;
use crate::machine::request::{Board, Request};
use crate::machine::tape::{self, Begun};
use crate::tree::Status;

/// An agent that is being ticked by a board which needs its plan too.
pub struct Ticker<'a> {
    plan: &'a Plan,
    state: &'a mut State,
}

impl Agent {
    #[inline(always)]
    pub fn ticker(&mut self) -> (&Plan, Ticker<'_>) {
        (&self.plan, Ticker { plan: &self.plan, state: &mut self.state })
    }

    /// Begins a tick. `dt` is finite and not negative, and the host has taken the triggers.
    #[inline(always)]
    pub fn begin(&mut self, dt: f64, board: &mut impl Board) -> Request {
        self.ticker().1.begin(dt, board)
    }

    /// Goes on after a request. `status` is the action's after `Start` or `Update`, and is otherwise ignored.
    pub fn resume(&mut self, status: Status, board: &mut impl Board) -> Request {
        self.ticker().1.resume(status, board)
    }
}

impl Ticker<'_> {
    #[inline(always)]
    pub fn begin(mut self, dt: f64, board: &mut impl Board) -> Request {
        match self.begin_steady(dt, board) {
            Ok(()) => Request::Update { run: 0, last: true },
            Err(begun) => self.carry_on(begun, board),
        }
    }

    /// The first half of `begin`, and for most ticks all of it: the values that were handed over lead to the same
    /// action as before, which has the first run. It is apart so that a bridge can keep all else off its fastest path.
    #[inline(always)]
    pub fn begin_steady(&mut self, dt: f64, board: &impl Board) -> Result<(), Begun> {
        let (plan, state) = (self.plan, &mut *self.state);
        let clock = state.clock + dt;
        state.clock = if clock < f64::MAX { clock } else { f64::MAX };
        state.tick = state.tick.wrapping_add(1);
        let begun = tape::begin(plan, state, board);
        if begun.jump == state.plain { Ok(()) } else { Err(begun) }
    }

    /// The second half.
    #[inline(always)]
    pub fn carry_on(self, begun: Begun, board: &mut impl Board) -> Request {
        self.state.tick = self.state.tick.max(1);
        let jump = tape::finish(self.plan, self.state, begun, board);
        if jump == self.state.plain {
            return Request::Update { run: 0, last: true };
        }
        if let Some(request) = self.state.coast(self.plan, jump) {
            return request;
        }
        let mut tick = Tick { plan: self.plan, state: self.state, board };
        let cursor = match tick.visit(0) {
            Cursor::Guards(root, _) => Cursor::Guards(root, jump),
            cursor => cursor,
        };
        tick.run(cursor, Status::Running)
    }

    #[inline(always)]
    pub fn resume(self, status: Status, board: &mut impl Board) -> Request {
        if status == Status::Running
            && let Some(request) = self.state.coast_on()
        {
            return request;
        }
        let cursor = self.state.cursor;
        Tick { plan: self.plan, state: self.state, board }.run(cursor, status)
    }
}

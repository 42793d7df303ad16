//! The ways into a tick. Each tries the shortcuts first, and otherwise takes the traversal.

use super::agent::{Agent, Machine};
use super::observer::Event;
use super::request::{Board, Preloaded, Request};
use super::shortcuts::cache::SteadyTick;
use super::shortcuts::steady;
use super::state::{Cursor, State};
use super::traversal::Traversal;
use crate::hints::rarely;
use crate::plan::Plan;
use crate::tree::Status;

/// An agent, borrowed apart from its plan for a board that needs the plan too.
pub struct Ticker<'a> {
    machine: &'a Machine,
    state: &'a mut State,
}

/// How far a tick has come with only the preloaded values.
pub enum Progress<T> {
    /// To its first request.
    Replied(T),
    /// `resume` goes on with it.
    Begun,
    /// Nothing has been done, as the bools are not those of the last tick. It may be steady all the same.
    NewBools,
    /// Nothing has been done, and it needs `begin`.
    NotBegun,
}

impl Agent {
    #[inline(always)]
    pub fn ticker(&mut self) -> (&Plan, Ticker<'_>) {
        (&self.machine.plan, Ticker { machine: &self.machine, state: &mut self.state })
    }

    /// Begins a tick. `dt` is finite and not negative, and the host has taken the triggers.
    pub fn begin(&mut self, dt: f64, board: &mut impl Board) -> Request {
        self.ticker().1.begin(dt, board)
    }

    /// Begins a tick with only the preloaded values, and has `reply` take its first request. A host leaves `NEW_BOOLS` false
    /// until it is told otherwise. As two functions, the usual tick has its code and its branches to itself.
    #[inline(always)]
    pub fn begin_preloaded<const NEW_BOOLS: bool, T>(
        &mut self,
        dt: f64,
        values: impl Preloaded,
        reply: impl Fn(Request) -> T,
    ) -> Progress<T> {
        let (plan, state) = (&self.machine.plan, &mut self.state);
        let first_test = if NEW_BOOLS {
            steady::note_bools(plan, state, values.bools())
        } else if let Some(jump) = steady::pass_bools(plan, state, values.bools())
            && !self.machine.has_observer()
        {
            jump
        } else {
            rarely();
            let may_be_steady = state.steady.is_known() && !plan.needs_dt && !self.machine.has_observer();
            return if may_be_steady { Progress::NewBools } else { Progress::NotBegun };
        };
        steady::begin_preloaded(plan, state, dt, first_test, values, reply).map_or(Progress::Begun, Progress::Replied)
    }

    /// Has `reply` take what `resume` would give for `Running`, if that needs no board.
    #[inline(always)]
    pub fn resume_running<T>(&mut self, reply: impl Fn(Request) -> T) -> Option<T> {
        steady::resume_running(&mut self.state, reply)
    }

    /// Goes on after a request. `status` is the action's after `Start` or `Update`, or the answer to a `Call`.
    pub fn resume(&mut self, status: Status, board: &mut impl Board) -> Request {
        self.ticker().1.resume(status, board)
    }
}

impl Ticker<'_> {
    #[inline(always)]
    pub fn begin(self, dt: f64, board: &mut impl Board) -> Request {
        let Self { machine, state } = self;
        open_tick(machine, state, dt);
        match steady::begin(machine, state, board) {
            Ok(request) => request,
            Err(cursor) => traverse(machine, state, board, &cursor, Status::Running),
        }
    }

    #[inline(always)]
    pub fn resume(self, status: Status, board: &mut impl Board) -> Request {
        let Self { machine, state } = self;
        match steady::resume(machine, state, board, status) {
            Ok(request) => request,
            Err(cursor) => traverse(machine, state, board, &cursor, status),
        }
    }
}

#[inline(always)]
pub(super) fn open_tick(machine: &Machine, state: &mut State, dt: f64) {
    if let Some(observer) = machine.active_observer() {
        observer.observe(Event::Beginning, state);
    }
    state.add_time(dt);
    state.count_tick();
    if machine.plan.needs_dt {
        pass_dt_on(&machine.plan, state, dt);
    }
}

#[inline(never)]
fn pass_dt_on(plan: &Plan, state: &mut State, dt: f64) {
    if let Some(cell) = state.cells.get_mut(plan.dt_cell as usize) {
        *cell = dt;
    }
    state.squad.advance(dt);
}

/// `from` is a reference and all the steps are inlined, so that the cursor stays in registers. In memory, each step stalls.
#[inline(never)]
fn traverse(machine: &Machine, state: &mut State, board: &mut impl Board, from: &Cursor, reply: Status) -> Request {
    let (plan, observer) = (&machine.plan, machine.active_observer());
    state.steady = SteadyTick::NONE;
    let request = Traversal { plan, observer, state, board }.run(*from, reply);
    if let Request::Done(_) | Request::Start { last: true, .. } | Request::Update { last: true, .. } = request {
        // An observer also sees the tick after a change, which shows whether anything follows a leaf that has ended.
        if observer.is_none() || !state.identity.has_changed() {
            steady::prepare(plan, state);
        }
        if let Some(observer) = observer {
            observer.observe(Event::Traversed { has_changed: state.identity.take_changed() }, state);
        }
    }
    request
}

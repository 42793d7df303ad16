//! Ticks that only act, for an agent that decides less often than it is ticked.
//!
//! In such a tick, every node that could give up its running child stays with it, as it does above a Commit. Those nodes
//! keep their stamps and their cells, so an explanation still shows the last decision.

use super::agent::Agent;
use super::request::RunId;
use super::shortcuts::cache::SteadyTick;
use super::shortcuts::steady;
use super::state::{Cursor, Identity};
use super::ticker::open_tick;

/// What an agent needs in the ticks before its next decision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// The next one has to decide, as an action has just ended or nothing runs.
    Decide,
    /// They begin with `begin_acting`.
    Traverse,
    /// For so many seconds, the host can make them alone: it updates the runs of `next_quiet_run` in turn.
    /// It then owes the agent a `catch_up` before anything else, and a `rejoin` if an action ends.
    Quiet { seconds: f64 },
}

impl Agent {
    /// Begins a tick that only acts. `resume` then gives its first request.
    pub fn begin_acting(&mut self, dt: f64) {
        open_tick(&self.machine, &mut self.state, dt);
        self.state.identity.set(Identity::ACTS_ONLY);
        (self.state.cursor, self.state.steady) = (Cursor::Visit(0), SteadyTick::NONE);
    }

    /// Asked between ticks.
    #[inline(always)]
    pub fn outlook(&mut self) -> Outlook {
        let (plan, state) = (&self.machine.plan, &mut self.state);
        if state.identity.has(Identity::ACTION_ENDED) || !(state.steady.is_known() || state.is_running(0)) {
            return Outlook::Decide;
        }
        let needs_every_tick = plan.needs_dt || self.machine.active_observer().is_some();
        let deadline = if needs_every_tick { None } else { steady::quiet_until(plan, state) };
        deadline.map_or(Outlook::Traverse, |deadline| Outlook::Quiet { seconds: deadline - state.clock })
    }

    /// The run that a quiet tick updates after this one, or first.
    #[inline(always)]
    pub fn next_quiet_run(&self, after: Option<RunId>) -> Option<RunId> {
        steady::next_run(&self.state, after)
    }

    /// Whether it updates run 0 and no other.
    #[inline(always)]
    pub fn has_one_quiet_run(&self) -> bool {
        self.state.steady.is_usual()
    }

    /// Adds the time of quiet ticks, which count as one.
    #[inline(always)]
    pub fn catch_up(&mut self, seconds: f64) {
        self.state.count_tick();
        self.state.add_time(seconds);
    }

    /// Takes up a quiet tick at the Update of one of its runs. `resume` then takes that action's status.
    pub fn rejoin(&mut self, run: RunId) {
        self.state.count_tick();
        self.state.identity.set(Identity::ACTS_ONLY);
        steady::skip_to(&mut self.state, run);
    }
}

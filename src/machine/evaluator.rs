//! Evaluates expressions and guards in a tick, and keeps each value that it reads for `explain`.
//!
//! Where it needs the host, it gives up with a [`Request`]. The caller notes where it was, and comes back there.

use super::request::{Board, Request};
use super::state::State;
use crate::hints::keep_as_branch;
use crate::plan::code::{Code, Leaf};
use crate::plan::guards::{Operand, Test};
use crate::plan::jump::Jump;
use crate::plan::{Plan, Site};
use crate::tree::rule::Time;

pub(super) struct Evaluator<'a, B> {
    pub plan: &'a Plan,
    pub state: &'a mut State,
    pub board: &'a mut B,
}

impl<B: Board> Evaluator<'_, B> {
    /// Takes tests until `jump` leaves their group. After a request, it is at the test to take again.
    #[inline(always)]
    pub fn follow_guards(&mut self, jump: &mut Jump) -> Result<(), Request> {
        let tests = &self.plan.tests[..];
        while let Some(test) = tests.get(jump.test()) {
            *jump = test.range.next(self.operand(test)?);
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self, test: &Test) -> Result<f64, Request> {
        if let Operand::One(site) = &test.operand {
            return self.read(site);
        }
        keep_as_branch();
        match &test.operand {
            Operand::One(_) => unreachable!(),
            Operand::Two(a, b, pairing) => Ok(pairing.apply(self.read(a)?, self.read(b)?)),
            Operand::Sensor(site, timer) => self.sense_if_due(site, *timer).map(|()| 0.0),
            Operand::Any(code) => self.evaluate(code),
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, code: &Code) -> Result<f64, Request> {
        if let Code::Constant(value) = code { Ok(*value) } else { evaluate(self.plan, self.state, self.board, code) }
    }

    #[inline(always)]
    fn read(&mut self, site: &Site) -> Result<f64, Request> {
        let is_preloaded = site.input < self.board.preloaded().into();
        let value = if is_preloaded { self.board.take(site.input as u8, site.ty) } else { self.board.read_at(site) };
        let value = value.ok_or(Request::Unread { input: site.input })?;
        self.state.cells[site.cell as usize] = value;
        Ok(value)
    }

    /// `is_resumed` says that the host has just done what this leaf asked for.
    #[inline]
    fn leaf(&mut self, leaf: Leaf, is_resumed: bool) -> Result<f64, Request> {
        let (cell, value) = match leaf {
            Leaf::Time { cell } => (cell, self.state.clock),
            Leaf::Dt { cell } => (cell, self.state.cells[self.plan.dt_cell as usize]),
            Leaf::Random { cell } => (cell, self.state.random.unit()),
            Leaf::Read(site) => return self.read(&site),
            Leaf::Sensed(site, timer) => return self.sense_if_due(&site, timer).and_then(|()| self.read(&site)),
            Leaf::Call(site, call) => {
                return if is_resumed { self.read(&site) } else { Err(Request::Function { call }) };
            }
            Leaf::Store { store, value, .. } if !is_resumed => return Err(Request::Store { store, value }),
            Leaf::Store { value, .. } | Leaf::Constant { value, .. } => return Ok(value),
        };
        self.state.cells[cell as usize] = value;
        Ok(value)
    }

    /// A sensor is called at most once a tick, and not again until its interval has passed.
    #[inline(always)]
    fn sense_if_due(&mut self, site: &Site, timer: u32) -> Result<(), Request> {
        let (now, tick) = (self.state.clock, f64::from(self.state.tick));
        if !is_sensor_due(now, &self.state.cells, timer) || self.state.cells[timer as usize] == tick {
            return Ok(());
        }
        let [called, due, ..] = &mut self.state.cells[timer as usize..] else { unreachable!("a timer has two cells") };
        let interval = self.plan.tree.variable(site.variable).sensor.as_ref().map_or(0.0, |sensor| sensor.interval);
        (*called, *due) = (tick, now + interval * (1.0 + due.min(0.0)));
        Err(Request::Sense { variable: site.variable })
    }
}

#[inline(always)]
pub(super) fn is_sensor_due(now: f64, cells: &[f64], timer: u32) -> bool {
    cells.get(timer as usize + 1).is_some_and(|&due| Time(now).has_reached(due))
}

/// After a request the expression is evaluated again from its start, with the values that it had read by then. So it goes
/// from left to right exactly once, whatever the callbacks on its way write.
///
/// It takes the evaluator in parts, so that the caller's can stay in registers.
#[inline(never)]
fn evaluate(plan: &Plan, state: &mut State, board: &mut impl Board, code: &Code) -> Result<f64, Request> {
    let mut stopped_at = state.take_stopped_leaf(plan);
    let mut evaluator = Evaluator { plan, state, board };
    code.evaluate(&mut |leaf| {
        if stopped_at.is_some() && stopped_at != leaf.cell() {
            return Ok(leaf.last_value(&evaluator.state.cells));
        }
        let value = evaluator.leaf(leaf, stopped_at.take().is_some());
        value.inspect_err(|_| evaluator.state.note_stopped_leaf(plan, leaf.cell().unwrap_or_default()))
    })
}

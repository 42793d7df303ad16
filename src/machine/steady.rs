//! Steady ticks: the root's guards lead where they did before, no time is up, and every action keeps running.
//!
//! The traversal would then call the same Updates in the same order, and change nothing. So as a tick ends, the runs are
//! put in a chain, and the next tick follows that for as long as all goes as before. At an action that ends, the
//! traversal takes over as if it had come there itself.

use super::NONE;
use super::agent::{Cursor, Phase, State};
use super::guards::Jump;
use super::plan::{BlockId, Plan, Work};
use super::request::{Request, RunId};
use crate::tree::Status;
use crate::tree::rule::Time;

/// The cells just before the tape, which share its cache line: the earliest deadline of the nodes that run, and the first run of the chain.
pub const CELLS: usize = 2;

struct Survey {
    deadline: f64,
    /// The chain is made from its end.
    first: RunId,
}

impl State {
    #[inline(always)]
    pub fn unsettle(&mut self) {
        (self.steady, self.plain) = (Jump::UNSTEADY, Jump::UNSTEADY);
    }

    /// Finds out whether the next tick may be steady. This one is over, or will be if the action `last` keeps running.
    #[inline(always)]
    pub fn settle(&mut self, plan: &Plan, last: Option<BlockId>) {
        let known = last.map(|block| (plan.block(block).steady, self.block(block).link));
        let (steady, survey) = match known {
            Some((steady, first)) if steady != Jump::UNSTEADY => {
                self.plain = if first == 0 { steady } else { Jump::UNSTEADY };
                self.runs.chain(first, NONE);
                (steady, Survey { deadline: f64::INFINITY, first })
            }
            _ => {
                let is_guarded = plan.entry != Jump::NO_GUARDS;
                let top = if is_guarded { self.block(0).link } else { 0 };
                let mut survey = Survey { deadline: f64::INFINITY, first: NONE };
                let Some(()) = self.survey(plan, top, &mut survey) else { return };
                (if is_guarded { Jump::to_block(top) } else { Jump::NO_GUARDS }, survey)
            }
        };
        self.steady = steady;
        self.cells[plan.tape - CELLS..plan.tape]
            .copy_from_slice(&[survey.deadline, f64::from_bits(survey.first.into())]);
    }

    /// Gives `None` if anything at or below a block has to be looked at on every tick.
    fn survey(&mut self, plan: &Plan, block: BlockId, survey: &mut Survey) -> Option<()> {
        let link = self.blocks.get(block as usize).filter(|state| state.phase == Phase::Running)?.link;
        match &plan.block(block).work {
            Work::Guards(_) => return None,
            Work::Action(_) => self.runs.chain(link, std::mem::replace(&mut survey.first, link)),
            Work::Rule(ruled) => {
                if !(ruled.stays && ruled.passes_running) {
                    survey.deadline = survey.deadline.min(ruled.rule.rests_until(&self.view(plan, block, ruled))?);
                }
                if ruled.concurrent {
                    for &child in ruled.children.iter().rev() {
                        if self.is_running(child) {
                            self.survey(plan, child, survey)?;
                        }
                    }
                } else if !ruled.children.is_empty() {
                    return self.survey(plan, link, survey);
                }
            }
        }
        Some(())
    }

    /// The first request of the tick, if it is a steady one so far. `jump` is where the root's guards have led.
    #[inline(always)]
    pub fn coast(&mut self, plan: &Plan, jump: Jump) -> Option<Request> {
        let &[deadline, first] = self.cells.get(..plan.tape)?.last_chunk().filter(|_| jump == self.steady)?;
        (!Time(self.clock).has_reached(deadline)).then(|| self.coast_to(first.to_bits() as RunId))
    }

    /// The next request of a steady tick, after an action that keeps running.
    #[inline(always)]
    pub fn coast_on(&mut self) -> Option<Request> {
        let (Cursor::Acting(block), false) = (self.cursor, self.steady == Jump::UNSTEADY) else { return None };
        self.block(block).visited = self.tick;
        let run = self.block(block).link;
        self.plain = Jump::UNSTEADY;
        Some(self.coast_to(self.runs.get(run).chained))
    }

    #[inline(always)]
    fn coast_to(&mut self, run: RunId) -> Request {
        if run == NONE {
            self.cursor = Cursor::Idle;
            return Request::Done(Status::Running);
        }
        let next = self.runs.get(run);
        let last = next.chained == NONE;
        self.cursor = Cursor::Acting(next.block);
        Request::Update { run, last }
    }
}

//! Steady ticks: the root's guards lead where they did before, no time is up, and every action keeps running.
//!
//! The traversal would then ask for the same Updates in the same order, and change nothing. So as a tick ends, its runs
//! are linked into a list, which the next tick follows for as long as all goes as before. Where something differs, the
//! traversal takes over as if it had come there itself.

use super::cache::{Link, SteadyTick};
use crate::machine::evaluator::Evaluator;
use crate::machine::request::{Board, Request};
use crate::machine::state::{Cursor, Phase, State};
use crate::plan::jump::Jump;
use crate::plan::{BlockId, Plan, Work};
use crate::tree::Status;
use crate::tree::rule::Time;

/// The tick's next request, or else where the traversal has to go on.
pub type Attempt = Result<Request, Cursor>;

#[inline(always)]
pub fn begin(plan: &Plan, state: &mut State, board: &mut impl Board) -> Attempt {
    if state.steady.is_known() { follow_root(plan, state, board, plan.entry) } else { Err(Cursor::Commit(0)) }
}

#[inline(always)]
pub fn resume(plan: &Plan, state: &mut State, board: &mut impl Board, status: Status) -> Attempt {
    match state.cursor {
        Cursor::Guards(_, jump) if state.steady.is_known() => follow_root(plan, state, board, jump),
        Cursor::Acting(run) if state.steady.is_known() => {
            // A run that has had its Update in this tick cannot be handed over, which is told by this stamp.
            let (block, next) = (state.runs.get(run).block, state.runs.get(run).next_in_tick);
            state.block(block).visited = state.tick;
            if status == Status::Running { Ok(update(state, next)) } else { Err(state.cursor) }
        }
        cursor => Err(cursor),
    }
}

#[inline(always)]
fn follow_root(plan: &Plan, state: &mut State, board: &mut impl Board, mut jump: Jump) -> Attempt {
    if let Err(request) = (Evaluator { plan, state, board }).follow_guards(&mut jump) {
        state.cursor = Cursor::Guards(0, jump);
        return Ok(request);
    }
    if jump == state.steady.branch && !Time(state.clock).has_reached(state.steady.deadline) {
        return Ok(update(state, state.steady.first));
    }
    if jump == Jump::to_block(0) {
        return Err(Cursor::Visit(0));
    }
    state.block(0).visited = state.tick;
    Err(Cursor::Guards(0, jump))
}

#[inline(always)]
fn update(state: &mut State, link: Link) -> Request {
    let Some((run, last)) = link.get() else {
        state.cursor = Cursor::Idle;
        return Request::Done(Status::Running);
    };
    state.cursor = Cursor::Acting(run);
    Request::Update { run, last }
}

/// Finds out whether the next tick can be steady. This one is over, or will be if its last action keeps running.
#[inline(always)]
pub fn prepare(plan: &Plan, state: &mut State) {
    let top = if let Work::Guards(_) = plan.block(0).work { state.block(0).link } else { 0 };
    let mut next = SteadyTick { branch: Jump::to_block(top), ..SteadyTick::NONE };
    if plan.has_shortcuts && add_branch(plan, state, top, &mut next).is_some() {
        state.steady = next;
    }
}

/// Puts the runs at and below a block in front of those that `next` has, and brings its deadline forward.
/// Gives `None` if one of those nodes has to be ticked.
fn add_branch(plan: &Plan, state: &mut State, mut block: BlockId, next: &mut SteadyTick) -> Option<()> {
    loop {
        let link = state.blocks.get(block as usize).filter(|state| state.phase == Phase::Running)?.link;
        let ruled = match &plan.block(block).work {
            Work::Guards(_) => return None,
            Work::Action(_) if !plan.block(block).live.is_empty() => return None,
            Work::Action(_) => {
                state.runs.set_next_in_tick(link, next.first);
                next.first = Link::new(link, next.first);
                return Some(());
            }
            Work::Rule(ruled) => ruled,
        };
        let has_no_path = ruled.concurrent || !state.is_running(link);
        if has_no_path || !(ruled.stays && ruled.passes_running) {
            next.deadline = next.deadline.min(ruled.rule.unchanged_until(&state.view(plan, block, ruled))?);
        }
        if has_no_path {
            for &child in ruled.children.iter().rev() {
                if state.is_running(child) {
                    add_branch(plan, state, child, next)?;
                }
            }
            return Some(());
        }
        block = link;
    }
}

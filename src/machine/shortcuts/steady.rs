//! Steady ticks: the root's guards lead where they did before, no time is up, and every action keeps running.
//!
//! The traversal would then ask for the same Updates in the same order, and change nothing. So as a tick ends, its runs
//! are linked into a list, which the next tick follows for as long as all goes as before. Where something differs, the
//! traversal takes over as if it had come there itself.

use super::cache::{Link, NO_BOOLS, SteadyTick};
use crate::hints::{keep_as_branch, rarely};
use crate::machine::agent::Machine;
use crate::machine::evaluator::{Evaluator, is_sensor_due};
use crate::machine::request::{Board, Preloaded, Request, RunId};
use crate::machine::runs::Run;
use crate::machine::state::{Cursor, Phase, State};
use crate::plan::code::{Code, Leaf};
use crate::plan::flat::{Bools, FlatTest, Unusual};
use crate::plan::jump::Jump;
use crate::plan::{BlockId, NONE, Plan, Work};
use crate::tree::Status;
use crate::tree::kind::Holds;
use crate::tree::rule::Time;
use std::convert::identity;

/// The tick's next request, or else where the traversal has to go on.
pub type Attempt = Result<Request, Cursor>;

#[inline(always)]
pub fn begin(machine: &Machine, state: &mut State, board: &mut impl Board) -> Attempt {
    if state.steady.is_known() {
        state.steady.bools = NO_BOOLS;
        follow_root(machine, state, board, machine.plan.entry)
    } else {
        Err(Cursor::Commit(0))
    }
}

/// Where the root's guards begin if the preloaded bools are as in the last tick. The first tests of those would lead the
/// same way again, and leave their cells as they are.
#[inline(always)]
pub fn pass_bools(plan: &Plan, state: &State, bools: Bools) -> Option<Jump> {
    (state.steady.bools == bools).then(|| plan.after_bools.get(bools))
}

/// Where they begin with other bools, which are kept for the next tick.
#[inline(always)]
pub fn note_bools(plan: &Plan, state: &mut State, bools: Bools) -> Jump {
    state.steady.bools = bools;
    plan.entry
}

/// Opens a tick, and takes the tests from `jump` for as long as they read only preloaded values. It calls nothing, so its
/// caller need save few registers. Where it stops, it leaves the cursor for `resume`.
#[inline(always)]
pub fn begin_preloaded<T>(
    plan: &Plan,
    state: &mut State,
    dt: f64,
    mut jump: Jump,
    preloaded: impl Preloaded,
    reply: impl Fn(Request) -> T,
) -> Option<T> {
    let clock = state.clock + dt;
    'steady: {
        while jump != state.steady.branch {
            let Some(test) = plan.flat_tests.get(jump.test()) else { break 'steady };
            let Some(value) = flat_operand(test, clock, &mut state.cells, preloaded) else { break 'steady };
            jump = test.range.next(value);
        }
        if !state.steady.is_due(clock) {
            state.clock = clock;
            state.count_tick();
            return Some(reply_with_update(state, state.steady.first, reply));
        }
    }
    rarely();
    state.add_time(dt);
    state.count_tick();
    state.cursor = Cursor::Guards(0, jump);
    None
}

/// `None` if the test needs the host.
#[inline(always)]
fn flat_operand(test: &FlatTest, now: f64, cells: &mut [f64], preloaded: impl Preloaded) -> Option<f64> {
    let [first, second] = [preloaded.number(test.inputs[0]), preloaded.number(test.inputs[1])];
    let Some(pair) = cells.get_mut(test.cell as usize..test.cell as usize + 2) else {
        rarely();
        return match &test.unusual {
            Unusual::Sensor(timer) => (!is_sensor_due(now, cells, *timer)).then_some(0.0),
            Unusual::Pair(cell, pairing) => {
                cells.get_mut(*cell as usize..*cell as usize + 2)?.copy_from_slice(&[first, second]);
                Some(pairing.apply(first, second))
            }
            Unusual::Other => None,
        };
    };
    pair[usize::from(test.is_pair)] = second;
    pair[0] = first;
    Some(first + test.sign * second)
}

/// As `resume`, for an action that keeps running.
#[inline(always)]
pub fn resume_running<T>(state: &mut State, reply: impl Fn(Request) -> T) -> Option<T> {
    let Cursor::Acting(run) = state.cursor else { return None };
    if !state.steady.is_known() {
        return None;
    }
    // A run that has had its Update in this tick cannot be handed over, which is told by this stamp.
    let &Run { block, next_in_tick, .. } = state.runs.find(run)?;
    state.blocks.get_mut(block as usize)?.visited = state.tick;
    Some(reply_with_update(state, next_in_tick, reply))
}

#[inline(always)]
pub fn resume(machine: &Machine, state: &mut State, board: &mut impl Board, status: Status) -> Attempt {
    match state.cursor {
        Cursor::Guards(_, jump) if state.steady.is_known() => follow_root(machine, state, board, jump),
        Cursor::Acting(_) if status == Status::Running => resume_running(state, identity).ok_or(state.cursor),
        Cursor::Acting(run) => {
            state.block(state.runs.get(run).block).visited = state.tick;
            Err(state.cursor)
        }
        cursor => Err(cursor),
    }
}

#[inline(always)]
fn follow_root(machine: &Machine, state: &mut State, board: &mut impl Board, mut jump: Jump) -> Attempt {
    let plan = &machine.plan;
    loop {
        if let Err(request) = (Evaluator { plan, state, board }).follow_guards(&mut jump) {
            state.cursor = Cursor::Guards(0, jump);
            return Ok(request);
        }
        if state.steady.holds(jump, state.clock) {
            return Ok(update(state, state.steady.first));
        }
        let Some(onward) = pass_idle_on(machine, state, board, jump) else { break };
        jump = onward;
    }
    if jump == Jump::to_block(0) {
        return Err(Cursor::Visit(0));
    }
    state.block(0).visited = state.tick;
    Err(Cursor::Guards(0, jump))
}

/// Where the guards go on, if they have led to an On above the running branch that had no event the last time and has
/// none now. Entering it would leave it as it is. An observer is told of each entry, so it gets the traversal.
#[inline(always)]
fn pass_idle_on(machine: &Machine, state: &State, board: &mut impl Board, jump: Jump) -> Option<Jump> {
    let id = jump.block().filter(|&id| Some(id) < state.steady.branch.block())?;
    let waiting = machine.plan.ruled(id)?.settings.last().filter(|last| last.attribute.holds == Holds::Event)?;
    let Code::Leaf(Leaf::Read(count)) = &waiting.code else { return None };
    let had_none = state.blocks[id as usize].phase == Phase::Failed && state.cells[waiting.cell] == 0.0;
    let is_idle = had_none && state.blocks[id as usize].link == NONE && !machine.has_observer();
    (is_idle && board.read_at(count) == Some(0.0)).then(|| machine.plan.block(id).on_failure)
}

#[inline(always)]
fn update(state: &mut State, link: Link) -> Request {
    reply_with_update(state, link, identity)
}

/// With `reply` called apart for each kind of request, a bridge's reply is a constant or close to one.
#[inline(always)]
fn reply_with_update<T>(state: &mut State, link: Link, reply: impl Fn(Request) -> T) -> T {
    if link == Link::USUAL {
        state.cursor = Cursor::Acting(0);
        return reply(Request::Update { run: 0, last: true });
    }
    rarely();
    keep_as_branch();
    let Some((run, last)) = link.get() else {
        state.cursor = Cursor::Idle;
        return reply(Request::Done(Status::Running));
    };
    state.cursor = Cursor::Acting(run);
    reply(Request::Update { run, last })
}

/// Finds out whether the next tick can be steady. This one is over, or will be if its last action keeps running.
#[inline(always)]
pub fn prepare(plan: &Plan, state: &mut State) {
    let top = if let Work::Guards(_) = plan.block(0).work { state.block(0).link } else { 0 };
    let mut next = SteadyTick { branch: Jump::to_block(top), ..SteadyTick::NONE };
    // Only the traversal stamps the root, which is how an explanation knows that a Commit no longer holds it.
    if plan.has_shortcuts
        && add_branch::<false>(plan, state, top, &mut next).is_some()
        && state.held_child(plan, 0).is_none()
    {
        state.steady = next;
    }
}

/// Until when ticks that only act would do nothing but update the same runs, which are then linked.
#[inline(always)]
pub fn quiet_until(plan: &Plan, state: &mut State) -> Option<f64> {
    if !state.steady.is_known() {
        let mut next = SteadyTick::NONE;
        plan.has_shortcuts.then(|| add_branch::<true>(plan, state, 0, &mut next))??;
        state.steady = next;
    }
    Some(state.steady.due)
}

#[inline(always)]
pub fn next_run(state: &State, after: Option<RunId>) -> Option<RunId> {
    after.map_or(state.steady.first, |run| state.runs.get(run).next_in_tick).get().map(|(run, _)| run)
}

/// Leaves the state as if the linked runs before this one had been updated, and this one were being.
pub fn skip_to(state: &mut State, run: RunId) {
    let mut at = None;
    while let Some(next) = next_run(state, at).filter(|_| at != Some(run)) {
        state.block(state.runs.get(next).block).visited = state.tick;
        (state.cursor, at) = (Cursor::Acting(next), Some(next));
    }
}

/// Puts the runs at and below a block in front of those that `next` has, and brings its `due` forward.
/// Gives `None` if one of those nodes has to be ticked. `HOLDS` is for ticks that only act.
fn add_branch<const HOLDS: bool>(
    plan: &Plan,
    state: &mut State,
    mut block: BlockId,
    next: &mut SteadyTick,
) -> Option<()> {
    loop {
        let link = state.blocks.get(block as usize).filter(|state| state.phase == Phase::Running)?.link;
        let ruled = match &plan.block(block).work {
            work if HOLDS && (work.reconsiders() || matches!(work, Work::Rule(ruled) if ruled.rule.commits())) => {
                block = link;
                continue;
            }
            Work::Guards(_) => return None,
            Work::Action(_) if !plan.block(block).live.is_empty() => return None,
            Work::Action(_) => {
                state.runs.set_next_in_tick(link, next.first);
                next.first = Link::new(link, next.first)?;
                return Some(());
            }
            Work::Rule(ruled) => ruled,
        };
        let has_no_path = ruled.concurrent || !state.is_running(link);
        if has_no_path || !(ruled.stays && ruled.passes_running) {
            let deadline = ruled.rule.unchanged_until(&state.view(plan, block, ruled))?;
            next.due = next.due.min(Time::reaching(deadline));
        }
        if has_no_path {
            for &child in ruled.children.iter().rev() {
                if state.is_running(child) {
                    add_branch::<HOLDS>(plan, state, child, next)?;
                }
            }
            return Some(());
        }
        block = link;
    }
}

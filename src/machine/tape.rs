//! The root's guards, which begin every tick.
//!
//! A large tree's cells are spread over more memory than a thousand agents can keep in the cache. So the values that
//! these tests read are noted in a row instead, on a tape that follows the cells and begins with how much of it is in use.

use super::agent::State;
use super::code::{Leaf, Site};
use super::guards::{Jump, Operand, Reader, Test};
use super::plan::Plan;
use super::quick;
use super::request::Board;
use super::sensing::Timers;

/// How far the root's guards have got.
#[derive(Clone, Copy)]
pub struct Begun {
    pub(super) jump: Jump,
    /// How much of the tape is in use, with its first cell.
    used: usize,
}

struct Tape<'a, B> {
    board: &'a mut B,
    timers: Timers<'a>,
    cells: &'a mut [f64],
    used: usize,
}

impl<B: Board> Reader for Tape<'_, B> {
    #[inline(always)]
    fn read(&mut self, site: &Site) -> Option<f64> {
        self.board.read_at(site)
    }

    #[inline(always)]
    fn keep<const N: usize>(&mut self, _: [&Site; N], values: [f64; N]) -> Option<()> {
        *self.cells.get_mut(self.used..)?.first_chunk_mut()? = values;
        self.used += N;
        Some(())
    }

    #[inline(always)]
    fn is_due(&self, timer: u32) -> bool {
        self.timers.is_due(timer)
    }
}

/// Begins the tape, with the tests that need only what was handed over.
#[inline(always)]
pub(super) fn begin(plan: &Plan, state: &mut State, board: &impl Board) -> Begun {
    let mut used = 1;
    let Some(tape @ [_, ..]) = state.cells.get_mut(plan.tape..) else { return Begun { jump: plan.entry, used } };
    let jump = quick::follow(&plan.quick, plan.entry, tape, &mut used, board);
    tape[0] = f64::from_bits(used as u64);
    Begun { jump, used }
}

/// Goes on until the jumps leave the group, or a test has to stop for the host.
#[inline(always)]
pub(super) fn finish(plan: &Plan, state: &mut State, Begun { mut jump, used }: Begun, board: &mut impl Board) -> Jump {
    if jump.index() >= plan.tests.len() {
        return jump;
    }
    let (before, cells) = state.cells.split_at_mut(plan.tape);
    let mut tape =
        Tape { board, timers: Timers { cells: before, tick: &state.tick, clock: &state.clock }, cells, used };
    while let Some(test) = plan.tests.get(jump.index()) {
        let taken = test.take_plainly(&mut tape).or_else(|| {
            let (next, used) = evaluate(test, tape.timers, tape.cells, tape.used, tape.board)?;
            tape.used = used;
            Some(next)
        });
        let Some(next) = taken else { break };
        jump = quick::follow(&plan.quick, next, tape.cells, &mut tape.used, tape.board);
    }
    tape.cells[0] = f64::from_bits(tape.used as u64);
    jump
}

#[inline(never)]
fn evaluate(
    test: &Test,
    timers: Timers,
    tape: &mut [f64],
    mut used: usize,
    board: &mut impl Board,
) -> Option<(Jump, usize)> {
    let Operand::Any(code) = &test.operand else { return None };
    let mut read = |leaf| {
        let value = match leaf {
            Leaf::Sensed(_, timer) if timers.is_due(timer) => return None,
            Leaf::Read(site) | Leaf::Sensed(site, _) => board.read_at(&site)?,
            Leaf::Time { .. } => *timers.clock,
            Leaf::Random { .. } => return None,
        };
        *tape.get_mut(used)? = value;
        used += 1;
        Some(value)
    };
    let value = code.evaluate(&mut |leaf| read(leaf).ok_or(())).ok()?;
    Some((test.fork.next(value), used))
}

/// Puts the values of the tape into their cells.
pub(super) fn unroll(plan: &Plan, state: &mut State) {
    let (cells, tape) = state.cells.split_at_mut(plan.tape);
    let mut values = tape.get(1..tape[0].to_bits() as usize).unwrap_or_default().iter();
    let mut read = |leaf: Leaf| values.next().copied().inspect(|&value| cells[leaf.cell()] = value).ok_or(());
    let mut jump = plan.entry;
    while let Some(test) = plan.tests.get(jump.index()) {
        let next = if let Operand::Sensor(..) = test.operand { Ok(test.fork.inside) } else { test.take(&mut read) };
        let Ok(next) = next else { return };
        jump = next;
    }
}

/// How many cells a tape needs. A test only ever jumps to one that was compiled before it.
pub(super) fn length(tests: &[Test], entry: Jump) -> usize {
    let mut longest: Vec<usize> = Vec::with_capacity(tests.len());
    for test in tests {
        let onward = [test.fork.inside, test.fork.outside].map(|jump| longest.get(jump.index()).copied().unwrap_or(0));
        longest.push(test.values() + onward[0].max(onward[1]));
    }
    longest.get(entry.index()).unwrap_or(&0) + 1
}

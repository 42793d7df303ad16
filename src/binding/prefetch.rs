//! Has the processor fetch the next agent's memory while this one is ticked. It pays once a crowd has left the cache.
//!
//! It rests on guesses: that agents are ticked in the order they were spawned, and that a table's values were allocated
//! just after it. Nothing is read from these addresses, so a wrong guess only wastes the hint.

use crate::machine::Agent;

const LINE_BYTES: usize = 64;

/// A blackboard is fetched in pieces of so many lines, which takes fewer instructions than a loop over its lines.
const PIECE_LINES: usize = 8;

/// The lines of a small table with its values, or of the cells that most ticks use.
const FEW_LINES: usize = 4;

#[inline(always)]
fn lines(first: usize, count: usize) {
    for _address in (0..count).map(|line| first.wrapping_add(line * LINE_BYTES)) {
        // SAFETY: it reads nothing, so any address will do, and every x86-64 has it.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address as *const i8);
        }
    }
}

/// Where an agent's Lua tables lay when it was spawned.
#[derive(Clone, Copy, Default)]
pub struct Addresses {
    owner: usize,
    /// The agent's own table follows it.
    blackboard: usize,
    /// How many more pieces than one it has.
    more_pieces: usize,
}

impl Addresses {
    pub fn new(owner: usize, blackboard: usize, variables: usize) -> Self {
        /// Of more, a tick reads too few.
        const MOST_VARIABLES: usize = 64;
        /// About what a variable takes, and what the table itself and the agent's own take.
        const VARIABLE_BYTES: usize = 24;
        const OTHER_BYTES: usize = 256;

        let fetched = if variables <= MOST_VARIABLES { variables.next_power_of_two() } else { 0 };
        let more_pieces = (OTHER_BYTES + VARIABLE_BYTES * fetched).div_ceil(PIECE_LINES * LINE_BYTES) - 1;
        Self { owner, blackboard, more_pieces }
    }

    #[inline(always)]
    pub fn fetch(&self) {
        lines(self.owner, FEW_LINES);
        lines(self.blackboard, PIECE_LINES);
        for piece in 1..self.more_pieces + 1 {
            lines(self.blackboard.wrapping_add(piece * PIECE_LINES * LINE_BYTES), PIECE_LINES);
        }
    }
}

/// Whether an agent's state is so large that the next one's does not arrive by itself.
#[inline(always)]
pub fn is_large(agent: &Agent) -> bool {
    size_of_val(&*agent.state.cells) >= 2 * LINE_BYTES
}

/// The cells of the first guards come first.
#[inline(always)]
pub fn state(agent: &Agent) {
    let [cells, blocks, runs] = agent.state.addresses();
    lines(cells, FEW_LINES);
    lines(blocks, 2);
    lines(runs, 1);
}

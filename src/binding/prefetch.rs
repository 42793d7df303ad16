//! Has the processor fetch the next agent's memory while this one is ticked. It pays once a crowd has left the cache.
//!
//! It rests on guesses: that agents are ticked in the order they were spawned, and that Lua's allocator puts each thing
//! just after the last. Nothing is read from these addresses, so a wrong guess only wastes the hint.

use crate::machine::{Agent, RunId};

const LINE_BYTES: usize = 64;

/// A blackboard is fetched in pieces of so many lines, which takes fewer instructions than a loop over its lines.
const PIECE_LINES: usize = 10;

/// The lines of a table with eight fields.
const FEW_LINES: usize = 5;

/// The lines of a run's `self`, or of an agent's part in a crowd.
const SMALL_LINES: usize = 3;

/// What is worth fetching, by what runs the game's Lua.
#[derive(Clone, Copy)]
pub struct Host {
    /// The lines of an agent's table that a tick reads.
    agent_lines: usize,
    /// Up to so many agents, fetching the next one's state and runs costs more than it saves.
    pub few_agents: usize,
}

impl Host {
    pub const INTERPRETER: Self = Self { agent_lines: FEW_LINES, few_agents: 0 };
    /// LuaJIT's slots are small and lie in the table itself, and its bridge fetches an agent's state as its action changes.
    pub const JIT: Self = Self { agent_lines: 3, few_agents: 2000 };
}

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

/// Where an agent's Lua tables lie.
#[derive(Clone, Copy, Default)]
pub struct Addresses {
    /// The agent's own, its owner and its blackboard.
    tables: [usize; 3],
    /// How many pieces the blackboard has after its first few lines.
    pieces: usize,
    /// Its part in a crowd, if it thinks in one.
    pub member: usize,
    /// The `self` of its latest run with an even number, and with an odd one.
    runs: [usize; 2],
}

impl Addresses {
    pub fn new(tables: [usize; 3], variables: usize) -> Self {
        /// Of more, a tick reads too few.
        const MOST_VARIABLES: usize = 64;
        /// About what a variable takes, and what the table itself takes.
        const VARIABLE_BYTES: usize = 24;
        const OTHER_BYTES: usize = 64;

        let fetched = if variables <= MOST_VARIABLES { variables.next_power_of_two() } else { 0 };
        let lines = (OTHER_BYTES + VARIABLE_BYTES * fetched).div_ceil(LINE_BYTES);
        let pieces = lines.saturating_sub(FEW_LINES).div_ceil(PIECE_LINES);
        // Until the others are noted, they point at what is fetched anyway.
        Self { tables, pieces, member: tables[0], runs: [tables[0]; 2] }
    }

    /// Also fetches the memory that the next two runs will have, whichever agents start them.
    #[inline(always)]
    pub fn note_run(&mut self, run: RunId, address: usize) {
        self.runs[run as usize % 2] = address;
        lines(address.wrapping_add(SMALL_LINES * LINE_BYTES), 2 * SMALL_LINES);
    }

    #[inline(always)]
    pub fn fetch_tables(&self, host: Host) {
        lines(self.tables[0], host.agent_lines);
        lines(self.tables[1], FEW_LINES);
        lines(self.tables[2], FEW_LINES);
    }

    #[inline(always)]
    pub fn has_large_blackboard(&self) -> bool {
        self.pieces != 0
    }

    #[inline(always)]
    pub fn fetch_rest_of_blackboard(&self) {
        for piece in 0..self.pieces {
            lines(self.tables[2].wrapping_add((FEW_LINES + piece * PIECE_LINES) * LINE_BYTES), PIECE_LINES);
        }
    }

    #[inline(always)]
    pub fn fetch_member(&self) {
        lines(self.member, SMALL_LINES);
    }

    /// Finding a run's Exit reads its `self`, which nothing else may have touched since it began.
    #[inline(always)]
    pub fn fetch_runs(&self) {
        self.runs.iter().for_each(|&run| lines(run.wrapping_add(LINE_BYTES / 2), SMALL_LINES));
    }
}

#[inline(always)]
pub fn whole<T>(value: *const T) {
    lines(value as usize, size_of::<T>().div_ceil(LINE_BYTES));
}

#[inline(always)]
pub fn first_cells(agent: &Agent) {
    lines(agent.state.cells.as_ptr() as usize, 1);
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
    lines(cells, 4);
    lines(blocks, 4);
    lines(runs, 2);
}

//! Has the processor fetch the next agent's memory while this one is ticked. It pays once a crowd has left the cache.
//!
//! It rests on guesses: that agents are ticked in the order they were spawned, and that a table's values were allocated
//! just after it. Nothing is read from these addresses, so a wrong guess only wastes the hint.

use std::ops::{Range, RangeInclusive};

const LINE_BYTES: usize = 64;

#[inline(always)]
pub fn bytes(addresses: Range<usize>) {
    for _address in addresses.step_by(LINE_BYTES) {
        // SAFETY: it reads nothing, so any address will do, and every x86-64 has it.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address as *const i8);
        }
    }
}

/// Where the blackboards lie, by slot.
#[derive(Default)]
pub struct Blackboards(Vec<Range<usize>>);

impl Blackboards {
    pub fn note(&mut self, index: usize, table: usize, variables: usize) {
        /// Fewer arrive in time by themselves. Of more, a tick reads too few.
        const VARIABLES: RangeInclusive<usize> = 9..=64;
        /// About what a variable takes, and what the table itself and the agent's own take.
        const VARIABLE_BYTES: usize = 24;
        const OTHER_BYTES: usize = 256;

        if VARIABLES.contains(&variables) {
            self.0.resize(self.0.len().max(index + 1), 0..0);
            self.0[index] = table..table + OTHER_BYTES + VARIABLE_BYTES * variables.next_power_of_two();
        } else if let Some(earlier) = self.0.get_mut(index) {
            *earlier = 0..0;
        }
    }

    #[inline(always)]
    pub fn fetch_after(&self, index: usize) {
        if let Some(addresses) = self.0.get(index + 1) {
            bytes(addresses.clone());
        }
    }
}

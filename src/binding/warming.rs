//! Has the processor fetch the next agent's blackboard while this one is ticked. An interpreter would otherwise wait
//! for it a variable at a time, for a tenth of a large tree's tick. Compiled code gains nothing from it.
//!
//! It rests on two guesses: that agents are ticked in the order of their slots, and that a table's values were
//! allocated just after it. Nothing is read from these addresses, so a wrong guess only wastes the hint.

use super::world::{Handle, index_of};
use std::ops::{Range, RangeInclusive};

/// Fewer variables arrive in time by themselves. Of more, a tick reads too few.
const VARIABLES: RangeInclusive<usize> = 9..=64;

/// About what a variable takes, and what the table itself and the agent's own take.
const VARIABLE_BYTES: usize = 24;
const OTHER_BYTES: usize = 256;

const CACHE_LINE: usize = 64;

/// By slot, up to the last that has a blackboard worth fetching.
#[derive(Default)]
pub struct Warming(Vec<Range<usize>>);

impl Warming {
    pub fn note(&mut self, handle: Handle, table: usize, variables: usize) {
        let index = index_of(handle);
        if VARIABLES.contains(&variables) {
            self.0.resize(self.0.len().max(index + 1), 0..0);
            self.0[index] = table..table + OTHER_BYTES + VARIABLE_BYTES * variables.next_power_of_two();
        } else if let Some(earlier) = self.0.get_mut(index) {
            *earlier = 0..0;
        }
    }

    #[inline(always)]
    pub fn fetch_after(&self, handle: Handle) {
        let Some(&Range { mut start, end }) = self.0.get(index_of(handle) + 1) else { return };
        while start < end {
            prefetch(start);
            prefetch(start + CACHE_LINE);
            start += 2 * CACHE_LINE;
        }
    }
}

#[inline(always)]
fn prefetch(_address: usize) {
    // SAFETY: a prefetch never faults, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address as *const i8);
    }
    // SAFETY: likewise.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}

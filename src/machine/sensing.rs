//! When a sensor is called. Each has two cells: the tick of its last call, and the time from which it is due again.

use crate::tree::rule::Time;

pub const CELLS: usize = 2;

/// What tells whether a sensor is due.
#[derive(Clone, Copy)]
pub struct Timers<'a> {
    pub cells: &'a [f64],
    pub tick: &'a u32,
    pub clock: &'a f64,
}

impl Timers<'_> {
    #[inline(always)]
    pub fn is_due(self, timer: u32) -> bool {
        let Some(&[called, due]) = self.cells.get(timer as usize..).and_then(<[f64]>::first_chunk) else { return true };
        Time(*self.clock).has_reached(due) && called != f64::from(*self.tick)
    }
}

pub fn note_call(timer: &mut [f64], tick: u32, due_again: f64) {
    (timer[0], timer[1]) = (f64::from(tick), due_again);
}

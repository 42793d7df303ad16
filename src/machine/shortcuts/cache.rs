//! What an agent keeps for its shortcuts. It is never saved, and may be forgotten between any two requests.

use crate::machine::request::RunId;
use crate::plan::NONE;
use crate::plan::jump::Jump;

/// What the next tick comes to, if nothing changes. See [`steady`](super::steady).
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SteadyTick {
    /// The earliest time at which a running node has something to do.
    pub(super) deadline: f64,
    /// Where the root's guards have to lead. `Jump::FAILURE` if the next tick needs the traversal.
    pub(super) branch: Jump,
    pub(super) first: Link,
}

impl SteadyTick {
    pub const NONE: Self = Self { deadline: f64::INFINITY, branch: Jump::FAILURE, first: Link::END };

    #[inline(always)]
    pub fn is_known(&self) -> bool {
        self.branch != Jump::FAILURE
    }
}

/// The next run to update in a steady tick, and in the lowest bit whether it is the last. With that bit here, a tick of
/// one action does not have to fetch its run from memory.
#[derive(Clone, Copy, PartialEq)]
pub struct Link(u32);

impl Link {
    pub const END: Self = Self(NONE);
    /// To run 0, as the last.
    pub(super) const USUAL: Self = Self(1);

    /// The link to a run, whose own link is `next`.
    #[inline(always)]
    pub(super) fn new(run: RunId, next: Link) -> Self {
        Self(run << 1 | u32::from(next == Self::END))
    }

    #[inline(always)]
    pub(super) fn get(self) -> Option<(RunId, bool)> {
        (self != Self::END).then_some((self.0 >> 1, self.0 & 1 != 0))
    }
}

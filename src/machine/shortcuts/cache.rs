//! What an agent keeps for its shortcuts. It is never saved, and may be forgotten between any two requests.

use crate::machine::request::RunId;
use crate::plan::flat::Bools;
use crate::plan::jump::Jump;

/// What the next tick comes to, if nothing changes. See [`steady`](super::steady).
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SteadyTick {
    /// The earliest clock at which a running node has something to do.
    pub(super) due: f64,
    /// Where the root's guards have to lead. `Jump::FAILURE` if the next tick needs the traversal.
    pub(super) branch: Jump,
    pub(super) first: Link,
    /// The preloaded bools that the cells of the root's first tests hold, or `NO_BOOLS` if that is not known.
    /// They are known only while `branch` is, and never for a plan that `needs_dt`.
    pub(super) bools: Bools,
}

/// There are never so many bools.
pub(super) const NO_BOOLS: Bools = Bools::MAX;

impl SteadyTick {
    pub const NONE: Self = Self { due: f64::INFINITY, branch: Jump::FAILURE, first: Link::END, bools: NO_BOOLS };

    #[inline(always)]
    pub fn is_known(&self) -> bool {
        self.branch != Jump::FAILURE
    }

    #[inline(always)]
    pub fn is_usual(&self) -> bool {
        self.first == Link::USUAL
    }

    #[inline(always)]
    pub(super) fn is_due(&self, clock: f64) -> bool {
        clock >= self.due
    }

    /// Whether the tick is as the last, now that the root's guards have led somewhere.
    #[inline(always)]
    pub(super) fn holds(&self, jump: Jump, clock: f64) -> bool {
        jump == self.branch && !self.is_due(clock)
    }
}

/// The next run to update in a steady tick, and in the lowest bit whether it is the last. With that bit here, a tick of
/// one action does not have to fetch its run from memory.
#[derive(Clone, Copy, PartialEq)]
pub struct Link(u16);

impl Link {
    pub const END: Self = Self(u16::MAX);
    /// To run 0, as the last.
    pub(super) const USUAL: Self = Self(1);

    /// The link to a run, whose own link is `next`. There is none for an agent's 32,768th run and later.
    #[inline(always)]
    pub(super) fn new(run: RunId, next: Link) -> Option<Self> {
        (run < RunId::from(Self::END.0 >> 1)).then_some(Self((run as u16) << 1 | u16::from(next == Self::END)))
    }

    #[inline(always)]
    pub(super) fn get(self) -> Option<(RunId, bool)> {
        (self != Self::END).then_some((RunId::from(self.0 >> 1), self.0 & 1 != 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_its_run_back_or_is_not_made() {
        for (next, is_last) in [(Link::END, true), (Link::USUAL, false)] {
            for run in [0, 1, 32_766] {
                assert_eq!(Link::new(run, next).and_then(Link::get), Some((run, is_last)));
            }
            assert!([32_767, 32_768, 65_536].into_iter().all(|run| Link::new(run, next).is_none()));
        }
    }
}

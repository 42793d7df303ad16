//! How one part of a plan points at another.

/// A block's index in the plan, and that of its state in an agent. Blocks are in file order.
pub type BlockId = u32;

/// Stands for "none" where an `Option` would double a field's size.
pub const NONE: u32 = u32::MAX;

/// Where a group of guards goes next: to another test, into a block, or to the group's failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump(u32);

impl Jump {
    const BLOCK: u32 = 1 << 31;
    pub const FAILURE: Jump = Jump(u32::MAX);

    #[inline]
    pub fn to_test(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn to_block(block: BlockId) -> Self {
        Self(Self::BLOCK | block)
    }

    /// The index of its test. That of any other jump is past the end of every list of tests.
    #[inline(always)]
    pub fn test(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub fn block(self) -> Option<BlockId> {
        (self.0 >= Self::BLOCK && self != Self::FAILURE).then_some(self.0 - Self::BLOCK)
    }
}

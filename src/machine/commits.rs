//! How a Commit holds the nodes above it. That is decided before the traversal, which then only looks it up.

use super::state::State;
use crate::plan::{BlockId, NONE, Plan};

impl State {
    /// Holds, for this tick, every block above a Commit at the child that leads to it.
    pub(super) fn hold_above(&mut self, plan: &Plan, commit: BlockId) {
        let (mut child, tick) = (commit, f64::from(self.tick));
        while let Some(parent) = plan.blocks.get(plan.block(child).parent as usize) {
            if parent.hold != NONE {
                self.cells[parent.hold as usize..][..2].copy_from_slice(&[tick, f64::from(child)]);
            }
            child = plan.block(child).parent;
        }
    }

    /// The child at which a Commit held a block when a tick that decides last came to it, if one did.
    /// The block then evaluated nothing, unless that child failed.
    #[inline(always)]
    pub(crate) fn held_child(&self, plan: &Plan, block: BlockId) -> Option<BlockId> {
        let &[tick, child, ..] = self.cells.get(plan.block(block).hold as usize..)? else { return None };
        let visited = self.blocks[block as usize].visited;
        (tick == f64::from(visited) && visited != 0).then_some(child as BlockId)
    }
}

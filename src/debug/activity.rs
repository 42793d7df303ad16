//! What an agent's last tick entered, and what runs.

use crate::machine::Agent;
use crate::machine::state::{BlockState, Phase};
use crate::plan::Work;
use crate::tree::NodeId;

impl Agent {
    /// Whether the last tick entered a node. A branch that failed at once was only tried, and does not count.
    pub fn has_entered(&self, node: NodeId) -> bool {
        let children = &self.plan().tree.node(node).children;
        let Some(block) = self.plan().own_block(node) else {
            return children.iter().any(|&child| self.has_entered(child));
        };
        let state = self.state.blocks[block as usize];
        state.entered == self.state.tick && state.entered != 0 && (children.is_empty() || state.phase != Phase::Failed)
    }

    /// Fills `activity` from this agent, in the memory that it has.
    pub fn tell_activity(&self, Activity { doings, started }: &mut Activity) {
        doings.clear();
        started.clear();
        let (tick, mut has_running_leaf) = (self.state.tick, false);
        let is_recent = |state: &BlockState| state.phase.is_running() || (state.visited == tick && tick != 0);
        for (state, block) in self.state.blocks.iter().zip(&self.plan().blocks).filter(|(state, _)| is_recent(state)) {
            let is_action = matches!(block.work, Work::Action(_));
            let is_running_leaf =
                state.phase.is_running() && (is_action || self.plan().tree.node(block.node).children.is_empty());
            if is_running_leaf && !std::mem::replace(&mut has_running_leaf, true) {
                doings.clear();
            }
            if is_running_leaf || (is_action && !has_running_leaf) {
                doings.push(block.node);
            }
            if is_action && state.entered == tick && tick != 0 {
                started.push(block.node);
            }
        }
    }
}

/// Both in file order.
#[derive(Default)]
pub struct Activity {
    /// The leaves that run or, if none does, the actions that the last tick called.
    pub doings: Vec<NodeId>,
    /// The actions that the last tick entered.
    pub started: Vec<NodeId>,
}

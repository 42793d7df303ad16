//! Which Commit held which nodes in the last decision.

use super::evaluation::{Evaluation, OtherTexts};
use crate::machine::Agent;
use crate::plan::{BlockId, NONE, Plan};
use crate::tree::NodeId;
use std::ops::RangeInclusive;

/// A node and all below it.
pub(super) fn branch(plan: &Plan, node: NodeId) -> RangeInclusive<NodeId> {
    let lasts = std::iter::successors(Some(node), |&node| plan.tree.node(node).children.last().copied());
    node..=lasts.last().unwrap_or(node)
}

impl Agent {
    /// The child at which a Commit held a block, which then tested nothing before it.
    pub(super) fn held_at(&self, block: BlockId) -> Option<BlockId> {
        self.state.held_child(self.plan(), block)
    }

    /// Whether the last decision evaluated a Commit's `unless`, as its child was running then. A tick that only acts
    /// evaluates none, though it may enter the child.
    pub(super) fn has_asked_unless(&self, commit: BlockId) -> bool {
        let (plan, child) = (self.plan(), self.state.blocks[commit as usize + 1]);
        let mut above = std::iter::successors(Some(commit), |&it| Some(plan.block(it).parent).filter(|&it| it != NONE));
        let decider = above.find(|&block| plan.block(block).work.reconsiders()).unwrap_or(commit);
        let decided = self.state.blocks[decider as usize].visited;
        let asked = self.state.cells[plan.first_asked_cell as usize + plan.commits.partition_point(|&it| it < commit)];
        f64::from(child.entered) < asked && (child.phase.is_running() || child.visited >= decided)
    }

    /// A Commit's `unless`, as it was last evaluated. `None` for any other node.
    pub(super) fn unless(&self, node: NodeId, texts: OtherTexts) -> Option<Evaluation> {
        let plan = self.plan();
        let ruled = plan.ruled(plan.own_block(node)?).filter(|ruled| ruled.rule.commits())?;
        Some(self.evaluation(plan.tree.node(node).attributes[0].as_ref()?, &ruled.settings[0].code, texts))
    }

    /// The Commits below a block that held it.
    pub(super) fn holders(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let (plan, held) = (self.plan(), self.held_at(block));
        let nodes = held.map(|child| branch(plan, plan.block(child).node));
        let visited = move |block: BlockId| self.state.blocks[block as usize].visited;
        plan.commits.iter().copied().filter(move |&commit| {
            nodes.as_ref().is_some_and(|nodes| nodes.contains(&plan.block(commit).node))
                && visited(commit) >= visited(block)
                && self.has_asked_unless(commit)
                && plan.ruled(commit).is_some_and(|ruled| self.last_value(&ruled.settings[0].code) == 0.0)
        })
    }

    /// What a designer would call the work of a Commit: its label, or else the leaf that it is at, or was at last.
    pub(super) fn commitment_name(&self, commit: BlockId) -> String {
        let (plan, node) = (self.plan(), self.plan().block(commit).node);
        let recency = |&leaf: &NodeId| {
            let state = self.state.blocks[plan.block_of[leaf as usize] as usize];
            (state.phase.is_running(), plan.behavior(leaf).is_some() && state.phase.is_running(), state.visited)
        };
        let leaves = branch(plan, node).filter(|&below| plan.tree.node(below).children.is_empty());
        let named = leaves.max_by_key(recency).filter(|_| plan.tree.node(node).label.is_none());
        super::names::name(plan, named.unwrap_or(node))
    }
}

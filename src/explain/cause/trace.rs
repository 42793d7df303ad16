//! What one tick did with each node. A report also has nodes that earlier ticks left behind, and this does not.

use crate::explain::evaluation::OtherTexts;
use crate::explain::report::{NodeReport, Report};
use crate::machine::Agent;
use crate::machine::state::BlockState;
use crate::tree::{Kind, NodeId, Status};

pub struct Trace<'a> {
    pub agent: &'a Agent,
    pub texts: OtherTexts<'a>,
    pub report: Report,
    /// By block.
    reached: Vec<bool>,
    /// By block: whether it stands for this tick as the last decision left it, since this tick only acted.
    standing: Vec<bool>,
}

impl<'a> Trace<'a> {
    pub fn of(agent: &'a Agent, texts: OtherTexts<'a>) -> Self {
        let blocks = &agent.state.blocks;
        let is_stamped = |state: &BlockState| state.phase.is_running() || state.visited == agent.ticks();
        let mut reached: Vec<_> = blocks.iter().map(is_stamped).collect();
        // A shortcut may stamp an action and not the blocks above it.
        for (id, block) in agent.plan().blocks.iter().enumerate().skip(1).rev() {
            reached[block.parent as usize] |= reached[id];
        }
        let (report, mut standing) = (agent.report(texts), vec![false; blocks.len()]);
        for (id, block) in agent.plan().blocks.iter().enumerate().skip(1) {
            let parent = block.parent as usize;
            let decides = agent.plan().ruled(block.parent).is_none_or(|ruled| ruled.rule.reconsiders());
            standing[id] = !reached[id]
                && (standing[parent] || (decides && blocks[parent].phase.is_running()))
                && blocks[id].visited == blocks[parent].visited
                && report.find(block.node).is_some_and(|entry| entry.status.is_some());
            reached[id] |= standing[id];
        }
        Self { agent, texts, report, reached, standing }
    }

    fn state(&self, node: NodeId) -> BlockState {
        self.agent.state.blocks[self.agent.plan().block_of[node as usize] as usize]
    }

    /// `None` unless the tick reached the node.
    pub fn entry(&self, node: NodeId) -> Option<&NodeReport> {
        let is_reached = self.reached[self.agent.plan().block_of[node as usize] as usize];
        self.report.find(node).filter(|entry| is_reached && entry.status.is_some())
    }

    pub fn status(&self, node: NodeId) -> Option<Status> {
        self.entry(node)?.status
    }

    /// What the node itself gave. One that was interrupted later in the tick had been running.
    pub fn own_status(&self, node: NodeId) -> Option<Status> {
        self.status(node).map(|status| if status == Status::Interrupted { Status::Running } else { status })
    }

    /// The result of the node's own expression, if the tick asked it.
    pub fn holds(&self, node: NodeId) -> Option<bool> {
        Some(self.entry(node)?.condition.as_ref()?.holds())
    }

    pub fn is_interrupted(&self, node: NodeId) -> bool {
        self.status(node) == Some(Status::Interrupted)
    }

    pub fn has_ended(&self, node: NodeId) -> bool {
        matches!(self.status(node), Some(Status::Success | Status::Failure))
    }

    /// Whether the tick entered the node afresh. A Priority or a Condition counts as its whole group does.
    pub fn is_entered(&self, node: NodeId) -> bool {
        let (state, is_standing) =
            (self.state(node), self.standing[self.agent.plan().block_of[node as usize] as usize]);
        state.entered == if is_standing { state.visited } else { self.agent.ticks() }
    }

    /// For a leaf.
    pub fn is_running(&self, leaf: NodeId) -> bool {
        self.state(leaf).phase.is_running()
    }

    /// Whether the tick started an action, or another leaf that then ran.
    pub fn has_started(&self, leaf: NodeId) -> bool {
        self.is_entered(leaf) && (self.is_running(leaf) || self.agent.plan().behavior(leaf).is_some())
    }

    pub fn is_kind(&self, node: NodeId, kind: &Kind) -> bool {
        std::ptr::eq(self.agent.plan().tree.node(node).kind, kind)
    }

    pub fn children(&self, node: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + Clone {
        self.agent.plan().tree.node(node).children.iter().copied()
    }

    /// Where the end of a node that had been running began: the lowest node that had been running too, and has ended.
    pub fn origin_of_end(&self, node: NodeId) -> NodeId {
        let plan = self.agent.plan();
        let is_origin = |&below: &NodeId| {
            let is_guard = plan.own_block(below).is_none();
            self.has_ended(below) && !self.is_entered(below) && (!is_guard || self.origin_below(below).is_some())
        };
        self.children(node).rev().find(is_origin).map_or(node, |child| self.origin_of_end(child))
    }

    /// A block at or below a Priority or Condition that had been running and has ended.
    fn origin_below(&self, guard: NodeId) -> Option<NodeId> {
        let ended = self.children(guard).filter(|&child| self.has_ended(child) && !self.is_entered(child));
        let mut blocks = ended.map(|it| self.agent.plan().own_block(it).map(|_| it).or_else(|| self.origin_below(it)));
        blocks.find_map(|block| block)
    }
}

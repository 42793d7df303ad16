//! What an agent's last tick entered, and what runs.

use crate::machine::state::{BlockState, Phase};
use crate::machine::{Agent, State};
use crate::plan::{Block, Plan, Work};
use crate::tree::NodeId;

/// An action that ends in one tick and starts in the next was last entered this many ticks ago.
pub const RESTART_TICKS: u32 = 2;

/// What an agent is doing after one tick. The lists are in file order.
#[derive(Clone, Default)]
pub struct Activity {
    /// The leaves that run or, if none does, those that did their last work in that tick.
    pub leaves: Vec<NodeId>,
    /// The actions that were entered in the latest tick that entered any, and that tick.
    started: Vec<NodeId>,
    started_in: u32,
}

impl Activity {
    /// Becomes the agent's, in the memory that it has, and gives whether the agent has changed its mind since `earlier`.
    /// Actions that restart on every tick count once, or they would push all else out of the history.
    pub fn update(&mut self, agent: &Agent, earlier: &Activity) -> bool {
        let blocks = || agent.state.blocks.iter().zip(&agent.plan().blocks);
        let is_leaf = |block: &Block| agent.plan().tree.node(block.node).children.is_empty();
        self.leaves.clear();
        self.leaves
            .extend(blocks().filter(|(it, block)| it.phase.is_running() && is_leaf(block)).map(|(_, it)| it.node));
        if self.leaves.is_empty() {
            self.leaves.extend(finished_leaves(agent.plan(), &agent.state));
        }
        let is_entered = |state: &BlockState| state.entered == agent.ticks() && state.entered != 0;
        self.started.clear();
        self.started.extend(blocks().filter(|(it, block)| is_entered(it) && is_action(block)).map(|(_, it)| it.node));
        self.started_in = agent.ticks();
        if self.started.is_empty() {
            self.started.clone_from(&earlier.started);
            self.started_in = earlier.started_in;
            return self.leaves != earlier.leaves;
        }
        let is_repeat = self.started.iter().all(|node| earlier.started.binary_search(node).is_ok())
            && agent.ticks().wrapping_sub(earlier.started_in) <= RESTART_TICKS;
        self.leaves != earlier.leaves || !is_repeat
    }

    /// The names of the actions among its leaves, or if there is none, of the others. Empty if it has none.
    pub fn describe(&self, plan: &Plan) -> String {
        let mut names: Vec<&str> = self.leaves.iter().filter_map(|&node| Some(&**plan.behavior(node)?)).collect();
        if names.is_empty() {
            let nodes = self.leaves.iter().map(|&node| plan.tree.node(node));
            names.extend(nodes.map(|node| node.label.as_deref().unwrap_or(node.kind.name())));
        }
        names.join(" + ")
    }
}

fn is_action(block: &Block) -> bool {
    matches!(block.work, Work::Action(_))
}

/// The actions that ended by themselves in the last tick, and the other leaves that did so after they had been running.
pub fn finished_leaves<'a>(plan: &'a Plan, state: &'a State) -> impl Iterator<Item = NodeId> + 'a {
    let has_finished = move |(it, block): &(&BlockState, &Block)| {
        it.visited == state.tick
            && matches!(it.phase, Phase::Succeeded | Phase::Failed)
            && (is_action(block) || (it.entered != state.tick && plan.tree.node(block.node).children.is_empty()))
    };
    state.blocks.iter().zip(&plan.blocks).filter(has_finished).map(|(_, block)| block.node)
}

impl Agent {
    /// Whether the last tick entered a node. A branch that failed at once without starting an action was only tried, and
    /// nothing in it counts.
    pub fn has_entered(&self, node: NodeId) -> bool {
        let plan = self.plan();
        let Some(block) = plan.own_block(node) else {
            return plan.tree.node(node).children.iter().any(|&child| self.has_entered(child));
        };
        let is_entered = |state: &BlockState| state.entered == self.state.tick && state.entered != 0;
        let upwards = std::iter::successors(Some(block), |&it| plan.blocks.get(it as usize).map(|it| it.parent));
        let mut states = upwards.map_while(|it| self.state.blocks.get(it as usize)).take_while(|it| is_entered(it));
        is_entered(&self.state.blocks[block as usize])
            && (states.all(|state| state.phase != Phase::Failed) || self.has_started_action(node))
    }

    fn has_started_action(&self, node: NodeId) -> bool {
        let plan = self.plan();
        match plan.own_block(node).filter(|_| plan.behavior(node).is_some()) {
            Some(block) => self.state.blocks[block as usize].entered == self.state.tick,
            None => plan.tree.node(node).children.iter().any(|&child| self.has_started_action(child)),
        }
    }
}

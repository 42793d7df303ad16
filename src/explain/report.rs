//! What each node made of the last decision, and why.

use super::evaluation::{Evaluation, OtherTexts, Reading};
use crate::machine::state::{BlockState, Phase};
use crate::machine::{Agent, State};
use crate::plan::{BlockId, Ruled, Work};
use crate::tree::kind::Holds;
use crate::tree::{NodeId, Status};
use crate::value::rounded;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub clock: f64,
    /// The nodes that the decision reached or weighed, in file order.
    pub nodes: Vec<NodeReport>,
}

#[derive(Clone, Debug)]
pub struct NodeReport {
    pub node: NodeId,
    /// `None` for a branch that was only weighed.
    pub status: Option<Status>,
    /// The node's own expression, if it asks one.
    pub condition: Option<Evaluation>,
    /// What its rule says of itself, such as the time that is left.
    pub note: Option<String>,
    /// The score that its parent gave it.
    pub score: Option<Evaluation>,
    /// When a running action started.
    pub since: Option<f64>,
}

impl Report {
    pub fn find(&self, node: NodeId) -> Option<&NodeReport> {
        self.nodes.binary_search_by_key(&node, |entry| entry.node).ok().map(|at| &self.nodes[at])
    }

    /// The values behind its conditions and scores, each as the tick saw it.
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.nodes.iter().flat_map(NodeReport::readings)
    }
}

impl NodeReport {
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.condition.iter().chain(&self.score).flat_map(|it| &it.readings)
    }
}

struct Reporter<'a> {
    agent: &'a Agent,
    /// A copy of its state, since a rule's view of a node is one that can write.
    scratch: State,
    texts: OtherTexts<'a>,
    nodes: Vec<NodeReport>,
}

impl Agent {
    pub fn report(&self, texts: OtherTexts) -> Report {
        let mut reporter = Reporter { agent: self, scratch: self.state.clone(), texts, nodes: Vec::new() };
        if self.state.blocks[0].phase != Phase::Idle {
            reporter.block(0);
        }
        Report { clock: self.state.clock, nodes: reporter.nodes }
    }
}

impl Reporter<'_> {
    fn state(&self, block: BlockId) -> BlockState {
        self.agent.state.blocks[block as usize]
    }

    fn add(&mut self, node: NodeId, status: Option<Status>) -> usize {
        self.nodes.push(NodeReport { node, status, condition: None, note: None, score: None, since: None });
        self.nodes.len() - 1
    }

    fn block(&mut self, id: BlockId) -> Option<Status> {
        let (block, state) = (self.agent.plan().block(id), self.state(id));
        let status = state.phase.status();
        match &block.work {
            Work::Guards(_) if !self.knows_choice(state) => self.path(id, status),
            Work::Guards(_) => return self.guard(block.node, id),
            Work::Action(_) => {
                let at = self.add(block.node, status);
                self.nodes[at].since = state.phase.is_running().then(|| self.agent.state.runs.get(state.link).since);
            }
            Work::Rule(ruled) => self.ruled(id, ruled),
        }
        status
    }

    /// Whether a group's cells say how it chose. They do not after a restore, or if it may have been stopped half way.
    fn knows_choice(&self, group: BlockState) -> bool {
        let has_finished = group.visited == self.agent.ticks() && self.state(0).phase != Phase::Interrupted;
        group.visited != 0 && (group.phase != Phase::Interrupted || has_finished)
    }

    /// The nodes of a group that lead to the child it is at.
    fn path(&mut self, group: BlockId, status: Option<Status>) {
        let plan = self.agent.plan();
        let (top, link) = (plan.block(group).node, self.state(group).link);
        let child = plan.blocks.get(link as usize);
        let above = std::iter::successors(child.map(|child| child.node), |&node| plan.tree.node(node).parent);
        let inner: Vec<_> = above.skip(1).take_while(|&node| node > top).collect();
        for node in std::iter::once(top).chain(inner.into_iter().rev()) {
            self.add(node, status);
        }
        if child.is_some() {
            self.block(link);
        }
    }

    fn guard(&mut self, id: NodeId, group: BlockId) -> Option<Status> {
        let plan = self.agent.plan();
        if plan.block_of[id as usize] != group {
            return self.block(plan.block_of[id as usize]);
        }
        let node = plan.tree.node(id);
        let condition = node.attributes.iter().flatten().zip(&plan.conditions[id as usize]).next();
        let condition = condition.map(|(formula, code)| self.agent.evaluation(formula, code, self.texts));
        let (failure, has_passed) = (Some(Status::Failure), condition.as_ref().is_none_or(Evaluation::holds));
        let at = self.add(id, failure);
        self.nodes[at].condition = condition;
        if has_passed {
            let mut results = node.children.iter().map(|&child| self.guard(child, group));
            self.nodes[at].status = results.find(|&result| result != failure).unwrap_or(failure);
        }
        self.nodes[at].status
    }

    fn ruled(&mut self, id: BlockId, ruled: &Ruled) {
        let (plan, state) = (self.agent.plan(), self.state(id));
        let node = plan.tree.node(plan.block(id).node);
        let own = self.add(plan.block(id).node, state.phase.status());
        self.add_reason(own, id, ruled);
        let mut scored = Vec::new();
        let ranks = &ruled.settings[ruled.settings.len().saturating_sub(ruled.children.len())..];
        let rescored = state.visited != 0 && node.kind.child_attribute.is_some_and(|rank| rank.every_tick);
        let since = if rescored { state.visited } else { state.entered.max(1) };
        for (position, &child) in ruled.children.iter().enumerate() {
            let (at, now) = (self.nodes.len(), self.state(child));
            let child_node = plan.block(child).node;
            if now.phase.is_running() || now.visited >= since {
                self.block(child);
            } else if rescored {
                self.add(child_node, None);
            }
            if let Some(formula) = plan.tree.node(child_node).rank.as_ref().filter(|_| rescored) {
                self.nodes[at].score = Some(self.agent.evaluation(formula, &ranks[position].code, self.texts));
                scored.push(at);
            }
        }
        self.keep_scores_apart(scored);
    }

    /// Has scores shown in full if rounding would make two of them look like a tie.
    fn keep_scores_apart(&mut self, scored: Vec<usize>) {
        let mut results: Vec<_> = scored.iter().filter_map(|&at| Some(self.nodes[at].score.as_ref()?.result)).collect();
        results.sort_by(f64::total_cmp);
        if results.windows(2).any(|pair| pair[0] != pair[1] && rounded(pair[0]) == rounded(pair[1])) {
            for at in scored {
                self.nodes[at].score.iter_mut().for_each(|score| score.may_round = false);
            }
        }
    }

    fn add_reason(&mut self, at: usize, id: BlockId, ruled: &Ruled) {
        let (agent, state) = (self.agent, self.state(id));
        let node = agent.plan().tree.node(agent.plan().block(id).node);
        let first = ruled.settings.get(ruled.on_entry as usize);
        if let Some(asked) = first.filter(|setting| setting.attribute.holds == Holds::Condition) {
            let formula = node.attributes[0].as_ref().filter(|_| state.visited != 0);
            self.nodes[at].condition = formula.map(|formula| agent.evaluation(formula, &asked.code, self.texts));
        } else if let Some(status) = state.phase.status().filter(|_| state.phase != Phase::Adopted) {
            self.nodes[at].note = ruled.rule.reason(&self.scratch.view(agent.plan(), id, ruled), status);
        }
    }
}

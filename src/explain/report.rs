//! What each node made of the last decision, and why.

use super::recall::OtherTexts;
use crate::expression::{Expr, VariableId};
use crate::machine::state::{BlockState, Phase};
use crate::machine::{Agent, State};
use crate::plan::code::{Code, Leaf};
use crate::plan::{BlockId, Ruled, Work};
use crate::tree::kind::Holds;
use crate::tree::{Formula, NodeId, Status};
use crate::value::{Type, rounded, show_number};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub clock: f64,
    /// The nodes that the decision reached or weighed, in file order.
    pub nodes: Vec<NodeReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeReport {
    pub node: NodeId,
    /// `None` for a branch that was only weighed.
    pub status: Option<Status>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// When a running action started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<f64>,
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

    /// The variables behind a report's reasons, each as the tick saw it.
    pub fn values_read(&self, report: &Report, texts: OtherTexts) -> Vec<(VariableId, String)> {
        let (plan, mut seen) = (self.plan(), Vec::new());
        for entry in report.nodes.iter().filter(|entry| entry.reason.is_some()) {
            let settings = plan.ruled(plan.block_of[entry.node as usize]).into_iter().flat_map(|ruled| &ruled.settings);
            let asked = settings.filter(|setting| setting.attribute.holds == Holds::Condition);
            for code in plan.conditions[entry.node as usize].iter().chain(asked.map(|setting| &setting.code)) {
                let Ok(_) = code.evaluate(&mut |leaf| {
                    let value = self.state.cells[leaf.cell()];
                    if let Leaf::Read(site) | Leaf::Sensed(site, _) = leaf {
                        let input = plan.inputs[site.input as usize];
                        seen.extend(self.show_input(input, rounded(value), texts).map(|shown| (input.variable, shown)));
                    }
                    Ok::<_, Infallible>(value)
                });
            }
        }
        seen
    }
}

impl Reporter<'_> {
    fn state(&self, block: BlockId) -> BlockState {
        self.agent.state.blocks[block as usize]
    }

    fn add(&mut self, node: NodeId, status: Option<Status>, reason: Option<String>) -> usize {
        self.nodes.push(NodeReport { node, status, reason, since: None });
        self.nodes.len() - 1
    }

    /// "hp < 30 is false: hp is 42.5"
    fn verdict(&self, formula: &Formula, code: &Code) -> (f64, String) {
        let (value, seen) = self.agent.recall(code, self.texts);
        let result = if formula.ty == Type::Bool { (value != 0.0).to_string() } else { show_number(rounded(value)) };
        let text = formula.text.split_whitespace().collect::<Vec<_>>().join(" ");
        let verdict = match formula.expr {
            Expr::Literal(_) if formula.ty != Type::Bool => result,
            _ if seen.is_empty() || matches!(formula.expr, Expr::Variable(_)) => format!("{text} is {result}"),
            _ => format!("{text} is {result}: {}", seen.join(", ")),
        };
        (value, verdict)
    }

    fn block(&mut self, id: BlockId) -> Option<Status> {
        let (block, state) = (self.agent.plan().block(id), self.state(id));
        let status = state.phase.status();
        match &block.work {
            // What a restored or broken-off group last saw does not say how it chose.
            Work::Guards(_) if state.visited == 0 || state.phase == Phase::Interrupted => self.path(id, status),
            Work::Guards(_) => return self.guard(block.node, id),
            Work::Action(_) => {
                let at = self.add(block.node, status, None);
                self.nodes[at].since = state.phase.is_running().then(|| self.agent.state.runs.get(state.link).since);
            }
            Work::Rule(ruled) => self.ruled(id, ruled),
        }
        status
    }

    /// The nodes of a group that lead to the child it is at.
    fn path(&mut self, group: BlockId, status: Option<Status>) {
        let plan = self.agent.plan();
        let (top, link) = (plan.block(group).node, self.state(group).link);
        let child = plan.blocks.get(link as usize);
        let above = std::iter::successors(child.map(|child| child.node), |&node| plan.tree.node(node).parent);
        let inner: Vec<_> = above.skip(1).take_while(|&node| node > top).collect();
        for node in std::iter::once(top).chain(inner.into_iter().rev()) {
            self.add(node, status, None);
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
        let (value, reason) = condition.map(|(formula, code)| self.verdict(formula, code)).unzip();
        let failure = Some(Status::Failure);
        let at = self.add(id, failure, reason);
        if value != Some(0.0) {
            let mut results = node.children.iter().map(|&child| self.guard(child, group));
            self.nodes[at].status = results.find(|&result| result != failure).unwrap_or(failure);
        }
        self.nodes[at].status
    }

    fn ruled(&mut self, id: BlockId, ruled: &Ruled) {
        let (plan, state) = (self.agent.plan(), self.state(id));
        let node = plan.tree.node(plan.block(id).node);
        let reason = self.reason(id, ruled);
        self.add(plan.block(id).node, state.phase.status(), reason);
        let ranks = &ruled.settings[ruled.settings.len().saturating_sub(ruled.children.len())..];
        let rescored = state.visited != 0 && node.kind.child_attribute.is_some_and(|rank| rank.every_tick);
        let since = if rescored { state.visited } else { state.entered.max(1) };
        for (position, &child) in ruled.children.iter().enumerate() {
            let (at, now) = (self.nodes.len(), self.state(child));
            let child_node = plan.block(child).node;
            if now.phase.is_running() || now.visited >= since {
                self.block(child);
            } else if rescored {
                self.add(child_node, None, None);
            }
            if let Some(formula) = plan.tree.node(child_node).rank.as_ref().filter(|_| rescored) {
                let score = format!("score {}", self.verdict(formula, &ranks[position].code).1);
                let reason = &mut self.nodes[at].reason;
                *reason = Some(reason.take().map_or(score.clone(), |own| format!("{own}; {score}")));
            }
        }
    }

    fn reason(&mut self, id: BlockId, ruled: &Ruled) -> Option<String> {
        let (agent, state) = (self.agent, self.state(id));
        let node = agent.plan().tree.node(agent.plan().block(id).node);
        if let Some(asked) = ruled.settings.first().filter(|setting| setting.attribute.holds == Holds::Condition) {
            let formula = node.attributes[0].as_ref().filter(|_| state.visited != 0)?;
            return Some(self.verdict(formula, &asked.code).1);
        }
        let status = state.phase.status().filter(|_| state.phase != Phase::Adopted)?;
        ruled.rule.reason(&self.scratch.view(agent.plan(), id, ruled), status)
    }
}

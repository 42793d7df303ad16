//! What each node made of the last decision, and why. It is read from the values that the tick saw,
//! so it needs no blackboard and no sensor, and costs nothing until someone asks.

use super::agent::{Agent, BlockState, Phase};
use super::code::{Code, Leaf};
use super::plan::{BlockId, Input, Ruled, Work};
use super::tape;
use crate::expression::{Expr, VariableId};
use crate::tree::kind::Holds;
use crate::tree::{Formula, NodeId, Status};
use crate::value::{Type, rounded, show_number};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;

/// Gives the string last read from a variable, where the tree does not spell it and the host kept it.
pub type OtherTexts<'a> = &'a dyn Fn(VariableId) -> Option<String>;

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
    texts: OtherTexts<'a>,
    nodes: Vec<NodeReport>,
}

impl Agent {
    pub fn report(&self, texts: OtherTexts) -> Report {
        let mut agent = self.clone();
        tape::unroll(&self.plan, &mut agent.state);
        let mut reporter = Reporter { agent: &agent, texts, nodes: Vec::new() };
        if self.state.blocks[0].phase != Phase::Idle {
            reporter.block(0);
        }
        Report { clock: self.state.clock, nodes: reporter.nodes }
    }

    /// An expression's last result, and each value that it read, as in "hp is 42.5".
    pub(super) fn recall(&self, code: &Code, texts: OtherTexts) -> (f64, Vec<String>) {
        let cell = |leaf: Leaf| self.state.cells[leaf.cell()];
        let Ok(exact) = code.evaluate(&mut |leaf| Ok::<_, Infallible>(cell(leaf)));
        let Ok(roughly) = code.evaluate(&mut |leaf| Ok::<_, Infallible>(rounded(cell(leaf))));
        // Rounding 29.99999 to 30 would make `hp < 30 is true` look wrong.
        let may_round = (exact - roughly).abs() < 1e-3 && (exact.fract() == 0.0) == (roughly.fract() == 0.0);
        let mut seen = Vec::new();
        let Ok(_) = code.evaluate(&mut |leaf| {
            let value = if may_round { rounded(cell(leaf)) } else { cell(leaf) };
            seen.extend(self.show(leaf, value, texts).filter(|shown| !seen.contains(shown)));
            Ok::<_, Infallible>(cell(leaf))
        });
        (exact, seen)
    }

    fn show(&self, leaf: Leaf, value: f64, texts: OtherTexts) -> Option<String> {
        let input = match leaf {
            Leaf::Time { .. } => return Some(format!("time() is {}", show_number(value))),
            Leaf::Random { .. } => return Some(format!("chance gave {}", show_number(value))),
            Leaf::Read(site) | Leaf::Sensed(site, _) => self.plan.inputs[site.input as usize],
        };
        Some(format!("{} is {}", self.plan.tree.variable(input.variable).name, self.show_input(input, value, texts)?))
    }

    /// The variables behind a report's reasons, each as the tick saw it.
    pub fn values_read(&self, report: &Report, texts: OtherTexts) -> Vec<(VariableId, String)> {
        let (plan, mut seen) = (&self.plan, Vec::new());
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

    fn show_input(&self, input: Input, value: f64, texts: OtherTexts) -> Option<String> {
        Some(match input.ty {
            _ if input.same_as.is_some() => return None,
            Type::Bool | Type::Trigger => (value != 0.0).to_string(),
            Type::Int | Type::Float => show_number(value),
            Type::Object => if value == 0.0 { "nil" } else { "not nil" }.to_owned(),
            Type::String => {
                let spelt = self.plan.texts().find(|&(_, id)| f64::from(id) == value).map(|(text, _)| text.to_owned());
                spelt.or_else(|| texts(input.variable)).map_or("another string".to_owned(), |text| format!("'{text}'"))
            }
        })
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
        let (block, state) = (self.agent.plan.block(id), self.state(id));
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
        let plan = &self.agent.plan;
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
        let plan = &self.agent.plan;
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
        let (plan, state) = (&self.agent.plan, self.state(id));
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

    fn reason(&self, id: BlockId, ruled: &Ruled) -> Option<String> {
        let (agent, state) = (self.agent, self.state(id));
        let node = agent.plan.tree.node(agent.plan.block(id).node);
        if let Some(asked) = ruled.settings.first().filter(|setting| setting.attribute.holds == Holds::Condition) {
            let formula = node.attributes[0].as_ref().filter(|_| state.visited != 0)?;
            return Some(self.verdict(formula, &asked.code).1);
        }
        let status = state.phase.status().filter(|_| state.phase != Phase::Adopted)?;
        let (mut cells, mut random) = (agent.state.cells[ruled.cells.clone()].to_vec(), agent.state.random);
        ruled.rule.reason(&ruled.view(&agent.plan, state.link, agent.state.clock, &mut cells, &mut random), status)
    }
}

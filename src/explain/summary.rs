//! A report as a few lines for a designer: what runs, and why not the branches before it.

use super::commitment::branch;
use super::line::{Line, LineKind};
use super::names::name;
use super::report::{NodeReport, Report};
use crate::plan::Plan;
use crate::tree::{NodeId, Status};
use crate::value::show_seconds;

impl Report {
    pub fn explain(&self, plan: &Plan) -> String {
        Line::join(&self.lines(plan))
    }

    pub fn lines(&self, plan: &Plan) -> Vec<Line> {
        let idle = match self.nodes.first().map(|root| root.status) {
            None => Some("no tick has decided anything yet"),
            Some(Some(Status::Success)) => Some("the last tick succeeded"),
            Some(Some(Status::Failure)) => Some("the last tick failed"),
            Some(Some(Status::Interrupted)) => Some("the last tick was interrupted"),
            Some(_) => None,
        };
        let mut lines =
            Vec::from_iter(idle.map(|why| Line::headless(LineKind::Plain, format!("Nothing runs: {why}."))));
        let mut told = None;
        for entry in self.nodes.iter().filter(|entry| self.is_origin(plan, entry, Status::Running)) {
            lines.push(self.running(plan, entry));
            let reasons = self.above(plan, entry.node).take_while(|above| Some(above.node) > told);
            let reasons: Vec<_> = reasons.filter_map(NodeReport::own_reason).collect();
            lines.extend(reasons.into_iter().rev().map(|reason| Line::headless(LineKind::Because, reason)));
            told = Some(entry.node);
        }
        let passed =
            self.nodes.iter().filter(|entry| entry.status.is_none() || self.is_origin(plan, entry, Status::Failure));
        lines.extend(passed.filter_map(|entry| self.passed_over(plan, entry)));
        lines
    }

    pub(super) fn children<'a>(&'a self, plan: &'a Plan, node: NodeId) -> impl Iterator<Item = &'a NodeReport> {
        plan.tree.node(node).children.iter().filter_map(|&child| self.find(child))
    }

    /// A node's entry, and then those of the nodes above it.
    fn above<'a>(&'a self, plan: &'a Plan, node: NodeId) -> impl Iterator<Item = &'a NodeReport> {
        std::iter::successors(Some(node), |&node| plan.tree.node(node).parent).filter_map(|node| self.find(node))
    }

    /// Whether a status began at this node, and did not come up from a child.
    fn is_origin(&self, plan: &Plan, entry: &NodeReport, status: Status) -> bool {
        entry.status == Some(status) && self.children(plan, entry.node).all(|child| child.status != Some(status))
    }

    fn running(&self, plan: &Plan, entry: &NodeReport) -> Line {
        let since = entry
            .since
            .map(|since| format!(" for {}, since {}", show_seconds(self.clock - since), show_seconds(since)));
        let (head, place) = (format!("Running {}", name(plan, entry.node)), Some(plan.location(entry.node)));
        Line { kind: LineKind::Running, head, rest: since.unwrap_or_default(), place }
    }

    fn passed_over(&self, plan: &Plan, entry: &NodeReport) -> Option<Line> {
        let below = || self.children(plan, entry.node).find_map(NodeReport::reason);
        let why = match (entry.status, entry.reason()) {
            (None, reason) => reason?,
            (_, Some(reason)) if plan.behavior(entry.node).is_none() => reason,
            (_, Some(score)) => format!("{} failed; {score}", name(plan, entry.node)),
            (_, None) => below().unwrap_or_else(|| format!("{} failed", name(plan, entry.node))),
        };
        let (head, place) = (format!("Not {}:", self.branch_name(plan, entry.node)), Some(plan.location(entry.node)));
        Some(Line { kind: LineKind::Passed, head, rest: format!(" {why}"), place })
    }

    /// What a designer would call the branch that stopped here: its label, or the action it was on its way to.
    pub(super) fn branch_name(&self, plan: &Plan, cause: NodeId) -> String {
        let tree = &plan.tree;
        let failed = |entry: &&NodeReport| entry.status == Some(Status::Failure);
        // A parent with only this failed child is part of the same branch. One with several was choosing among branches.
        let by_this_alone =
            |above: &&NodeReport| failed(above) && self.children(plan, above.node).filter(failed).nth(1).is_none();
        let parents: Vec<_> =
            self.above(plan, cause).skip(1).take_while(by_this_alone).map(|above| above.node).collect();
        let top = parents.last().copied().unwrap_or(cause);
        if let Some(label) =
            std::iter::once(&cause).chain(&parents).rev().find_map(|&node| tree.node(node).label.as_ref())
        {
            return format!("\"{label}\"");
        }
        let mut actions = (cause..=*branch(plan, top).end()).filter_map(|node| plan.behavior(node));
        match actions.next() {
            Some(first) if actions.any(|other| other != first) => format!("{first}..."),
            Some(only) => only.to_string(),
            None => name(plan, top),
        }
    }
}

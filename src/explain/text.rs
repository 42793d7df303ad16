//! A report as a few lines for a designer: what runs, and why not the branches before it.

use super::report::{NodeReport, Report};
use crate::plan::Plan;
use crate::tree::{NodeId, Status};
use crate::value::show_seconds;

impl Report {
    pub fn explain(&self, plan: &Plan) -> String {
        let Some(root) = self.nodes.first() else { return "Nothing runs: no tick has decided anything yet.".into() };
        let mut lines = Vec::new();
        match root.status {
            Some(Status::Success) => lines.push("Nothing runs: the last tick succeeded.".to_owned()),
            Some(Status::Failure) => lines.push("Nothing runs: the last tick failed.".to_owned()),
            Some(Status::Interrupted) => lines.push("Nothing runs: the last tick was interrupted.".to_owned()),
            _ => {}
        }
        let mut told = None;
        for entry in self.nodes.iter().filter(|entry| self.is_origin(plan, entry, Status::Running)) {
            lines.push(self.running(plan, entry));
            let reasons = self.above(plan, entry.node).take_while(|above| Some(above.node) > told);
            let reasons: Vec<_> = reasons.filter_map(|above| above.reason.as_ref()).collect();
            lines.extend(reasons.into_iter().rev().map(|reason| format!("  {reason}")));
            told = Some(entry.node);
        }
        let passed =
            self.nodes.iter().filter(|entry| entry.status.is_none() || self.is_origin(plan, entry, Status::Failure));
        lines.extend(passed.filter_map(|entry| self.passed_over(plan, entry)));
        lines.join("\n")
    }

    pub fn find(&self, node: NodeId) -> Option<&NodeReport> {
        self.nodes.binary_search_by_key(&node, |entry| entry.node).ok().map(|at| &self.nodes[at])
    }

    fn children<'a>(&'a self, plan: &'a Plan, node: NodeId) -> impl Iterator<Item = &'a NodeReport> {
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

    fn running(&self, plan: &Plan, entry: &NodeReport) -> String {
        let since = entry
            .since
            .map(|since| format!(" for {}, since {}", show_seconds(self.clock - since), show_seconds(since)));
        format!("Running {}{} ({})", name(plan, entry.node), since.unwrap_or_default(), plan.location(entry.node))
    }

    fn passed_over(&self, plan: &Plan, entry: &NodeReport) -> Option<String> {
        let below = || self.children(plan, entry.node).find_map(|child| child.reason.clone());
        let why = match (entry.status, entry.reason.clone()) {
            (None, reason) => reason?,
            (_, Some(reason)) if plan.behavior(entry.node).is_none() => reason,
            (_, Some(score)) => format!("{} failed; {score}", name(plan, entry.node)),
            (_, None) => below().unwrap_or_else(|| format!("{} failed", name(plan, entry.node))),
        };
        Some(format!("Not {}: {why} ({})", self.branch_name(plan, entry.node), plan.location(entry.node)))
    }

    /// What a designer would call the branch that stopped here: its label, or the action it was on its way to.
    fn branch_name(&self, plan: &Plan, cause: NodeId) -> String {
        let tree = &plan.tree;
        let failed = |entry: &&NodeReport| entry.status == Some(Status::Failure);
        // A parent that failed by this alone is part of the branch. One with other failures was choosing.
        let by_this_alone =
            |above: &&NodeReport| failed(above) && self.children(plan, above.node).filter(failed).nth(1).is_none();
        let branch: Vec<_> =
            self.above(plan, cause).skip(1).take_while(by_this_alone).map(|above| above.node).collect();
        let top = branch.last().copied().unwrap_or(cause);
        if let Some(label) =
            std::iter::once(&cause).chain(&branch).rev().find_map(|&node| tree.node(node).label.as_ref())
        {
            return format!("\"{label}\"");
        }
        let last =
            std::iter::successors(Some(top), |&node| tree.node(node).children.last().copied()).last().unwrap_or(top);
        let mut actions = (cause..=last).filter_map(|node| plan.behavior(node));
        match actions.next() {
            Some(first) if actions.any(|other| other != first) => format!("{first}..."),
            Some(only) => only.to_string(),
            None => name(plan, top),
        }
    }
}

fn name(plan: &Plan, id: NodeId) -> String {
    let node = plan.tree.node(id);
    match (plan.behavior(id), &node.label) {
        (Some(behavior), _) => behavior.to_string(),
        (None, Some(label)) => format!("\"{label}\""),
        (None, None) => node.kind.name().to_owned(),
    }
}

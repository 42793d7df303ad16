//! The words for a cause.

use super::CauseKind;
use super::inputs::Change;
use super::trace::Trace;
use crate::explain::evaluation::Reading;
use crate::explain::summary::name;
use crate::tree::{NodeId, Status, kinds};
use crate::value::show_number;

pub fn describe(before: &Trace, now: &Trace, node: NodeId, kind: CauseKind, changes: &[Change]) -> String {
    let plan = now.agent.plan();
    let condition = now.entry(node).and_then(|entry| entry.condition.as_ref());
    let branch = |node| now.report.branch_name(plan, node);
    let head = match (kind, condition) {
        (CauseKind::Condition, Some(condition)) if changes.is_empty() || condition.is_bare() => {
            return condition.statement();
        }
        (CauseKind::Condition, Some(condition)) => format!("{} is {}", condition.source_text(), condition.holds()),
        (CauseKind::Overtook(loser), _) => format!("{} now scores above {}", branch(node), branch(loser)),
        (CauseKind::StartedOver, _) => format!("starting over after {}", ending(before, node)),
        (CauseKind::Attribute, _) => format!("{} has another value", title(now, node)),
        (CauseKind::Action, _) if before.has_ended(node) => format!("{} this time", ending(now, node)),
        (CauseKind::Action, _) => ending(now, node),
        _ => own_rule(before, now, node),
    };
    let changes: Vec<_> = changes.iter().map(Change::statement).collect();
    if changes.is_empty() { head } else { format!("{head}: {}", changes.join(", ")) }
}

impl Change {
    /// "hp is 12.5 (was 100)"
    fn statement(&self) -> String {
        let Self { was, now } = self;
        match &was.text {
            Some(text) if was.text != now.text => format!("{} (was {text})", now.statement()),
            Some(_) => {
                let exact = Reading { text: Some(show_number(now.number)), ..now.clone() };
                format!("{} (was {})", exact.statement(), show_number(was.number))
            }
            None => now.statement(),
        }
    }
}

/// "Wait seconds=2", or the node's label.
fn title(trace: &Trace, node: NodeId) -> String {
    let plan = trace.agent.plan();
    let is_named = plan.behavior(node).is_some() || plan.tree.node(node).label.is_some();
    let text = if is_named { String::new() } else { plan.tree.text(node) };
    format!("{} {text}", name(plan, node)).trim_end().to_owned()
}

/// "Patrol succeeded"
fn ending(trace: &Trace, node: NodeId) -> String {
    let is_cut_short = || trace.children(node).all(|child| !trace.has_ended(child));
    let verb = match trace.status(node) {
        Some(Status::Success) if trace.is_kind(node, &kinds::wait::KIND) => "ended",
        Some(Status::Failure) if trace.is_kind(node, &kinds::timeout::KIND) && is_cut_short() => "ran out",
        Some(Status::Success) => "succeeded",
        Some(Status::Failure) => "failed",
        _ => "kept running",
    };
    format!("{} {verb}", title(trace, node))
}

fn own_rule(before: &Trace, now: &Trace, node: NodeId) -> String {
    let (title, is) = (title(now, node), |kind| now.is_kind(node, kind));
    let admits = |trace: &Trace| trace.children(node).any(|child| trace.status(child).is_some());
    let note = now.entry(node).and_then(|entry| entry.note.as_ref());
    match note {
        _ if is(&kinds::cooldown::KIND) && admits(now) && !admits(before) => format!("{title} has ended"),
        _ if is(&kinds::random::KIND) => format!("{title} drew another order"),
        _ if is(&kinds::wait::KIND) || is(&kinds::timeout::KIND) => ending(now, node),
        Some(note) => format!("{title}: {note}"),
        None if now.is_entered(node) && is(&kinds::sequence::KIND) => format!("{title} began at another step"),
        None => ending(now, node),
    }
}

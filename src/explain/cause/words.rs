//! The words for a cause.

use super::inputs::Change;
use super::kind::CauseKind;
use super::trace::Trace;
use crate::explain::evaluation::Reading;
use crate::explain::names::name;
use crate::tree::{Detail, NodeId, Status, kinds};
use crate::value::show_number;

pub fn describe(before: &Trace, now: &Trace, node: NodeId, kind: CauseKind, changes: &[Change]) -> String {
    let plan = now.agent.plan();
    // A Commit that has been interrupted is in no report.
    let unless = now.agent.unless(node, now.texts).filter(|_| kind == CauseKind::Condition);
    let condition = unless.as_ref().or(now.entry(node).and_then(|entry| entry.condition.as_ref()));
    let commitment = || before.agent.commitment_name(plan.block_of[node as usize]);
    let released =
        if unless.is_some() { format!("no longer committed to {}, as ", commitment()) } else { String::new() };
    let branch = |node| now.report.branch_name(plan, node);
    let head = match (kind, condition) {
        (CauseKind::Condition, Some(condition)) if changes.is_empty() || condition.is_bare() => {
            return released + &condition.statement();
        }
        (CauseKind::Condition, Some(condition)) => {
            format!("{released}{} is {}", condition.source_text(), condition.holds())
        }
        (CauseKind::Overtook(loser), _) => format!("{} now scores above {}", branch(node), branch(loser)),
        (CauseKind::Released, _) => format!("the commitment to {} has ended", commitment()),
        (CauseKind::Event, _) => now.entry(node).and_then(|entry| entry.note.clone()).unwrap_or_default(),
        (CauseKind::Attribute, _) if now.is_kind(node, &kinds::CHOSEN_SUBTREE) => "another subtree is named".into(),
        (CauseKind::Attribute, _) => format!("{} has another value", title(now, node)),
        (CauseKind::Action, _) if before.has_ended(node) => format!("{} this time", ending(now, node)),
        (CauseKind::Action, _) => ending(now, node),
        _ => own_rule(before, now, node),
    };
    let changes: Vec<_> = changes.iter().map(Change::statement).collect();
    if changes.is_empty() { head } else { format!("{head}: {}", changes.join(", ")) }
}

/// For a branch that ended at `origin` in the tick before, and has been entered again.
pub fn starting_over(before: &Trace, now: &Trace, branch: NodeId, origin: NodeId) -> String {
    let parent = now.agent.plan().tree.node(branch).parent;
    let walker = parent.filter(|&parent| now.is_kind(parent, &kinds::for_each::KIND) && !now.is_entered(parent));
    let what = if walker.is_some() { "on to the next item" } else { "starting over" };
    format!("{what} after {}", ending(before, origin))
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
    let written = plan.tree.node(node);
    let text = match &written.detail {
        _ if plan.behavior(node).is_some() || written.label.is_some() || trace.is_kind(node, &kinds::random::KIND) => {
            String::new()
        }
        Detail::Named { name } => name.to_string(),
        Detail::On { event, .. } => plan.tree.event(*event).name.to_string(),
        _ => plan.tree.text(node),
    };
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
        _ if is(&kinds::slot::KIND) && admits(now) && !admits(before) => format!("{title} has room"),
        _ if is(&kinds::every::KIND) && admits(now) => format!("{title} began a round"),
        Some(note) if is(&kinds::slot::KIND) || is(&kinds::on::KIND) => note.clone(),
        _ if is(&kinds::random::KIND) => format!("{title} drew another order"),
        _ if is(&kinds::wait::KIND) || is(&kinds::timeout::KIND) => ending(now, node),
        Some(note) => format!("{title}: {note}"),
        None if now.is_entered(node) && is(&kinds::sequence::KIND) => format!("{title} began at another step"),
        None => ending(now, node),
    }
}

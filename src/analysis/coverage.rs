//! The rule for trees of only Priorities, Conditions and Actions: every tick picks an action.

use super::sets::Set;
use super::walk::{Given, Walk, expression};
use super::witness::{self, Search, Witness};
use crate::diagnostic::Diagnostic;
use crate::expression::{CLOCK, Expr};
use crate::tree::{NodeId, Tree, kinds};
use crate::value::{Type, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Coverage {
    /// Every tick picks an action.
    Complete,
    /// So it does, as long as no variable is NaN, which is neither below a number nor at or above it.
    CompleteWithoutNan,
    /// No action is picked on this blackboard.
    Gap(Witness),
    /// The tree has other kinds of node, or the answer is out of reach.
    Unknown,
}

/// `idle` is where the root may fail although no action does. In these trees, that is where none is picked.
pub fn coverage(tree: &Tree, idle: Set) -> Coverage {
    let plain = [&kinds::priority::KIND, &kinds::condition::KIND, &kinds::action::KIND];
    if !tree.nodes.iter().all(|node| plain.contains(&node.kind)) {
        return Coverage::Unknown;
    }
    if idle == Set::NONE {
        return Coverage::Complete;
    }
    let (walk, exits) = Walk::through(tree, Given::TameValues);
    match exits.failure.when {
        Set::NONE if tree.variables.iter().any(|variable| variable.sensor.is_some()) => Coverage::Unknown,
        Set::NONE => Coverage::CompleteWithoutNan,
        idle => {
            let gap = witness::find(&walk.meanings, idle, |search| conditions_of_pick(tree, 0, search));
            gap.map_or(Coverage::Unknown, Coverage::Gap)
        }
    }
}

/// The conditions above the action that a branch picks, from the bottom up.
fn conditions_of_pick<'t>(tree: &'t Tree, id: NodeId, search: &Search) -> Option<Vec<&'t Expr>> {
    let node = tree.node(id);
    let own = expression(node).map(|formula| &formula.expr);
    if own.is_some_and(|condition| search.refutes(condition)) {
        return None;
    }
    let below = node.children.iter().find_map(|&child| conditions_of_pick(tree, child, search));
    let mut conditions = below.or(node.children.is_empty().then(Vec::new))?;
    conditions.extend(own);
    Some(conditions)
}

pub fn finding(tree: &Tree, witness: &Witness) -> Diagnostic {
    let values = witness.iter().map(|(&id, value)| match id {
        CLOCK => format!("time() = {value}"),
        _ if tree.variable(id).ty == Type::Object && *value != Value::Nil => {
            format!("{} != nil", tree.variable(id).name)
        }
        _ => format!("{} = {value}", tree.variable(id).name),
    });
    let when = match values.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "on any blackboard".into(),
        values => format!("when {values}"),
    };
    let message = format!("no action is picked {when}; add a last branch that has no condition");
    Diagnostic::warning(tree.node(0).span, message)
}

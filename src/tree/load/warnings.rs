//! Warnings about what loads but cannot do what was meant.

use super::attributes::text;
use super::draft::{self, Draft};
use super::report::Report;
use crate::document::Attribute;
use crate::expression::{Expr, quoted};
use crate::tree::kind::Holds;
use crate::tree::{Formula, Node, Offer, Tree, Variable};
use crate::value::Type;
use std::collections::HashSet;

/// A parameter's text that is also the name of a variable, which is of type `variable`.
pub fn variable_as_text(written: &Attribute, declared: Option<Type>, variable: Type, report: &mut Report) {
    if declared.is_none_or(|declared| declared.accepts(variable)) {
        let name = text(written);
        let (shown, variable, as_text) =
            (quoted(name), quoted(&format!("{{{name}}}")), quoted(&format!("{{'{name}'}}")));
        let advice = format!("write {variable} to pass the variable, or {as_text} if the text is meant");
        report.warning(written.value_span, format!("{shown} is passed on as text; {advice}"));
    }
}

/// A count is refused as the tree runs unless it is whole, which a draw or the clock hardly ever is.
pub fn fractional_count(name: &str, formula: &Formula, report: &mut Report) {
    fn is_fractional(expr: &Expr) -> bool {
        match expr {
            Expr::Random(_) | Expr::Time | Expr::Dt => true,
            Expr::If(_, parts) => parts[1..].iter().any(is_fractional),
            Expr::Negate(inner) => is_fractional(inner),
            Expr::Arithmetic(first, steps) => is_fractional(first) || steps.iter().any(|(_, step)| is_fractional(step)),
            Expr::Call(function, arguments) => !function.gives_int(false) && arguments.iter().any(is_fractional),
            _ => false,
        }
    }
    if is_fractional(&formula.expr) {
        let text = quoted(&formula.text);
        let advice = if matches!(formula.expr, Expr::Random(_)) {
            "use `randomInt(low, high)`"
        } else {
            "round it with `floor(...)`"
        };
        let message = format!("`{name}` must be a whole number, which {text} hardly ever is; {advice}");
        report.warning(formula.span, message);
    }
}

/// What the game has against the action, and attributes that it declares as parameters but that never reach it.
pub fn action(draft: &Draft, offer: &Offer, report: &mut Report) {
    let Some(behavior) = draft.naming(Holds::Behavior) else { return };
    if let Some(warning) = &offer.warning {
        report.warning(behavior.value_span, warning);
    }
    let is_declared = |name: &str| offer.parameters.as_ref().is_some_and(|declared| declared.contains_key(name));
    unreachable_parameters(draft, text(behavior), is_declared, "the action's parameter", report);
}

/// Attributes that `owner` declares, but that mean something else on this node. `what` is the thing to rename.
pub fn unreachable_parameters(
    draft: &Draft,
    owner: &str,
    is_declared: impl Fn(&str) -> bool,
    what: &str,
    report: &mut Report,
) {
    let is_reserved = |name: &str| draft.kind.is_some_and(|kind| draft::is_reserved(kind, name));
    for written in draft.element.attributes.iter().filter(|it| is_declared(&it.name) && is_reserved(&it.name)) {
        let (name, owner) = (quoted(&written.name), quoted(owner));
        let message = format!("{name} has another meaning on a node, so it never reaches {owner}; rename {what}");
        report.warning(written.name_span, message);
    }
}

/// A sensor is only called for an expression. One that a subtree declares is in use if any tree of the load reads it.
pub fn idle_sensors(trees: &[Tree], report: &mut Report) {
    let read: HashSet<_> = trees.iter().flat_map(read_sensors).collect();
    for variable in trees.iter().flat_map(|tree| &tree.variables) {
        if let Some((pair @ (name, sensor), span)) = sensing(variable).zip(variable.span)
            && !read.contains(&pair)
        {
            let (name, sensor) = (quoted(name), quoted(sensor));
            let advice = "use it in a condition, or pass it to an action as a parameter";
            report
                .warning(span, format!("no expression reads {name}, so its sensor {sensor} is never called; {advice}"));
        }
    }
}

/// [`sensing`] of each variable that the tree's expressions read.
pub fn read_sensors(tree: &Tree) -> impl Iterator<Item = (&str, &str)> {
    let nodes = if tree.variables.iter().any(|variable| variable.sensor.is_some()) { &tree.nodes[..] } else { &[] };
    let variables = nodes.iter().flat_map(Node::formulas).flat_map(|formula| formula.expr.variables());
    variables.filter_map(|id| sensing(tree.variable(id)))
}

/// The names of a sensed variable and of its sensor.
pub fn sensing(variable: &Variable) -> Option<(&str, &str)> {
    Some((&variable.name, &variable.sensor.as_ref()?.name))
}

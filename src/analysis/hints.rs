//! Findings that need no proof: variables that nothing uses, and a SequenceNode that was taken for a Sequence.

use super::walk::expression;
use crate::diagnostic::Diagnostic;
use crate::tree::{Detail, Home, Node, NodeId, Tree, kinds};
use std::collections::HashSet;

/// Shared variables are left alone, since another tree may use them.
pub fn unused_variables(tree: &Tree, scripts: &str) -> Vec<Diagnostic> {
    let mut used = vec![false; tree.variables.len()];
    for node in &tree.nodes {
        let read = node.formulas().flat_map(|formula| formula.expr.variables());
        let written = match node.detail {
            Detail::Set { variable } | Detail::ForEach { item: variable, .. } => Some(variable),
            _ => None,
        };
        read.chain(written).for_each(|id| used[id as usize] = true);
    }
    let words: HashSet<_> = scripts.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_').collect();
    let unused = tree.variables.iter().zip(used).filter(|(variable, used)| {
        !used && variable.home == Home::Own && !variable.name.starts_with('_') && !words.contains(&*variable.name)
    });
    let finding = |name, span| {
        let advice = "remove it, or begin its name with `_` if it is only for the game's Lua code";
        Diagnostic::warning(
            span,
            format!("the variable `{name}` is unused: no enabled node reads or sets it; {advice}"),
        )
    };
    unused.filter_map(|(variable, _)| Some(finding(&variable.name, variable.span?))).collect()
}

pub fn mistaken_sequences(tree: &Tree) -> Vec<Diagnostic> {
    let has_steps = |node: &Node| node.children.iter().rev().skip(1).any(|&child| is_step(tree, child));
    let message = "a SequenceNode picks the first child that does not fail, and goes no further when that succeeds; \
                   for steps in order write `Sequence`, or write `Priority` if a fallback is meant";
    let spelt_so = tree.nodes.iter().zip(0..).filter(|&(_, id)| tree.spelling(id) == "SequenceNode");
    let mistaken = spelt_so.filter(|(node, _)| *node.template == tree.name && has_steps(node));
    mistaken.map(|(node, _)| Diagnostic::warning(node.span, message)).collect()
}

/// A leaf with no condition over it.
fn is_step(tree: &Tree, id: NodeId) -> bool {
    let node = tree.node(id);
    match node.children[..] {
        [child] if *node.kind == kinds::condition::KIND && expression(node).is_none() => is_step(tree, child),
        ref children => children.is_empty(),
    }
}

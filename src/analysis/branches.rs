//! Puts the proofs about branches and conditions into words.

use super::facts::{Claim, Fact};
use super::sets::Set;
use super::walk::{Proof, expression};
use crate::diagnostic::Diagnostic;
use crate::expression::{Expr, quoted};
use crate::source::Span;
use crate::tree::{Detail, NodeId, Status, Tree, kinds};
use std::collections::HashSet;

/// Items that a message lists before it counts the rest.
const LISTED: usize = 6;

/// Nodes of a branch that are searched for conditions to name.
const SEARCHED: usize = 200;

/// `certain` holds whatever happens, and `usual` as long as no action fails.
pub fn findings(tree: &Tree, certain: &[Proof], usual: &[Proof]) -> Vec<Diagnostic> {
    let (mut findings, mut reported) = (Vec::new(), HashSet::new());
    for proof in certain {
        match proof {
            Proof::Unreached { node, because } => {
                reported.insert(*node);
                findings.push(unreached(
                    tree,
                    *node,
                    because,
                    "can never be reached",
                    "change that, or remove the branch",
                ));
            }
            Proof::Always { node, value, because } => findings.extend(always(tree, *node, *value, because)),
        }
    }
    for proof in usual {
        if let Proof::Unreached { node, because } = proof
            && !reported.contains(node)
            && is_shadowed(tree, *node, because)
        {
            let advice = "change a condition, or the order of the branches";
            findings.push(unreached(tree, *node, because, "is never reached unless an action fails", advice));
        }
    }
    findings
}

/// Whether other conditions rule the branch out. One that simply follows an unguarded action is that action's fallback.
fn is_shadowed(tree: &Tree, node: NodeId, because: &[Fact]) -> bool {
    because
        .iter()
        .any(|fact| fact.node != node && fact.set != Set::NONE && conditions(tree, fact.node).next().is_some())
}

fn unreached(tree: &Tree, id: NodeId, because: &[Fact], verdict: &str, advice: &str) -> Diagnostic {
    let node = tree.node(id);
    let own = expression(node).filter(|_| because.last().is_some_and(|fact| fact.node == id));
    let span = own.map_or(node.span, |formula| formula.span);
    let has_more = own.is_none() && node.parent.is_some_and(|parent| tree.node(parent).children.last() != Some(&id));
    let cause = match because {
        [only] => format!("{} cannot {}", subject(tree, only, span), predicate(tree, only)),
        _ => {
            let needs =
                because.iter().map(|fact| format!("{} to {}", subject(tree, fact, span), predicate(tree, fact)));
            format!("it needs {}, which cannot happen together", list(needs.collect()))
        }
    };
    let others = if has_more { ", like those after it," } else { "" };
    Diagnostic::warning(span, format!("this branch{others} {verdict}: {cause}; {advice}"))
}

fn always(tree: &Tree, id: NodeId, value: bool, because: &[Fact]) -> Option<Diagnostic> {
    let node = tree.node(id);
    // `<Check expression="true"/>` is the way to write a leaf that just succeeds.
    let formula =
        expression(node).filter(|formula| !(node.children.is_empty() && matches!(formula.expr, Expr::Literal(_))))?;
    let needs =
        because.iter().map(|fact| format!("{} to {}", subject(tree, fact, formula.span), predicate(tree, fact)));
    let cause = match list(needs.collect()) {
        none if none.is_empty() => none,
        needs => format!(" here, since getting here needs {needs}"),
    };
    let message =
        format!("{} is always {value}{cause}; change it, or remove the {}", quoted(&formula.text), node.kind.name());
    Some(Diagnostic::warning(formula.span, message))
}

/// Whether the fact is about the node's own expression and no more.
fn value_of(tree: &Tree, fact: &Fact) -> Option<bool> {
    let node = tree.node(fact.node);
    let is_plain = || *node.kind == kinds::condition::KIND && conditions(tree, fact.node).nth(1).is_none();
    match fact.claim {
        Claim::Is(value) => Some(value),
        _ if expression(node).is_none() => None,
        Claim::Ends(status) if *node.kind == kinds::check::KIND => Some(status == Status::Success),
        Claim::Ends(Status::Failure) if is_plain() && fact.set != Set::NONE => Some(false),
        Claim::Ends(_) => None,
    }
}

fn subject(tree: &Tree, fact: &Fact, from: Span) -> String {
    let node = tree.node(fact.node);
    if let Some(formula) = expression(node).filter(|_| value_of(tree, fact).is_some()) {
        let place =
            if formula.span == from { String::new() } else { format!(" ({})", place(tree, formula.span, from)) };
        return format!("{}{place}", quoted(&formula.text));
    }
    let name = match &node.detail {
        Detail::SubTree { template, .. } => format!("subtree {}", quoted(template)),
        _ => node.kind.name().into(),
    };
    let asked = match list(conditions(tree, fact.node).map(quoted).collect()) {
        asked if asked.is_empty() || fact.set == Set::NONE => String::new(),
        asked => format!(", which asks {asked}"),
    };
    format!("the {name} ({}{asked})", place(tree, node.span, from))
}

fn predicate(tree: &Tree, fact: &Fact) -> &'static str {
    match (value_of(tree, fact), fact.claim) {
        (Some(true), _) => "be true",
        (Some(false), _) => "be false",
        (None, Claim::Ends(Status::Success)) => "succeed",
        (None, _) => "fail",
    }
}

fn place(tree: &Tree, span: Span, from: Span) -> String {
    if span.file != from.file {
        return tree.sources.file_and_line(span);
    }
    format!("line {}", tree.sources.get(span.file).line_at(span.start).0)
}

/// The expressions that are asked in a branch, as written.
fn conditions(tree: &Tree, top: NodeId) -> impl Iterator<Item = &str> {
    let below = tree.nodes[top as usize + 1..].iter().take_while(move |node| node.parent >= Some(top));
    std::iter::once(tree.node(top)).chain(below).take(SEARCHED).filter_map(|node| Some(&*expression(node)?.text))
}

/// "a, b and c"
fn list(mut items: Vec<String>) -> String {
    if items.len() > LISTED + 1 {
        let rest = items.split_off(LISTED).len();
        items.push(format!("{rest} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

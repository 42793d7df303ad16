//! Proofs about a tree: what can never happen, and what always does.
//!
//! Nothing here claims what is false. Any variable may hold any value of its type as a tick begins, any action may fail,
//! and actions, sensors and the game's functions may write the blackboard. The work is bounded; a proof that needs more
//! goes unsaid.

mod branches;
#[cfg(feature = "cli")]
pub mod choices;
mod coverage;
mod domain;
mod effects;
mod facts;
mod hints;
mod meaning;
mod sets;
#[cfg(test)]
mod tests;
mod walk;
mod witness;

pub use coverage::Coverage;

use crate::diagnostic::Diagnostic;
use crate::limits::MAX_PROBLEMS;
use crate::tree::Tree;
use walk::{Given, Walk};

/// What is known of a tree's surroundings.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The text of its scripts. A variable that they mention is in use.
    pub scripts: &'a str,
    /// Whether another template uses it. Picking no action is then how it gives way.
    pub is_subtree: bool,
}

pub struct Report {
    /// Warnings, in file order. Those about the nodes of a subtree are in that template's own report.
    pub findings: Vec<Diagnostic>,
    pub coverage: Coverage,
}

pub fn report(tree: &Tree, context: &Context) -> Report {
    let certain = Walk::through(tree, Given::Nothing).0.proofs;
    let (usual, exits) = Walk::through(tree, Given::NoActionFails);
    let coverage = coverage::coverage(tree, exits.failure.when);
    let mut findings = branches::findings(tree, &certain, &usual.proofs);
    findings.extend(hints::unused_variables(tree, context.scripts));
    findings.extend(hints::mistaken_sequences(tree));
    if let (Coverage::Gap(witness), false) = (&coverage, context.is_subtree) {
        findings.push(coverage::finding(tree, witness));
    }
    findings.sort();
    findings.truncate(MAX_PROBLEMS + 1);
    if let Some(last) = findings.get_mut(MAX_PROBLEMS) {
        last.message = format!("there are more warnings; only the first {MAX_PROBLEMS} are listed");
    }
    Report { findings, coverage }
}

/// The warnings about a tree of whose surroundings nothing is known.
pub fn findings(tree: &Tree) -> Vec<Diagnostic> {
    report(tree, &Context::default()).findings
}

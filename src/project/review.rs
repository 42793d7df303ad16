//! All that can be said about a load without the game. `check` and the editor both show it.

use super::loads::{Load, Storage};
use super::planned;
use super::scripts::Scripts;
use behavior_tree::analysis::{self, Context, Coverage};
use behavior_tree::diagnostic::Diagnostic;
use behavior_tree::source::Sources;
use behavior_tree::tree::{Compiled, Detail, NodeId, Options, Select, Tree};
use std::collections::HashSet;

pub struct Review {
    /// The load's own, those of its scripts, and the findings about its trees.
    pub diagnostics: Vec<Diagnostic>,
    /// What their spans point into: the load's files, and after them its scripts.
    pub sources: Sources,
    /// One for each tree.
    pub coverage: Vec<Coverage>,
}

/// Compiles and reviews each load. This is all that `check` reports, apart from a catalog that cannot be read.
pub fn review_all(loads: &[Load], storage: &dyn Storage) -> Vec<(Compiled, Review)> {
    let compiled: Vec<_> = loads.iter().map(compile).collect();
    let named: HashSet<_> = compiled.iter().flat_map(|compiled| &compiled.trees).flat_map(subtrees).collect();
    let used: HashSet<_> = named.into_iter().map(|(file, name)| (storage.real_path(file), name.to_owned())).collect();
    let is_subtree = |tree: &Tree| used.contains(&(storage.real_path(file_of(tree, 0)), tree.name.clone()));
    let reviewed = |(load, compiled): (&Load, Compiled)| {
        let review = review(load, &compiled, storage, &is_subtree);
        (compiled, review)
    };
    loads.iter().zip(compiled).map(reviewed).collect()
}

fn compile(load: &Load) -> Compiled {
    let catalog = planned::catalog(load);
    load.project.compile(Select::All, &Options { catalog: catalog.as_ref(), scripts: true, constants: &[] })
}

pub fn file_of(tree: &Tree, node: NodeId) -> &str {
    &tree.sources.get(tree.node(node).span.file).path
}

/// The file and the name of each template that a tree uses.
fn subtrees(tree: &Tree) -> impl Iterator<Item = (&str, &str)> {
    tree.nodes.iter().filter_map(|node| match &node.detail {
        Detail::SubTree { template, .. } => Some((file_of(tree, *node.children.first()?), &**template)),
        _ => None,
    })
}

fn review(load: &Load, compiled: &Compiled, storage: &dyn Storage, is_subtree: &dyn Fn(&Tree) -> bool) -> Review {
    let (mut diagnostics, mut coverage) = (compiled.diagnostics.clone(), Vec::new());
    let scripts = Scripts::read(load, compiled, storage);
    diagnostics.extend(scripts.check(is_subtree).into_iter().chain(planned::warnings(load)));
    let warned: HashSet<_> = compiled.diagnostics.iter().map(|diagnostic| diagnostic.span).collect();
    let is_repeated = |finding: &Diagnostic, tree: &Tree| {
        warned.contains(&finding.span)
            && tree.variables.iter().any(|variable| variable.sensor.is_some() && variable.span == Some(finding.span))
    };
    for tree in &compiled.trees {
        let report = analysis::report(tree, &Context { scripts: &scripts.text_of(tree), is_subtree: is_subtree(tree) });
        // An unused variable that has a sensor has a warning from the load already.
        diagnostics.extend(report.findings.into_iter().filter(|finding| !is_repeated(finding, tree)));
        coverage.push(report.coverage);
    }
    // A subtree's unused variable is found again in each tree that uses it.
    diagnostics.sort();
    diagnostics.dedup();
    Review { diagnostics, sources: scripts.sources, coverage }
}

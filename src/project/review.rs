//! All that can be said about a load without the game. `check` and the editor both show it.

use super::loads::{Load, Storage};
use behavior_tree::analysis::{self, Context, Coverage};
use behavior_tree::diagnostic::Diagnostic;
use behavior_tree::expression::quoted;
use behavior_tree::tree::{Compiled, Detail, NodeId, Script, Tree};
use std::collections::{HashMap, HashSet};

/// Gives a file's bytes, or why not.
pub type Read<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

pub struct Review {
    /// The load's own, those of its scripts, and the findings about its trees.
    pub diagnostics: Vec<Diagnostic>,
    /// One for each tree.
    pub coverage: Vec<Coverage>,
}

/// Compiles and reviews each load. This is all that `check` reports, apart from a catalog that cannot be read.
pub fn review_all(loads: &[Load], storage: &dyn Storage) -> Vec<(Compiled, Review)> {
    let compiled: Vec<_> = loads.iter().map(Load::compile).collect();
    let named: HashSet<_> = compiled.iter().flat_map(|compiled| &compiled.trees).flat_map(subtrees).collect();
    let used: HashSet<_> = named.into_iter().map(|(file, name)| (storage.real_path(file), name.to_owned())).collect();
    let is_subtree = |tree: &Tree| used.contains(&(storage.real_path(file_of(tree, 0)), tree.name.clone()));
    let reviewed = |compiled: Compiled| {
        let review = review(&compiled, &|path| storage.read_script(path), &is_subtree);
        (compiled, review)
    };
    compiled.into_iter().map(reviewed).collect()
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

pub fn review(compiled: &Compiled, read: Read, is_subtree: &dyn Fn(&Tree) -> bool) -> Review {
    let (mut diagnostics, mut coverage) = (compiled.diagnostics.clone(), Vec::new());
    let scripts = compiled.scripts.iter().chain(&compiled.root_scripts);
    let mut texts = HashMap::new();
    for script in scripts {
        let text = texts.entry(&script.paths).or_insert_with(|| read_script(script, read));
        diagnostics.extend(check_script(script, text.as_deref()));
    }
    let warned: HashSet<_> = compiled.diagnostics.iter().map(|diagnostic| diagnostic.span).collect();
    let is_repeated = |finding: &Diagnostic, tree: &Tree| {
        warned.contains(&finding.span)
            && tree.variables.iter().any(|variable| variable.sensor.is_some() && variable.span == Some(finding.span))
    };
    for tree in &compiled.trees {
        let paths: HashSet<_> = tree.scripts.iter().map(|script| &script.paths).collect();
        let scripts: Vec<&str> = paths.into_iter().filter_map(|paths| texts.get(paths)?.as_deref()).collect();
        let report = analysis::report(tree, &Context { scripts: &scripts.join("\n"), is_subtree: is_subtree(tree) });
        // An unused variable that has a sensor has a warning from the load already.
        diagnostics.extend(report.findings.into_iter().filter(|finding| !is_repeated(finding, tree)));
        coverage.push(report.coverage);
    }
    // A subtree's unused variable is found again in each tree that uses it.
    diagnostics.sort();
    diagnostics.dedup();
    Review { diagnostics, coverage }
}

fn read_script(script: &Script, read: Read) -> Option<String> {
    script.paths.iter().find_map(|path| read(path).ok()).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// What can be said against a script without running it. `text` is `None` if it cannot be read.
fn check_script(script: &Script, text: Option<&str>) -> Option<Diagnostic> {
    let Some(text) = text else {
        let places: Vec<_> = script.paths.iter().map(|path| format!("`{path}`")).collect();
        return Some(Diagnostic::error(script.span, format!("cannot read the script at {}", places.join(" or "))));
    };
    if text.starts_with('\u{1B}') {
        return Some(Diagnostic::error(script.span, "this script is compiled; only Lua source text is loaded"));
    }
    let entry = script.entry.as_ref().filter(|entry| !text.contains(*entry))?;
    let message = format!("the script does not mention its entry {}; define that function in it", quoted(entry));
    Some(Diagnostic::warning(script.span, message))
}

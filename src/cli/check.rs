//! `behavior-tree check`: every load problem, and what can be proved about the trees that load.

use super::{Outcome, print};
use crate::project::disk;
use crate::project::loads::{Load, Loads, identity};
use crate::project::problem::{GREEN, Problem, RED, YELLOW, plain};
use crate::project::review::{Review, review};
use behavior_tree::analysis::Coverage;
use behavior_tree::diagnostic::Severity;
use behavior_tree::expression::quoted;
use behavior_tree::tree::{Detail, NodeId, Tree};
use serde::Serialize;
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// Tree files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print one JSON object, for tools
    #[arg(long)]
    json: bool,
}

/// As it is printed by `--json`.
#[derive(Default, Serialize)]
struct Results {
    version: u32,
    errors: usize,
    warnings: usize,
    files: BTreeSet<String>,
    problems: BTreeSet<Problem>,
    proofs: BTreeSet<Proof>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Proof {
    file: String,
    template: String,
    message: &'static str,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut loads = Loads::default();
    arguments.paths.iter().for_each(|path| loads.add(path));
    let mut results = Results { version: 1, problems: loads.problems.into_iter().collect(), ..Results::default() };
    let subtrees = loads.loads.iter().flat_map(|load| &load.compiled.trees).flat_map(subtrees).collect();
    loads.loads.iter().for_each(|load| results.add(load, &subtrees));
    results.errors = results.problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    results.warnings = results.problems.len() - results.errors;
    let json = || serde_json::to_string_pretty(&results).map(|json| json + "\n").map_err(|error| error.to_string());
    print(&if arguments.json { json()? } else { results.text() })?;
    let fails = results.errors > 0 || (arguments.strict && results.warnings > 0);
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// A template's file and name.
type Template<'a> = (PathBuf, &'a str);

fn file_of(tree: &Tree, node: NodeId) -> &str {
    &tree.sources.get(tree.node(node).span.file).path
}

fn subtrees(tree: &Tree) -> impl Iterator<Item = Template<'_>> {
    let used = tree.nodes.iter().filter_map(|node| match &node.detail {
        Detail::SubTree { template, .. } => Some((file_of(tree, *node.children.first()?), &**template)),
        _ => None,
    });
    used.collect::<HashSet<_>>().into_iter().map(|(file, name)| (identity(file), name))
}

impl Results {
    fn add(&mut self, Load { project, compiled }: &Load, subtrees: &HashSet<Template>) {
        let is_subtree = |tree: &Tree| subtrees.contains(&(identity(file_of(tree, 0)), &*tree.name));
        let Review { diagnostics, coverage } = review(compiled, &|path| disk::read(path), &is_subtree);
        for (tree, coverage) in compiled.trees.iter().zip(coverage) {
            let message = match coverage {
                Coverage::Complete => "every tick picks an action",
                Coverage::CompleteWithoutNan => "every tick picks an action, unless a float is NaN",
                Coverage::Gap(_) | Coverage::Unknown => continue,
            };
            self.proofs.insert(Proof { file: file_of(tree, 0).into(), template: tree.name.clone(), message });
        }
        self.files.extend(project.sources().iter().map(|source| source.path.clone()));
        self.problems.extend(diagnostics.into_iter().map(|diagnostic| Problem::new(diagnostic, project.sources())));
    }

    fn text(&self) -> String {
        let problems = self.problems.iter().map(|problem| format!("{problem}\n"));
        let proofs = self.proofs.iter().map(|Proof { file, template, message }| {
            format!("{}: {GREEN}proved{GREEN:#} for {}: {message}\n", plain(file), quoted(template))
        });
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (errors, warnings) = (count(self.errors, "error"), count(self.warnings, "warning"));
        let verdict = match (self.errors, self.warnings) {
            (0, 0) => format!("{GREEN}no problems{GREEN:#}"),
            (0, _) => format!("{YELLOW}{warnings}{YELLOW:#}"),
            (_, 0) => format!("{RED}{errors}{RED:#}"),
            _ => format!("{RED}{errors}{RED:#} and {YELLOW}{warnings}{YELLOW:#}"),
        };
        problems.chain(proofs).chain([format!("Checked {}: {verdict}\n", count(self.files.len(), "file"))]).collect()
    }
}

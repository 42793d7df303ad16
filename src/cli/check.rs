//! `behavior-tree check`: every load problem, and what can be proved about the trees that load.

use super::output::{Outcome, count, print};
use crate::project::disk;
use crate::project::loads::{self, Disk, Load, Storage};
use crate::project::problem::{GREEN, Problem, RED, YELLOW, plain};
use crate::project::review::{Review, file_of, review_all};
use behavior_tree::analysis::Coverage;
use behavior_tree::diagnostic::Severity;
use behavior_tree::expression::quoted;
use behavior_tree::tree::Compiled;
use serde::Serialize;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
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
    /// By real path.
    #[serde(skip)]
    names: HashMap<String, String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Proof {
    file: String,
    template: String,
    message: &'static str,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let (results, _) = check(&arguments.paths);
    let json = || serde_json::to_string_pretty(&results).map(|json| json + "\n").map_err(|error| error.to_string());
    print(&if arguments.json { json()? } else { results.text() })?;
    let fails = results.errors > 0 || (arguments.strict && results.warnings > 0);
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The tree files at these paths, or else their errors as text.
pub fn sound_files(paths: &[PathBuf]) -> Result<Vec<String>, String> {
    let (results, files) = check(paths);
    let errors = results.problems.iter().filter(|problem| problem.severity == Severity::Error);
    if results.errors == 0 { Ok(files) } else { Err(errors.map(|problem| format!("{problem}\n")).collect()) }
}

/// Also gives the tree files at these paths.
fn check(paths: &[PathBuf]) -> (Results, Vec<String>) {
    let mut results = Results { version: 1, ..Results::default() };
    let (mut loads, mut all_files) = (Vec::new(), Vec::new());
    for path in paths {
        let files = tree_files(path, &mut results.problems);
        let found = loads::load(files.iter().map(String::as_str), &Disk);
        loads.extend(found.into_iter().map(|load| Load { is_lone_file: !path.is_dir(), ..load }));
        all_files.extend(files);
    }
    for (load, (compiled, review)) in loads.iter().zip(review_all(&loads, &Disk)) {
        results.add(load, &compiled, review);
    }
    results.errors = results.problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    results.warnings = results.problems.len() - results.errors;
    (results, all_files)
}

/// The file at this path, or else the tree files in this folder and in those below it.
fn tree_files(path: &Path, problems: &mut BTreeSet<Problem>) -> Vec<String> {
    if !path.is_dir() {
        return vec![path.to_string_lossy().into_owned()];
    }
    let (found, failures) = disk::search(path, "xml");
    problems.extend(failures.into_iter().map(|(folder, message)| Problem::at(&folder, (1, 1), message)));
    if found.is_empty() {
        problems.insert(Problem::at(path, (1, 1), "there is no `.xml` file in this folder".into()));
    }
    found
}

impl Results {
    fn add(&mut self, load: &Load, compiled: &Compiled, Review { diagnostics, sources, coverage }: Review) {
        if let Err((place, message)) = &load.catalog {
            self.problems.insert(Problem::at(&Path::new(&load.folder).join(disk::CATALOG), *place, message.clone()));
        }
        for (tree, coverage) in compiled.trees.iter().zip(coverage) {
            let message = match coverage {
                Coverage::Complete => "every tick picks an action",
                Coverage::CompleteWithoutNan => "every tick picks an action, unless a float is NaN",
                Coverage::Gap(_) | Coverage::Unknown => continue,
            };
            let file = self.name_of(file_of(tree, 0));
            self.proofs.insert(Proof { file, template: tree.name.clone(), message });
        }
        for (_, path) in load.project.paths() {
            let file = self.name_of(path);
            self.files.insert(file);
        }
        for diagnostic in diagnostics {
            let mut problem = Problem::new(diagnostic, &sources);
            problem.file = self.name_of(&problem.file);
            self.problems.insert(problem);
        }
    }

    /// The first path by which any load has reached this file, so that it is counted and reported once.
    fn name_of(&mut self, path: &str) -> String {
        self.names.entry(Disk.real_path(path)).or_insert_with(|| path.to_owned()).clone()
    }

    fn text(&self) -> String {
        let problems = self.problems.iter().map(|problem| format!("{problem}\n"));
        let proofs = self.proofs.iter().map(|Proof { file, template, message }| {
            format!("{}: {GREEN}proved{GREEN:#} for {}: {message}\n", plain(file), quoted(template))
        });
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

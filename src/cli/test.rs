//! `behavior-tree test`: replays the scenarios beside tree files.

use super::output::{Outcome, count, print};
use crate::project::disk;
use crate::project::loads::{self, Disk, Load, Storage};
use crate::project::problem::{GREEN, RED, YELLOW, plain};
use crate::project::review::file_of;
use crate::project::runnable::{self, Runnable};
use crate::scenarios::{self, Damage, Difference, EXTENSION, File};
use crate::script;
use behavior_tree::document::Document;
use behavior_tree::expression::quoted;
use behavior_tree::tree::{NodeId, Tree, paths};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// Tree files, scenario files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// A node's file and its offset there, which are the same in each tree that has the node.
type Place = (String, u32);

#[derive(Default)]
struct Results {
    played: usize,
    changed: usize,
    errors: usize,
    text: String,
    /// By the real path of the file and the template's name.
    trees: BTreeMap<(String, Option<String>), Result<Runnable, String>>,
    reached: HashSet<Place>,
    /// The tree files that were asked for.
    files: BTreeSet<String>,
    seen: HashSet<String>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut results = Results::default();
    arguments.paths.iter().for_each(|path| results.test(path));
    let Results { played, changed, errors, .. } = results;
    let verdict = match (changed, errors) {
        (0, 0) => format!("{GREEN}none changed{GREEN:#}"),
        (_, 0) => format!("{RED}{changed} changed{RED:#}"),
        _ => format!("{RED}{changed} changed, and {}{RED:#}", count(errors, "error")),
    };
    print(&format!("{}{}Played {}: {verdict}\n", results.text, results.unreached(), count(played, "scenario")))?;
    Ok(if changed + errors > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

impl Results {
    fn test(&mut self, path: &Path) {
        let name = paths::normalize(&path.to_string_lossy());
        let (trees, loads, mut files) = if path.is_dir() {
            let ((trees, failures), (files, _)) = (disk::search(path, "xml"), disk::search(path, EXTENSION));
            failures.iter().for_each(|(folder, message)| self.error(&folder.to_string_lossy(), message));
            let loads = loads::load(trees.iter().map(String::as_str), &Disk);
            (trees, loads, files)
        } else if path.exists() {
            let file = Some(scenarios::beside(&name)).filter(|file| Path::new(file).exists());
            let tree = if file.as_ref() == Some(&name) { path.with_extension("xml") } else { path.to_owned() };
            (vec![tree.to_string_lossy().into_owned()], loads::around(&name, &Disk), Vec::from_iter(file))
        } else {
            return self.error(&name, "there is no such file or folder");
        };
        let trees: HashMap<_, _> =
            trees.iter().map(|it| paths::normalize(it)).map(|it| (scenarios::beside(&it), it)).collect();
        self.files.extend(trees.values().cloned());
        files.retain(|file| self.seen.insert(Disk.real_path(file)));
        for file in files.iter().map(|file| paths::normalize(file)) {
            match (trees.get(&file), disk::read(&file).map(|bytes| File::read(&script::decode(&bytes)))) {
                (None, _) => self.error(&file, "no tree file of this name is beside it; rename it, or remove it"),
                (_, Err(reason)) => self.error(&file, &format!("cannot read it: {reason}")),
                (_, Ok(Err(Damage { line, message }))) => self.error(&format!("{file}:{line}"), &message),
                (Some(tree), Ok(Ok(scenarios))) => self.play(&file, &scenarios, tree, &loads),
            }
        }
    }

    fn error(&mut self, place: &str, message: &str) {
        self.errors += 1;
        self.text += &format!("{RED}{}: {RED:#}{}\n", plain(place), plain(message));
    }

    fn play(&mut self, path: &str, file: &File, tree: &str, loads: &[Load]) {
        for section in &file.sections {
            let compile = || runnable::compile(tree, section.template.as_deref(), &Disk, loads);
            let runnable = self.trees.entry((Disk.real_path(tree), section.template.clone())).or_insert_with(compile);
            let (name, mut reached) = (quoted(&section.name), BTreeSet::new());
            let runnable = match runnable.clone() {
                Ok(runnable) => runnable,
                Err(error) => {
                    self.error(&format!("{path}:{}", section.lines.start + 1), &format!("{name} cannot run: {error}"));
                    continue;
                }
            };
            let replay = file.replay(section, &runnable, |trial, _| reached.extend(trial.reached()));
            self.reached.extend(places(&runnable.machine.plan.tree, reached));
            self.played += 1;
            if let Some(Difference { line, tick, message }) = replay.first_difference {
                self.changed += 1;
                let (path, message) = (plain(path), plain(&message));
                self.text += &format!("{RED}{path}:{line}: {RED:#}{name} changed at tick {tick}: {message}\n");
            }
        }
    }

    /// The top of each branch that no scenario enters, and the files in which none enters anything.
    fn unreached(&self) -> String {
        let (mut found, mut tried) = (BTreeMap::new(), HashSet::new());
        for tree in self.trees.values().flatten().map(|runnable| &runnable.machine.plan.tree) {
            let places = places(tree, 0..tree.nodes.len() as NodeId);
            let is_reached = |id: NodeId| self.reached.contains(&places[id as usize]);
            for (id, node) in
                (0..).zip(&tree.nodes).filter(|(id, it)| !is_reached(*id) && it.parent.is_none_or(is_reached))
            {
                let what = plain(format!("{} {}", tree.spelling(id), tree.text(id)).trim());
                let rest = if node.children.is_empty() { "" } else { ", nor what is below it" };
                let place = plain(&tree.sources.file_and_line(node.span));
                found.insert(
                    places[id as usize].clone(),
                    format!("{YELLOW}{place}: {YELLOW:#}no scenario reaches `{what}`{rest}\n"),
                );
            }
            tried.extend(places.into_iter().map(|(file, _)| file));
        }
        let has_templates = |file: &&String| {
            let root = disk::read(file).ok().and_then(|bytes| Document::read(file, &bytes, 0).root);
            root.is_some_and(|root| root.children_named("BehaviorTemplate").next().is_some())
        };
        let untried = self.files.iter().filter(|file| !tried.contains(&Disk.real_path(file))).filter(has_templates);
        let untried = untried.map(|file| format!("{YELLOW}{}: {YELLOW:#}no scenario reaches this file\n", plain(file)));
        found.into_values().chain(untried).collect()
    }
}

fn places(tree: &Tree, nodes: impl IntoIterator<Item = NodeId>) -> Vec<Place> {
    let mut real_paths = HashMap::new();
    let place = |id| {
        let file = real_paths.entry(file_of(tree, id)).or_insert_with_key(|file| Disk.real_path(file));
        (file.clone(), tree.node(id).span.start)
    };
    nodes.into_iter().map(place).collect()
}

//! The problems that `check` would report for the files as they are being edited, each with its element.

use super::loading::{Files, Loaded, value_of};
use super::workspace::{Id, gone};
use crate::project::disk::CATALOG;
use crate::project::loads::Storage;
use crate::project::review::review_all;
use behavior_tree::diagnostic::{Diagnostic, Severity};
use behavior_tree::source::Sources;
use behavior_tree::tree::{Catalog, Offer, Options, Project, Select, Tree, paths};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Problem {
    pub file: String,
    line: usize,
    pub element: Option<Id>,
    /// As the file spells it.
    pub attribute: Option<String>,
    pub severity: Severity,
    pub message: String,
}

pub fn problems(Loaded { files, loads }: &Loaded) -> BTreeSet<Problem> {
    let mut problems = BTreeSet::new();
    for (load, (_, review)) in loads.iter().zip(review_all(loads, files)) {
        if let Err(((line, _), message)) = load.catalog.clone() {
            let file = format!("{}{CATALOG}", load.folder);
            problems.insert(Problem { file, line, element: None, attribute: None, severity: Severity::Error, message });
        }
        problems.extend(review.diagnostics.into_iter().map(|found| locate(files, found, &review.sources)));
    }
    problems
}

fn locate(files: &Files, Diagnostic { span, severity, message }: Diagnostic, sources: &Sources) -> Problem {
    let source = sources.get(span.file);
    let found = files.versions.get(&source.path).and_then(|version| Some((version, version.at(span.start)?)));
    let mut attributes = found.iter().flat_map(|(_, element)| &element.attributes);
    let attribute = attributes.find(|it| (it.name_span.start..=it.value_span.end).contains(&span.start));
    Problem {
        file: source.path.clone(),
        line: source.line_at(span.start).0,
        element: found.map(|(version, element)| version.id(element)),
        attribute: attribute.map(|attribute| attribute.name.clone()),
        severity,
        message,
    }
}

/// A tree, and what is known of its actions.
pub struct Runnable {
    pub tree: Tree,
    pub actions: BTreeMap<String, Offer>,
}

/// The template that has this id, ready to run: as `loadTree` finds it, or failing that as `loadFolder` does.
///
/// The game need not have its actions, sensors and functions yet. What the catalog says of the actions' parameters is
/// followed, unless the tree breaks with that.
pub fn compile(files: Files, template: Id) -> Result<Runnable, String> {
    let loaded = files.load();
    let (path, element) = loaded.files.find(template)?;
    let mut alone = Project::new();
    alone.open(path);
    alone.read_with_real_paths(|path| loaded.files.read(path), |path| Some(path.to_owned()));
    let with_folder = loaded.loads.iter().find(|load| load.project.find(path).is_some());
    let directory = with_folder.map_or(paths::folder(path), |load| &load.folder);
    let known = loaded.files.catalog(directory).ok().flatten().unwrap_or_default();
    let attempt = |project: &Project, described: &BTreeMap<String, Offer>| {
        let offers = |names: Vec<String>| names.into_iter().map(|name| (name, Offer::default()));
        let catalog = Catalog {
            actions: offers(project.behaviors()).chain(described.clone()).collect(),
            sensors: offers(project.sensors()).collect(),
            functions: offers(project.functions()).collect(),
            shared: known.shared.clone(),
            ..Catalog::default()
        };
        let chosen = Select::One { file: project.find(path).ok_or_else(gone)?, name: Some(value_of(element, "name")) };
        let mut compiled = project.compile(chosen, &Options { catalog: Some(&catalog), scripts: true, constants: &[] });
        let tree = compiled.trees.pop().ok_or_else(|| {
            let first = compiled.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
            first.map_or_else(gone, |it| format!("{}: {}", project.sources().file_and_line(it.span), it.message))
        })?;
        Ok(Runnable { tree, actions: catalog.actions })
    };
    let either = |project| attempt(project, &known.actions).or_else(|_: String| attempt(project, &BTreeMap::new()));
    // The folder's error is the one that the page lists. Alone, a file may only lack what its neighbours have.
    either(&alone).or_else(|error| with_folder.map_or(Err(error), |load| either(&load.project)))
}

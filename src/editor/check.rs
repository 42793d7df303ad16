//! Runs the loader and the proofs over the files as they are being edited, and finds each problem's element.

use super::folder::Folder;
use super::workspace::{Id, Version, Workspace, gone, value_of};
use crate::project::review::review;
use behavior_tree::diagnostic::{Diagnostic, Severity};
use behavior_tree::source::Sources;
use behavior_tree::tree::{Catalog, Options, Project, Select, Tree, paths};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    file: String,
    line: usize,
    element: Option<Id>,
    attribute: Option<String>,
    severity: Severity,
    message: String,
}

/// A copy of the workspace, cheap to make.
pub struct Files {
    folder: Folder,
    versions: BTreeMap<String, Arc<Version>>,
    catalogs: BTreeMap<String, Result<Option<Catalog>, String>>,
}

impl Files {
    pub fn of(workspace: &Workspace) -> Self {
        let versions = workspace.files.iter().map(|(path, file)| (path.clone(), file.version.clone())).collect();
        Self { folder: workspace.folder.clone(), versions, catalogs: workspace.catalogs.clone() }
    }

    /// Each directory is loaded as one whole, and a file that another includes is checked along with that one.
    pub fn problems(&self) -> BTreeSet<Problem> {
        let mut problems = BTreeSet::new();
        let mut waiting = BTreeSet::new();
        for (path, version) in &self.versions {
            match version.root() {
                Some(_) => _ = waiting.insert((paths::folder(path), path.as_str())),
                None => _ = problems.insert(whole_file(path, "this file cannot be read".into())),
            }
        }
        while let Some(&(directory, first)) = waiting.first() {
            let mut project = self.load(waiting.iter().filter(|(found, _)| *found == directory).map(|(_, path)| *path));
            let loaded: BTreeSet<_> = project.sources().iter().map(|source| source.path.clone()).collect();
            for path in &loaded {
                let known = self.versions.get_key_value(path).map(|(known, _)| known.as_str());
                if known.is_some_and(|known| waiting.remove(&(paths::folder(known), known))) {
                    project.open(path);
                }
            }
            waiting.remove(&(directory, first));
            if let Some(Err(message)) = self.catalogs.get(directory) {
                problems.insert(whole_file(first, format!("`{directory}catalog.json`: {message}")));
            }
            let found = self.diagnose(&project, directory);
            problems.extend(found.into_iter().map(|diagnostic| self.locate(diagnostic, project.sources())));
        }
        problems
    }

    fn diagnose(&self, project: &Project, directory: &str) -> Vec<Diagnostic> {
        let compiled = project.compile(Select::All, &self.options(directory));
        let used: BTreeSet<_> = compiled.trees.iter().flat_map(subtrees).collect();
        review(&compiled, &|path| self.folder.read_script(path), &|tree| used.contains(&*tree.name)).diagnostics
    }

    /// The template that has this id, ready to run. The game's actions play no part in that.
    pub fn compile(&self, template: Id) -> Result<Tree, String> {
        let found = self.versions.iter().find_map(|(path, version)| Some((path, version.find(template)?.0)));
        let (path, element) = found.ok_or_else(gone)?;
        let directory = paths::folder(path);
        let shared = self.options(directory).catalog.map(|catalog| catalog.shared.clone()).unwrap_or_default();
        let attempt = |mut project: Project| {
            let offers = |names: Vec<String>| names.into_iter().map(|name| (name, Default::default())).collect();
            let (actions, sensors) = (offers(project.behaviors()), offers(project.sensors()));
            let catalog = Catalog { actions, sensors, shared: shared.clone(), ..Catalog::default() };
            let chosen = Select::One { file: project.open(path), name: Some(value_of(element, "name")) };
            let mut compiled = project.compile(chosen, &Options { catalog: Some(&catalog), scripts: true });
            compiled.trees.pop().ok_or_else(|| {
                let first = compiled.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
                first.map_or_else(gone, |error| {
                    format!("{}: {}", project.sources().file_and_line(error.span), error.message)
                })
            })
        };
        let beside =
            self.versions.iter().filter(|(other, it)| paths::folder(other) == directory && it.root().is_some());
        let with_directory = |error| attempt(self.load(beside.map(|(path, _)| path.as_str()))).or(Err(error));
        attempt(self.load([path.as_str()])).or_else(with_directory)
    }

    fn options(&self, directory: &str) -> Options<'_> {
        Options { catalog: self.catalogs.get(directory).and_then(|read| read.as_ref().ok()?.as_ref()), scripts: true }
    }

    fn load<'a>(&self, entries: impl IntoIterator<Item = &'a str>) -> Project {
        let mut project = Project::new();
        entries.into_iter().for_each(|path| _ = project.open(path));
        project.read_with(|path| match self.versions.get(path) {
            Some(version) if version.root().is_none() => Err("it cannot be parsed".into()),
            // The mark outranks whatever encoding the text declares, so offsets are the same as the editor's.
            Some(version) => Ok(format!("\u{FEFF}{}", version.text()).into_bytes()),
            None => self.folder.read(path),
        });
        project
    }

    fn locate(&self, Diagnostic { span, severity, message }: Diagnostic, sources: &Sources) -> Problem {
        let source = sources.get(span.file);
        let found = self.versions.get(&source.path).and_then(|version| Some((version, version.at(span.start)?)));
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
}

fn whole_file(path: &str, message: String) -> Problem {
    Problem { file: path.into(), line: 1, element: None, attribute: None, severity: Severity::Error, message }
}

fn subtrees(tree: &Tree) -> impl Iterator<Item = &str> {
    tree.nodes.iter().map(|node| &*node.template).filter(|&template| template != tree.name)
}

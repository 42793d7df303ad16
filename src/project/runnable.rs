//! One template, ready to run without the game.

use super::loads::{Load, Storage};
use behavior_tree::machine::Machine;
use behavior_tree::tree::{Catalog, Offer, Options, Project, Select, paths};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A tree, and what is known of its actions.
#[derive(Clone)]
pub struct Runnable {
    pub machine: Arc<Machine>,
    pub actions: Arc<BTreeMap<String, Offer>>,
}

#[cfg(test)]
impl Runnable {
    /// The first template of a file that needs no other.
    pub fn of(text: &str) -> Self {
        let mut project = Project::new();
        let file = project.open_text("t.xml", text.as_bytes());
        let options = Options { catalog: None, scripts: true, constants: &[] };
        let mut compiled = project.compile(Select::One { file, name: None }, &options);
        let tree = compiled.trees.pop().unwrap_or_else(|| panic!("{text}\n{:?}", compiled.diagnostics));
        Self { machine: Machine::new(tree), actions: Arc::default() }
    }
}

/// A file's template, or by default its first: as `loadTree` finds it, or failing that as one of `loads` does.
///
/// The game need not have its actions, sensors and functions yet. What the catalog says of the actions' parameters is
/// followed, unless the tree breaks with that.
pub fn compile(path: &str, name: Option<&str>, storage: &dyn Storage, loads: &[Load]) -> Result<Runnable, String> {
    let mut alone = Project::new();
    alone.open(path);
    alone.read_with_real_paths(|path| storage.read(path), |path| Some(storage.real_path(path)));
    let with_folder = loads.iter().find(|load| load.project.find(path).is_some());
    let directory = with_folder.map_or(paths::folder(path), |load| &load.folder);
    let known = storage.catalog(directory).ok().flatten().unwrap_or_default();
    let attempt = |project: &Project, described: &BTreeMap<String, Offer>| {
        let offers = |names: Vec<String>| names.into_iter().map(|name| (name, Offer::default()));
        let catalog = Catalog {
            actions: offers(project.behaviors()).chain(described.clone()).collect(),
            sensors: offers(project.sensors()).collect(),
            functions: offers(project.functions()).collect(),
            shared: known.shared.clone(),
            ..Catalog::default()
        };
        let unreadable = || format!("cannot read `{path}`");
        let chosen = Select::One { file: project.find(path).ok_or_else(unreadable)?, name };
        let mut compiled = project.compile(chosen, &Options { catalog: Some(&catalog), scripts: true, constants: &[] });
        let tree = compiled.trees.pop().ok_or_else(|| {
            let first = compiled.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
            first.map_or_else(unreadable, |it| format!("{}: {}", project.sources().file_and_line(it.span), it.message))
        })?;
        Ok(Runnable { machine: Machine::new(tree), actions: catalog.actions.into() })
    };
    let either = |project| attempt(project, &known.actions).or_else(|_: String| attempt(project, &BTreeMap::new()));
    // The folder's error is the one that `check` lists. Alone, a file may only lack what its neighbours have.
    either(&alone).or_else(|error| with_folder.map_or(Err(error), |load| either(&load.project)))
}

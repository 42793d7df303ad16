//! The folder's files as they are being edited, with one history for all of them.

mod file;
mod history;
mod storage;

pub use file::{Id, OpenFile, Version};

use super::folder::Folder;
use behavior_tree::document::{Attribute, Element};
use behavior_tree::tree::{Catalog, paths};
use history::History;
use std::collections::BTreeMap;
use std::sync::Arc;

const RACE_GLOBAL: &str = "RaceGlobal.xml";

pub struct Workspace {
    pub folder: Folder,
    pub files: BTreeMap<String, OpenFile>,
    /// By directory.
    pub catalogs: BTreeMap<String, Result<Option<Catalog>, String>>,
    pub history: History,
    /// Grows with every change that the page could show.
    pub revision: u64,
}

/// What the page should show of a change.
#[derive(Default)]
pub struct Outcome {
    pub focus: Option<Id>,
    pub notice: Option<String>,
}

impl Outcome {
    pub fn at(focus: Option<Id>) -> Self {
        Self { focus, notice: None }
    }
}

impl Workspace {
    pub fn new(folder: Folder) -> Self {
        Self { folder, files: BTreeMap::new(), catalogs: BTreeMap::new(), history: History::default(), revision: 1 }
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|(_, file)| file.is_dirty()).map(|(path, _)| path.as_str())
    }

    /// The path and the text of the file that has this element.
    pub fn file_with(&self, id: Id) -> Result<(String, Arc<Version>), String> {
        let found = self.files.iter().find(|(_, file)| file.version.find(id).is_some());
        found.map(|(path, file)| (path.clone(), file.version.clone())).ok_or_else(gone)
    }

    /// The file itself, those that it includes at any remove, and the `RaceGlobal.xml` beside each.
    pub fn seen_from<'a>(&'a self, path: &'a str) -> Vec<&'a str> {
        let mut seen = vec![path];
        let mut next = 0;
        while let Some(&path) = seen.get(next) {
            next += 1;
            let root = self.files.get(path).and_then(|file| file.version.root());
            let included = root.into_iter().flat_map(|root| includes(path, root)).map(|(_, target)| target);
            for target in included.chain([format!("{}{RACE_GLOBAL}", paths::folder(path))]) {
                let known = self.files.get_key_value(&target).map(|(known, _)| known.as_str());
                seen.extend(known.filter(|known| !seen.contains(known)));
            }
        }
        seen
    }

    /// The files that are loaded along with this one, be it alone or with its whole directory.
    pub fn loaded_with<'a>(&'a self, path: &'a str) -> Vec<&'a str> {
        let mut loaded = self.seen_from(path);
        let is_beside = |other: &&str| paths::folder(other) == paths::folder(path) && !loaded.contains(other);
        let beside: Vec<_> = self.files.keys().map(String::as_str).filter(is_beside).collect();
        loaded.extend(beside);
        loaded
    }

    fn touch(&mut self, path: &str) {
        self.revision += 1;
        if let Some(file) = self.files.get_mut(path) {
            file.revision = self.revision;
        }
    }
}

pub fn gone() -> String {
    "that is no longer there; it was changed in another window or on disk".into()
}

/// An attribute's value without the blanks around it, or else nothing.
pub fn value_of<'a>(element: &'a Element, name: &str) -> &'a str {
    element.attribute(name).map_or("", |attribute| attribute.value.trim_ascii())
}

pub fn children_named<'a>(parent: &'a Element, name: &'a str) -> impl Iterator<Item = &'a Element> {
    parent.children.iter().filter(move |child| child.is(name))
}

/// The `filename` of each Include of the file at `path`, and where it leads.
fn includes<'a>(path: &'a str, root: &'a Element) -> impl Iterator<Item = (&'a Attribute, String)> {
    let names = children_named(root, "Include").filter_map(|include| include.attribute("filename"));
    names.map(|name| (name, paths::join(paths::folder(path), name.value.trim_ascii())))
}

/// How the file at `from` names the one at `to`.
pub fn relative(from: &str, to: &str) -> String {
    let directories = || paths::folder(from).split_inclusive('/');
    let shared = directories().zip(to.split_inclusive('/')).take_while(|(a, b)| a == b).count();
    "../".repeat(directories().count() - shared) + &to.split_inclusive('/').skip(shared).collect::<String>()
}

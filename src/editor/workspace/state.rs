//! The folder's files as they are being edited.

use super::file::{OpenFile, Saved};
use super::history::{History, Step};
use super::texts::TextFile;
use super::version::{Id, Version};
use crate::editor::folder::Folder;
use crate::project::disk::CatalogError;
use behavior_tree::tree::Catalog;
use std::collections::{BTreeMap, HashMap};

pub struct Workspace {
    pub folder: Folder,
    pub files: BTreeMap<String, OpenFile>,
    /// The scenario files and scripts that have been opened.
    pub texts: BTreeMap<String, TextFile>,
    /// By directory.
    pub catalogs: BTreeMap<String, Result<Option<Catalog>, CatalogError>>,
    /// By tab.
    pub histories: HashMap<String, History>,
    /// The way back from the step being made.
    pub(super) pending: Step,
    /// The last readable version of each file that has since been damaged or deleted on disk. When the file comes back,
    /// as it does in the course of a pull, its elements get their ids again and the history applies to it.
    pub(super) vanished: HashMap<String, Version>,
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

    /// With all of these sentences as its notice.
    pub fn saying(focus: Option<Id>, sentences: impl IntoIterator<Item = String>) -> Self {
        Self { focus, notice: sentences.into_iter().reduce(|all, next| format!("{all}; {next}")) }
    }
}

impl Workspace {
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            files: BTreeMap::new(),
            texts: BTreeMap::new(),
            catalogs: BTreeMap::new(),
            histories: HashMap::new(),
            pending: Step::default(),
            vanished: HashMap::new(),
            revision: 1,
        }
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &str> {
        let trees = self.files.iter().filter(|(_, file)| file.is_dirty()).map(|(path, _)| path.as_str());
        trees.chain(self.texts.iter().filter(|(_, file)| file.is_dirty()).map(|(path, _)| path.as_str()))
    }

    /// The path and the text of the file that has this element.
    pub fn file_with(&self, id: Id) -> Result<(String, Version), String> {
        let found = self.files.iter().find(|(_, file)| file.version.has(id));
        found.map(|(path, file)| (path.clone(), file.version.clone())).ok_or_else(gone)
    }

    /// A file that cannot be parsed may not be a tree at all, so it is not even renamed or deleted.
    pub fn editable(&self, path: &str) -> Result<&OpenFile, String> {
        let file = self.files.get(path).ok_or_else(|| format!("there is no tree file `{path}`"))?;
        let unreadable = |_| format!("`{path}` cannot be read as a tree, so it is left alone");
        file.saved.codec.as_ref().map(|_| file).map_err(unreadable)
    }

    /// Takes these bytes as what the file holds, with no unsaved edits.
    pub(super) fn open(&mut self, path: &str, bytes: Vec<u8>) {
        self.close(path);
        let saved = Saved::new(path, bytes, self.vanished.get(path));
        if saved.codec.is_ok() {
            self.vanished.remove(path);
        }
        self.files.insert(path.to_owned(), OpenFile::new(saved));
        self.touch(path);
    }

    pub(super) fn close(&mut self, path: &str) {
        if let Some(file) = self.files.remove(path).filter(|file| file.saved.codec.is_ok()) {
            self.vanished.insert(path.to_owned(), file.version);
        }
        self.touch(path);
    }

    /// Notes what the disk holds at a path, without taking it in.
    pub(super) fn look(&mut self, path: &str, thorough: bool) {
        if self.files.get_mut(path).is_some_and(|file| file.look(&self.folder, path, thorough)) {
            self.touch(path);
        }
    }

    /// Marks a file as changed, so that the page is sent it again.
    pub(super) fn touch(&mut self, path: &str) {
        self.revision += 1;
        if let Some(file) = self.files.get_mut(path) {
            file.revision = self.revision;
        }
        if let Some(file) = self.texts.get_mut(path) {
            file.revision = self.revision;
        }
    }
}

pub fn gone() -> String {
    "that is no longer there; it was changed in another window or on disk".into()
}

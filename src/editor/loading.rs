//! Gives the loader the files as they are being edited. All that the editor knows of scope and reach comes from there.

use super::folder::Folder;
use super::workspace::{Id, Text, Version, Workspace, gone};
use crate::project::disk::CatalogError;
use crate::project::loads::{self, Load, Storage};
use crate::project::runnable::{self, Runnable};
use behavior_tree::document::Element;
use behavior_tree::tree::index::{Index, Location};
use behavior_tree::tree::{Catalog, kind_of, kinds};
use std::collections::BTreeMap;

/// A copy of the workspace that is cheap to make, so that edits need not wait for what is done with it.
pub struct Files {
    pub folder: Folder,
    pub versions: BTreeMap<String, Version>,
    /// The scripts and scenario files that have been opened.
    texts: BTreeMap<String, Text>,
    catalogs: BTreeMap<String, Result<Option<Catalog>, CatalogError>>,
}

/// The files, loaded as `check` loads their folder.
pub struct Loaded {
    pub files: Files,
    pub loads: Vec<Load>,
}

impl Files {
    pub fn of(workspace: &Workspace) -> Self {
        let versions = workspace.files.iter().map(|(path, file)| (path.clone(), file.version.clone())).collect();
        let texts = workspace.texts.iter().map(|(path, file)| (path.clone(), file.text.clone())).collect();
        Self { folder: workspace.folder.clone(), versions, texts, catalogs: workspace.catalogs.clone() }
    }

    /// As they were last read or written.
    pub fn saved(workspace: &Workspace) -> Self {
        let versions = workspace.files.iter().map(|(path, file)| (path.clone(), file.saved.version.clone())).collect();
        Self { versions, ..Self::of(workspace) }
    }

    /// A script or a scenario file, if it is there.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.texts.get(path)?.as_deref()
    }

    /// All the elements of the folder, each with its file's path.
    pub fn elements(&self) -> impl Iterator<Item = (&str, &Element)> {
        self.versions.iter().flat_map(|(path, version)| version.elements().map(move |element| (&**path, element)))
    }

    pub fn nodes_of_action<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a str, &'a Element)> {
        self.elements().filter(move |(_, it)| it.value("behavior") == name && kind_of(it) == Some(&kinds::action::KIND))
    }

    pub fn load(self) -> Loaded {
        Loaded { loads: loads::load(self.versions.keys().map(String::as_str), &self), files: self }
    }

    /// The element that has an id, and its file's path.
    pub fn find(&self, id: Id) -> Result<(&str, &Element), String> {
        self.versions.iter().find_map(|(path, version)| Some((&**path, version.find(id)?.0))).ok_or_else(gone)
    }

    /// The innermost element at a place that the loader has named.
    pub fn id_at(&self, Location { path, start, .. }: Location) -> Option<Id> {
        let version = self.versions.get(path)?;
        Some(version.id(version.at(start)?))
    }

    /// Each template of the folder, and its file's path.
    pub fn templates(&self) -> impl Iterator<Item = (&str, &Element)> {
        let roots = self.versions.iter().filter_map(|(path, version)| Some((&**path, version.root()?)));
        roots.flat_map(|(path, root)| root.children_named("BehaviorTemplate").map(move |template| (path, template)))
    }
}

impl Storage for Files {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        match self.versions.get(path).filter(|version| version.root().is_some()) {
            // The mark outranks whatever encoding the text declares, so offsets are the same as the editor's.
            Some(version) => Ok(format!("\u{FEFF}{}", version.text()).into_bytes()),
            None => self.folder.read(path),
        }
    }

    fn read_script(&self, path: &str) -> Result<Vec<u8>, String> {
        match self.texts.get(path) {
            Some(text) => text.as_deref().map(Vec::from).ok_or_else(|| "there is no such file".into()),
            None => self.folder.read_script(path),
        }
    }

    fn catalog(&self, folder: &str) -> Result<Option<Catalog>, CatalogError> {
        self.catalogs.get(folder).cloned().unwrap_or(Ok(None))
    }

    /// The editor follows no links and never leaves its folder, so a file has only one path.
    fn real_path(&self, path: &str) -> String {
        path.to_owned()
    }
}

impl Loaded {
    pub fn of(workspace: &Workspace) -> Self {
        Files::of(workspace).load()
    }

    /// The template that has this id.
    pub fn runnable(&self, template: Id) -> Result<Runnable, String> {
        let (path, element) = self.files.find(template)?;
        runnable::compile(path, Some(element.value("name")), &self.files, &self.loads)
    }

    pub fn index(&self) -> Index<'_> {
        loads::index(&self.loads)
    }
}

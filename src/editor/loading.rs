//! Gives the loader the files as they are being edited. All that the editor knows of scope and reach comes from there.

use super::folder::Folder;
use super::workspace::{Id, Version, Workspace, gone};
use crate::project::disk::CatalogError;
use crate::project::loads::{self, Load, Storage};
use behavior_tree::document::Element;
use behavior_tree::tree::Catalog;
use behavior_tree::tree::index::{Index, Location};
use std::collections::BTreeMap;

/// A copy of the workspace that is cheap to make, so that edits need not wait for what is done with it.
pub struct Files {
    folder: Folder,
    pub versions: BTreeMap<String, Version>,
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
        Self { folder: workspace.folder.clone(), versions, catalogs: workspace.catalogs.clone() }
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
        roots.flat_map(|(path, root)| children_named(root, "BehaviorTemplate").map(move |template| (path, template)))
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
        self.folder.read_script(path)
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

    pub fn index(&self) -> Index<'_> {
        loads::index(&self.loads)
    }
}

/// An attribute's value without the blanks around it, or else nothing.
pub fn value_of<'a>(element: &'a Element, name: &str) -> &'a str {
    element.attribute(name).map_or("", |attribute| attribute.value.trim_ascii())
}

pub fn children_named<'a>(parent: &'a Element, name: &'a str) -> impl Iterator<Item = &'a Element> {
    parent.children.iter().filter(move |child| child.is(name))
}

//! Groups tree files into loads as a game would: each folder as one whole. `check` and the editor both do it here.

use super::disk::{self, CatalogError};
use behavior_tree::tree::index::Index;
use behavior_tree::tree::{Catalog, Project, paths};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// Where the files come from: the disk, or an editor that has unsaved ones.
pub trait Storage {
    /// A tree file's bytes, or why not.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    fn read_script(&self, path: &str) -> Result<Vec<u8>, String>;

    /// The catalog of a folder, whose path is empty or ends in `/`.
    fn catalog(&self, folder: &str) -> Result<Option<Catalog>, CatalogError>;

    /// The same for every path that leads to one file.
    fn real_path(&self, path: &str) -> String;
}

pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        disk::read(path)
    }

    fn read_script(&self, path: &str) -> Result<Vec<u8>, String> {
        disk::read(path)
    }

    fn catalog(&self, folder: &str) -> Result<Option<Catalog>, CatalogError> {
        disk::catalog(&Path::new(folder).join(disk::CATALOG))
    }

    fn real_path(&self, path: &str) -> String {
        paths::real(path).unwrap_or_else(|| path.to_owned())
    }
}

/// The files of one folder and all that they bring in, read but not yet compiled.
pub struct Load {
    /// Empty, or ending in `/`.
    pub folder: String,
    pub project: Project,
    pub catalog: Result<Option<Catalog>, CatalogError>,
    /// Whether it was asked for without the rest of its folder, which may use its templates and add to its races.
    pub is_lone_file: bool,
}

impl Load {
    pub fn valid_catalog(&self) -> Option<&Catalog> {
        self.catalog.as_ref().ok()?.as_ref()
    }
}

/// One load for each folder that these files are in, outer folders first.
///
/// A file that an earlier load includes is checked there and not with its own folder, since it may read the
/// variables and use the templates of its includer.
pub fn load<'a>(files: impl IntoIterator<Item = &'a str>, storage: &dyn Storage) -> Vec<Load> {
    let mut folders: BTreeMap<Vec<String>, Vec<String>> = BTreeMap::new();
    for path in files.into_iter().map(paths::normalize) {
        folders.entry(paths::folder(&path).split('/').map(str::to_owned).collect()).or_default().push(path);
    }
    let mut unchecked: HashSet<_> = folders.values().flatten().map(|path| storage.real_path(path)).collect();
    let mut loads = Vec::new();
    for (folder, mut files) in folders {
        files.sort();
        files.retain(|path| unchecked.remove(&storage.real_path(path)));
        if files.is_empty() {
            continue;
        }
        let mut project = Project::new();
        files.iter().for_each(|path| _ = project.open(path));
        project.read_with_real_paths(|path| storage.read(path), |path| Some(storage.real_path(path)));
        let read: Vec<_> = project.paths().map(|(_, path)| path.to_owned()).collect();
        for path in read.iter().filter(|path| unchecked.remove(&storage.real_path(path))) {
            project.open(path);
        }
        let folder = folder.join("/");
        loads.push(Load { catalog: storage.catalog(&folder), folder, project, is_lone_file: false });
    }
    loads
}

/// What is in reach in these loads, and what refers to what.
pub fn index(loads: &[Load]) -> Index<'_> {
    Index::new(loads.iter().map(|load| (&load.project, load.valid_catalog())))
}

/// The load of the folder that a file on disk is in.
pub fn around(path: &str, storage: &dyn Storage) -> Vec<Load> {
    let (neighbours, _) = disk::list(&Path::new(".").join(paths::folder(path)), "xml").unwrap_or_default();
    let neighbours = Vec::from_iter(neighbours.iter().map(|file| file.to_string_lossy()));
    load(neighbours.iter().map(|file| &**file), storage)
}

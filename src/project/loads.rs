//! Loads the paths that `check` is given as a game would: a folder as one whole, a file by itself.

use super::disk;
use super::problem::Problem;
use behavior_tree::tree::{Compiled, Options, Project, Select};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Load {
    pub project: Project,
    pub compiled: Compiled,
}

#[derive(Default)]
pub struct Loads {
    pub loads: Vec<Load>,
    /// Those that belong to no tree file.
    pub problems: Vec<Problem>,
}

impl Loads {
    pub fn add(&mut self, path: &Path) {
        if !path.is_dir() {
            return self.load(path.parent().unwrap_or(path), &[path.to_owned()], &mut HashSet::new());
        }
        let folders = self.folders(path);
        if folders.is_empty() {
            self.problems.push(Problem::at(path, (1, 1), "there is no `.xml` file in this folder".into()));
        }
        let mut waiting = folders.iter().flat_map(|(_, files)| files).map(identity).collect::<HashSet<_>>();
        for (folder, mut files) in folders {
            files.retain(|file| waiting.remove(&identity(file)));
            if !files.is_empty() {
                self.load(&folder, &files, &mut waiting);
            }
        }
    }

    /// Each folder that has tree files, with those, before the folders inside it.
    fn folders(&mut self, top: &Path) -> Vec<(PathBuf, Vec<PathBuf>)> {
        let (mut found, mut unseen) = (Vec::new(), vec![top.to_owned()]);
        while let Some(folder) = unseen.pop() {
            match disk::list(&folder) {
                Ok((files, inner)) => {
                    unseen.extend(inner.into_iter().rev());
                    found.extend((!files.is_empty()).then_some((folder, files)));
                }
                Err(reason) => {
                    self.problems.push(Problem::at(&folder, (1, 1), format!("cannot list this folder: {reason}")))
                }
            }
        }
        found
    }

    /// An included file that is still `waiting` is checked here, with its user, whose variables it may lean on.
    fn load(&mut self, folder: &Path, files: &[PathBuf], waiting: &mut HashSet<PathBuf>) {
        let mut project = Project::new();
        for file in files {
            project.open(&file.to_string_lossy());
        }
        project.read_with(|path| disk::read(path));
        let paths: Vec<_> = project.sources().iter().map(|source| source.path.clone()).collect();
        for path in paths.iter().filter(|path| waiting.remove(&identity(path))) {
            project.open(path);
        }
        let path = folder.join(disk::CATALOG);
        let catalog = disk::catalog(&path).unwrap_or_else(|(place, message)| {
            self.problems.push(Problem::at(&path, place, message));
            None
        });
        let compiled = project.compile(Select::All, &Options { catalog: catalog.as_ref(), scripts: true });
        self.loads.push(Load { project, compiled });
    }
}

/// The same for every spelling of a file's path.
pub fn identity(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().canonicalize().unwrap_or_else(|_| path.as_ref().to_owned())
}

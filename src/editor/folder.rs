//! The only way to the disk. Every path is relative to the folder, and none leads out of it or through a link.

use crate::project::disk::{self, CatalogError};
use behavior_tree::tree::{Catalog, paths};
use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

/// The folder is listed every second, and the editor may well be started in a home directory.
const MAX_FOLDERS: usize = 500;
const MAX_FILES: usize = 2000;

/// Changes when a file does.
pub type Stamp = (u64, Option<SystemTime>);

#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
    /// That of the files which may be read and written.
    extension: &'static str,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, String> {
        let found = path.canonicalize().ok().filter(|found| found.is_dir());
        found
            .map(|root| Self { root, extension: "xml" })
            .ok_or_else(|| format!("`{}` is not a folder; give the one that holds the trees", path.display()))
    }

    /// The same folder, for a script or a scenario file in place of trees.
    pub fn for_text(&self, path: &str) -> Self {
        let extension = if path.to_ascii_lowercase().ends_with(".lua") { "lua" } else { "scenarios" };
        Self { root: self.root.clone(), extension }
    }

    pub fn name(&self) -> String {
        self.root.file_name().unwrap_or(self.root.as_os_str()).to_string_lossy().into_owned()
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    pub fn whole_path(&self) -> String {
        self.root.to_string_lossy().into_owned()
    }

    /// The tree files, in the folder and in those below it.
    pub fn list(&self) -> Vec<String> {
        let (mut found, mut unseen) = (Vec::new(), VecDeque::from([self.root.clone()]));
        for _ in 0..MAX_FOLDERS {
            let Some(folder) = unseen.pop_front() else { break };
            let (files, inner) = disk::list(&folder, "xml").unwrap_or_default();
            found.extend(files.iter().filter_map(|file| self.relative(file)));
            unseen.extend(inner);
        }
        found.truncate(MAX_FILES);
        found
    }

    fn relative(&self, path: &Path) -> Option<String> {
        let parts = path.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str());
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }

    fn resolve(&self, path: &str, extension: &str) -> Result<PathBuf, String> {
        let mut resolved = self.root.clone();
        for part in path.split('/') {
            let is_name = matches!(Path::new(part).components().next(), Some(Component::Normal(_)));
            if !is_name || part.starts_with('.') {
                return Err("it is outside the folder being edited, or hidden".into());
            }
            if part.contains(['\\', ':']) || part.contains(char::is_control) {
                return Err("a name cannot hold `\\` or `:`".into());
            }
            resolved.push(part);
            if resolved.is_symlink() {
                return Err("the editor does not follow links".into());
            }
        }
        let fits = resolved.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        if fits { Ok(resolved) } else { Err(format!("its name does not end in `.{extension}`")) }
    }

    /// Refuses a path at which no file may be read or written.
    pub fn check_path(&self, path: &str) -> Result<(), String> {
        self.resolve(path, self.extension).map(drop)
    }

    pub fn stamp(&self, path: &str) -> Option<Stamp> {
        stamp(&self.resolve(path, self.extension).ok()?)
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        disk::read(self.resolve(path, self.extension)?)
    }

    pub fn read_script(&self, path: &str) -> Result<Vec<u8>, String> {
        disk::read(self.resolve(path, "lua")?)
    }

    /// `directory` is empty, or ends in `/`.
    pub fn catalog(&self, directory: &str) -> Result<Option<Catalog>, CatalogError> {
        let path = self.resolve(&format!("{directory}{}", disk::CATALOG), "json");
        disk::catalog(&path.map_err(|reason| ((1, 1), format!("cannot read the catalog: {reason}")))?)
    }

    /// Makes a file that is not there yet.
    pub fn create(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let target = self.vacancy(path)?;
        File::create_new(target).and_then(|mut file| file.write_all(bytes)).map_err(reason)
    }

    pub fn replace(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        disk::replace(&self.resolve(path, self.extension)?, bytes)
    }

    pub fn rename(&self, path: &str, to: &str) -> Result<(), String> {
        // Where letter case is ignored, the new name of a file that changes only its case seems taken.
        let is_recased = paths::differ_only_in_case(path, to) && !self.list().iter().any(|listed| listed == to);
        let target = if is_recased { self.resolve(to, self.extension)? } else { self.vacancy(to)? };
        fs::rename(self.resolve(path, self.extension)?, target).map_err(reason)
    }

    pub fn delete(&self, path: &str) -> Result<(), String> {
        fs::remove_file(self.resolve(path, self.extension)?).map_err(reason)
    }

    fn vacancy(&self, path: &str) -> Result<PathBuf, String> {
        let target = self.resolve(path, self.extension)?;
        if target.exists() {
            return Err("there is a file of that name already".into());
        }
        target.parent().map_or(Ok(()), fs::create_dir_all).map_err(reason)?;
        Ok(target)
    }
}

/// Refuses a path that is taken, or that a teammate on Windows or macOS could not check out beside `others`.
pub fn check_new_name<'a>(path: &str, others: impl Iterator<Item = &'a String>) -> Result<(), String> {
    for part in path.split('/') {
        let stem = part.split('.').next().unwrap_or(part).trim_end().to_ascii_uppercase();
        let is_port = matches!(stem.as_bytes(), [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']);
        if let Some(character) = part.chars().find(|character| r#"<>:"\|?*"#.contains(*character)) {
            return Err(format!("Windows does not allow `{character}` in a name"));
        } else if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&&*stem) {
            return Err(format!("Windows keeps the name `{stem}` for itself"));
        } else if part.ends_with([' ', '.']) && !part.starts_with('.') {
            return Err("Windows does not allow a name to end in a space or a dot".into());
        }
    }
    for other in others {
        match path.split('/').zip(other.split('/')).find(|(a, b)| a != b) {
            None => return Err("there is a file of that name already".into()),
            Some((a, b)) if paths::differ_only_in_case(a, b) => {
                return Err(format!("Windows and macOS would take it for `{b}`, which differs only in letter case"));
            }
            Some(_) => {}
        }
    }
    Ok(())
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()))
}

fn reason(error: io::Error) -> String {
    error.kind().to_string()
}

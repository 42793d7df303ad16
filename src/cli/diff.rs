//! `behavior-tree diff`: what differs between two versions of a tree file, or of a folder of them.

use super::output::{Outcome, print};
use crate::diff::{Change, Verb, behavior, changes, templates};
use crate::project::disk::{self, CatalogError};
use crate::project::loads::{self, Disk, Storage};
use crate::project::problem::{BOLD, GREEN, Problem, RED, YELLOW, plain};
use crate::project::runnable::{self, Runnable};
use behavior_tree::document::{Document, Element};
use behavior_tree::expression::quoted;
use behavior_tree::source::{Source, Sources};
use behavior_tree::tree::{Catalog, paths};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    /// A tree file, or a folder of them
    old: PathBuf,
    /// Another version of it
    new: PathBuf,
}

/// One version of a file.
struct Side {
    path: String,
    bytes: Vec<u8>,
    source: Arc<Source>,
    root: Element,
}

/// The disk, with a version's bytes at `path`. Both versions get the catalog that is beside `home`.
struct Placed<'a> {
    side: &'a Side,
    path: &'a str,
    home: &'a str,
}

pub fn run(Arguments { old, new }: &Arguments) -> Outcome {
    let mut text = String::new();
    if old.is_dir() != new.is_dir() {
        let (folder, other) = if old.is_dir() { (old, new) } else { (new, old) };
        return Err(format!(
            "{} is a folder and {} is not; give two files, or two folders",
            folder.display(),
            other.display()
        ));
    } else if old.is_dir() {
        let within = |folder: &Path| {
            let (files, _) = disk::search(folder, "xml");
            Vec::from_iter(files.iter().filter_map(|file| Some(Path::new(file).strip_prefix(folder).ok()?.to_owned())))
        };
        for file in BTreeSet::from_iter([within(old), within(new)].concat()) {
            let [old, new] = [old, new].map(|folder| Some(folder.join(&file)).filter(|path| path.exists()));
            text += &compare(&Side::read(old.as_deref())?, &Side::read(new.as_deref())?);
        }
    } else {
        // git gives this for a file that one side does not have.
        let [old, new] = [old, new].map(|path| Some(&**path).filter(|path| *path != Path::new("/dev/null")));
        text = compare(&Side::read(old)?, &Side::read(new)?);
    }
    print(if text.is_empty() { "Nothing differs but spacing and comments.\n" } else { &text })?;
    Ok(if text.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn compare(old: &Side, new: &Side) -> String {
    // git's difftool gives copies that stand alone in a folder, and names the file's real place in `BASE`.
    let base = std::env::var("BASE").ok().filter(|path| Path::new(path).is_file()).map(|path| paths::normalize(&path));
    let line = |Change { verb, element, text }| {
        let (side, colour) = match verb {
            Verb::Added => (new, GREEN),
            Verb::Removed => (old, RED),
            Verb::Moved | Verb::Edited => (new, YELLOW),
        };
        let path = plain(base.as_ref().filter(|base| side.is_named_like(base)).unwrap_or(&side.path));
        let (line, _) = side.source.line_at(element.span.start);
        Some(format!("{colour}{path}:{line}: {colour:#}{}\n", plain(&text?)))
    };
    let mut text: String = changes(&old.root, &new.root).into_iter().filter_map(line).collect();
    if text.is_empty() {
        return text;
    }
    let homes = Vec::from_iter(base.as_deref().into_iter().chain([&*new.path, &old.path]));
    for (was, is) in templates(&old.root, &new.root) {
        let sentences = behavior(old.compile(was, &homes), new.compile(is, &homes));
        let name = quoted(is.value("name"));
        text.extend(sentences.iter().map(|sentence| format!("{BOLD}{name}:{BOLD:#} {}\n", plain(sentence))));
    }
    text
}

impl Side {
    /// With no path, a file that has nothing in it.
    fn read(path: Option<&Path>) -> Result<Self, String> {
        let name = path.map_or_else(String::new, |path| paths::normalize(&path.to_string_lossy()));
        let bytes = path.map_or(Ok(b"<Root/>".to_vec()), disk::read);
        let bytes = bytes.map_err(|reason| format!("cannot read {}: {reason}", plain(&name)))?;
        let Document { source, root, problems } = Document::read(&name, &bytes, 0);
        let Some(root) = root.filter(|_| problems.is_empty()) else {
            let mut sources = Sources::default();
            sources.add(source);
            let messages: String = problems.into_iter().map(|it| Problem::new(it, &sources).to_string()).collect();
            return Err(messages.trim_end().into());
        };
        Ok(Self { path: name, bytes, source, root })
    }

    fn is_named_like(&self, other: &str) -> bool {
        Path::new(&self.path).file_name() == Path::new(other).file_name()
    }

    /// Where it stands, or else in the first of `homes` where it finds what it needs.
    fn compile(&self, template: &Element, homes: &[&str]) -> Result<Runnable, String> {
        let compile = |path: &str| {
            let (storage, name) = (Placed { side: self, path, home: homes[0] }, Some(template.value("name")));
            let in_folder = |_| runnable::compile(path, name, &storage, &loads::around(path, &storage));
            runnable::compile(path, name, &storage, &[]).or_else(in_folder)
        };
        let elsewhere = |error| homes.iter().find_map(|home| compile(home).ok()).ok_or(error);
        compile(&self.path).or_else(elsewhere)
    }
}

impl Storage for Placed<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        if path == self.path { Ok(self.side.bytes.clone()) } else { Disk.read(path) }
    }

    fn read_script(&self, path: &str) -> Result<Vec<u8>, String> {
        Disk.read_script(path)
    }

    fn catalog(&self, _: &str) -> Result<Option<Catalog>, CatalogError> {
        Disk.catalog(paths::folder(self.home))
    }

    fn real_path(&self, path: &str) -> String {
        Disk.real_path(path)
    }
}

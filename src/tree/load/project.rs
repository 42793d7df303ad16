//! The files of one load. The host reads them, as only it knows where a game's files are.

use super::identity::{Content, Identities};
use super::paths;
use crate::document::{Document, Element};
use crate::limits::{MAX_FILES, MAX_LOAD_BYTES, MAX_PATH_BYTES};
use crate::source::{FileId, Source, Sources, Span};
use crate::tree::kind::Holds;
use crate::tree::kinds;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

#[derive(Default)]
pub struct Project {
    /// In the order of `sources`.
    pub(super) files: Vec<File>,
    sources: Sources,
    /// Every path that was wanted: its file, or why it has none.
    pub(super) paths: HashMap<String, Result<FileId, String>>,
    queue: VecDeque<String>,
    identities: Identities,
    scripts: Identities,
    pub(super) bytes_read: usize,
}

#[derive(Default)]
pub(super) struct File {
    /// What the names in it are relative to.
    pub folder: String,
    pub is_entry: bool,
    /// `None` for an entry that could not be read.
    pub document: Option<Document>,
    pub includes: Vec<Include>,
    /// The path of the `RaceGlobal.xml` that it brings in, if there is one.
    race_global: Option<String>,
    pub real_path: Option<String>,
    /// Whether it is an entry that turned out to be another entry under a second path. It has no content.
    pub is_repeat: bool,
    /// Why an entry could not be read.
    pub failure: String,
}

pub(super) struct Include {
    /// Where it leads.
    pub path: String,
    /// The `filename` attribute's value.
    pub span: Span,
    /// As the file spells it.
    pub written: String,
}

impl Project {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an entry file, which is then wanted.
    pub fn open(&mut self, path: &str) -> FileId {
        self.open_as(path, true)
    }

    /// The templates of a file that is no entry are in reach, but make no trees of their own.
    pub(super) fn open_as(&mut self, path: &str, is_entry: bool) -> FileId {
        let path = paths::normalize(path);
        let file = match self.paths.get(&path) {
            Some(&Ok(file)) => file,
            _ => {
                self.queue.push_back(path.clone());
                self.add(&path)
            }
        };
        self.files[file as usize].is_entry |= is_entry;
        file
    }

    /// Adds an entry that has no folder. Its includes are relative to the working directory.
    pub fn open_text(&mut self, name: &str, bytes: &[u8]) -> FileId {
        let file = self.sources.add(Arc::new(Source::new(name, "")));
        self.files.push(File { is_entry: true, ..File::default() });
        self.fill(file, name, bytes);
        file
    }

    /// The next path to read and `supply`. Each comes once, and a `RaceGlobal.xml` may well be absent.
    pub fn wanted(&mut self) -> Option<String> {
        self.queue.pop_front()
    }

    /// Takes a wanted file's bytes, or the reason why it cannot be read, from a host that has no real paths.
    pub fn supply(&mut self, path: &str, bytes: Result<&[u8], &str>) {
        self.supply_content(path, bytes.map(|bytes| Content { bytes, real_path: None }));
    }

    /// Takes a wanted file, or the reason why it cannot be read.
    pub fn supply_content(&mut self, path: &str, content: Result<Content, &str>) {
        let path = paths::normalize(path);
        self.bytes_read += content.map_or(0, |content| content.bytes.len());
        match content {
            _ if self.bytes_read > MAX_LOAD_BYTES => {
                let reason = format!("one load is over the limit of {} MiB of files", MAX_LOAD_BYTES >> 20);
                let unread = std::mem::take(&mut self.queue);
                unread.into_iter().chain([path]).for_each(|path| self.fail(path, &reason));
            }
            Ok(content) => self.take(path, content),
            Err(reason) => self.fail(path, reason),
        }
    }

    /// Supplies every file that is wanted, from a host that has no real paths.
    pub fn read_with(&mut self, read: impl FnMut(&str) -> Result<Vec<u8>, String>) {
        self.read_with_real_paths(read, |_| None);
    }

    /// Supplies every file that is wanted.
    pub fn read_with_real_paths(
        &mut self,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, String>,
        real_path: impl Fn(&str) -> Option<String>,
    ) {
        while let Some(path) = self.wanted() {
            let (bytes, real_path) = (read(&path), real_path(&path));
            let content = bytes.as_deref().map(|bytes| Content { bytes, real_path: real_path.as_deref() });
            self.supply_content(&path, content.map_err(String::as_str));
        }
    }

    /// The path under which the host has read this script before, if it has. A script runs once in a load.
    pub fn first_script_path(&mut self, path: &str, content: Content) -> Option<String> {
        self.scripts.first_path(path, content, |_| false)
    }

    /// The file that a normalized path has led to.
    pub fn find(&self, path: &str) -> Option<FileId> {
        self.paths.get(path)?.as_ref().ok().copied()
    }

    /// Each file once, with the first path that led to it.
    pub fn paths(&self) -> impl Iterator<Item = (FileId, &str)> {
        let all = (0..).zip(self.sources.iter()).filter(|&(file, _)| !self.files[file as usize].is_repeat);
        all.map(|(file, source)| (file, source.path.as_str()))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &str> {
        self.paths().filter(|&(file, _)| self.files[file as usize].is_entry).map(|(_, path)| path)
    }

    /// A file, and all that a load of it alone would read.
    pub(super) fn loaded_with(&self, file: FileId) -> Vec<FileId> {
        let (mut found, mut seen, mut next) = (vec![file], BTreeSet::from([file]), 0);
        while let Some(file) = found.get(next).map(|&file| &self.files[file as usize]) {
            let paths = file.includes.iter().map(|include| &include.path).chain(&file.race_global);
            found.extend(paths.filter_map(|path| self.find(path)).filter(|&file| seen.insert(file)));
            next += 1;
        }
        found
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The actions that the files mention.
    pub fn behaviors(&self) -> Vec<String> {
        self.mentions(|element| {
            let attributes = kinds::find(&element.name)?.attributes;
            Some(attributes.iter().find(|attribute| attribute.holds == Holds::Behavior)?.name)
        })
    }

    /// The files' outermost elements.
    pub fn roots(&self) -> impl Iterator<Item = &Element> {
        self.files.iter().filter_map(File::root)
    }

    /// The sensors that the files mention.
    pub fn sensors(&self) -> Vec<String> {
        self.mentions(|element| element.is("Variable").then_some("sensor"))
    }

    /// The functions that the files declare.
    pub fn functions(&self) -> Vec<String> {
        self.mentions(|element| element.is("Function").then_some("name"))
    }

    /// The constants that the files declare.
    pub fn constants(&self) -> Vec<String> {
        self.mentions(|element| element.is("Constant").then_some("name"))
    }

    /// Whether any of the files has a template of this name, sound or not.
    pub fn has_template(&self, name: &str) -> bool {
        let mut names = self.files.iter().flat_map(File::templates).filter_map(|template| template.attribute("name"));
        names.any(|written| written.value.trim_ascii() == name)
    }

    fn mentions(&self, attribute_of: impl Fn(&Element) -> Option<&'static str>) -> Vec<String> {
        let mut names = BTreeSet::new();
        let mut unseen: Vec<&Element> = self.roots().collect();
        while let Some(element) = unseen.pop() {
            let attribute = attribute_of(element).and_then(|name| element.attribute(name));
            names.extend(attribute.map(|attribute| attribute.value.trim_ascii()));
            unseen.extend(&element.children);
        }
        names.into_iter().map(str::to_owned).collect()
    }

    fn take(&mut self, path: String, content: Content) {
        let Self { identities, paths, files, .. } = self;
        // Two files with a template of the same name could not load together.
        let has_template =
            |path: &str| matches!(paths[path], Ok(file) if files[file as usize].templates().next().is_some());
        let first = identities.first_path(&path, content, has_template).and_then(|first| self.find(&first));
        let entry = self.find(&path);
        if let Some(first) = first.filter(|&first| Some(first) != entry) {
            if let Some(entry) = entry {
                self.files[entry as usize].is_repeat = true;
                self.files[first as usize].is_entry |= self.files[entry as usize].is_entry;
            }
            self.paths.insert(path, Ok(first));
            return;
        }
        let id = entry.unwrap_or_else(|| self.add(&path));
        self.fill(id, &path, content.bytes);
        let (file, race_global) = (&mut self.files[id as usize], race_global_beside(&path));
        (file.race_global, file.real_path) = (Some(race_global.clone()), content.real_path.map(str::to_owned));
        self.want(race_global);
    }

    fn fail(&mut self, path: String, reason: &str) {
        match self.find(&path) {
            Some(entry) => self.files[entry as usize].failure = reason.to_owned(),
            None => _ = self.paths.insert(path, Err(reason.to_owned())),
        }
    }

    fn add(&mut self, path: &str) -> FileId {
        let file = self.sources.add(Arc::new(Source::new(path, "")));
        self.files.push(File { folder: paths::folder(path).to_owned(), ..File::default() });
        self.paths.insert(path.to_owned(), Ok(file));
        file
    }

    fn want(&mut self, path: String) {
        if self.paths.contains_key(&path) {
            return;
        }
        let reason = if self.paths.len() >= MAX_FILES {
            format!("one load is over the limit of {MAX_FILES} files")
        } else if path.len() > MAX_PATH_BYTES {
            format!("its path is over the limit of {MAX_PATH_BYTES} bytes")
        } else {
            self.queue.push_back(path.clone());
            "it was not read".into()
        };
        self.paths.insert(path, Err(reason));
    }

    fn fill(&mut self, id: FileId, path: &str, bytes: &[u8]) {
        let document = Document::read(path, bytes, id);
        self.sources.replace(id, document.source.clone());
        let folder = &self.files[id as usize].folder;
        let elements = document.root.iter().flat_map(|root| &root.children).filter(|element| element.is("Include"));
        let includes: Vec<_> = elements
            .filter_map(|element| element.attribute("filename").filter(|name| !name.value.trim_ascii().is_empty()))
            .map(|name| (name.value.trim_ascii(), name.value_span))
            .map(|(name, span)| Include { path: paths::join(folder, name), span, written: name.to_owned() })
            .take(MAX_FILES + 1)
            .collect();
        includes.iter().for_each(|include| self.want(include.path.clone()));
        let file = &mut self.files[id as usize];
        (file.document, file.includes) = (Some(document), includes);
    }
}

impl File {
    pub fn root(&self) -> Option<&Element> {
        self.document.as_ref()?.root.as_ref()
    }

    fn templates(&self) -> impl Iterator<Item = &Element> {
        self.root().into_iter().flat_map(|root| &root.children).filter(|element| element.is("BehaviorTemplate"))
    }
}

/// The path of the `RaceGlobal.xml` that a file brings in, if there is one.
pub fn race_global_beside(path: &str) -> String {
    format!("{}RaceGlobal.xml", paths::folder(path))
}

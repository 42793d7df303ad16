//! The files of one load. The host reads them, as only it knows where a game's files are.

use super::report::Report;
use super::{Compiled, Options, Select, graph, paths, select};
use crate::document::{Document, Element};
use crate::limits::{MAX_FILES, MAX_PATH_BYTES};
use crate::source::{FileId, Source, Sources, Span};
use crate::tree::kind::Holds;
use crate::tree::kinds;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

const RACE_GLOBAL: &str = "RaceGlobal.xml";

#[derive(Default)]
pub struct Project {
    /// In the order of `sources`.
    pub(super) files: Vec<File>,
    sources: Sources,
    /// Every path that was wanted: its file, or why it has none.
    paths: HashMap<String, Result<FileId, String>>,
    queue: VecDeque<String>,
}

#[derive(Default)]
pub(super) struct File {
    /// What the names in it are relative to.
    pub folder: String,
    pub is_entry: bool,
    /// `None` for an entry that could not be read.
    pub document: Option<Document>,
    includes: Vec<(String, Span)>,
    failure: String,
}

impl Project {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an entry file, which is then wanted.
    pub fn open(&mut self, path: &str) -> FileId {
        let path = paths::normalize(path);
        let file = match self.paths.get(&path) {
            Some(&Ok(file)) => file,
            _ => {
                self.queue.push_back(path.clone());
                self.add(&path)
            }
        };
        self.files[file as usize].is_entry = true;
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

    /// Takes a wanted file's bytes, or the reason why it cannot be read.
    pub fn supply(&mut self, path: &str, bytes: Result<&[u8], &str>) {
        let path = paths::normalize(path);
        let known = self.paths.get(&path).and_then(|found| found.as_ref().ok().copied());
        match (bytes, known) {
            (Ok(bytes), _) => {
                let file = known.unwrap_or_else(|| self.add(&path));
                self.fill(file, &path, bytes);
                self.want(format!("{}{RACE_GLOBAL}", paths::folder(&path)));
            }
            (Err(reason), Some(file)) => self.files[file as usize].failure = reason.to_owned(),
            (Err(reason), None) => _ = self.paths.insert(path, Err(reason.to_owned())),
        }
    }

    /// Supplies every file that is wanted.
    pub fn read_with(&mut self, mut read: impl FnMut(&str) -> Result<Vec<u8>, String>) {
        while let Some(path) = self.wanted() {
            self.supply(&path, read(&path).as_deref().map_err(String::as_str));
        }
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

    /// The sensors that the files mention.
    pub fn sensors(&self) -> Vec<String> {
        self.mentions(|element| element.is("Variable").then_some("sensor"))
    }

    /// Whether any of the files has a template of this name, sound or not.
    pub fn has_template(&self, name: &str) -> bool {
        let elements = self.files.iter().filter_map(File::root).flat_map(|root| &root.children);
        let mut names = elements.filter(|element| element.is("BehaviorTemplate")).filter_map(|t| t.attribute("name"));
        names.any(|written| written.value.trim_ascii() == name)
    }

    /// Every template and race of the project is in reach, whichever file brought it in.
    pub fn compile(&self, what: Select, options: &Options) -> Compiled {
        select::compile(self, what, options)
    }

    fn mentions(&self, attribute_of: impl Fn(&Element) -> Option<&'static str>) -> Vec<String> {
        let mut names = BTreeSet::new();
        let mut unseen: Vec<&Element> = self.files.iter().filter_map(File::root).collect();
        while let Some(element) = unseen.pop() {
            let attribute = attribute_of(element).and_then(|name| element.attribute(name));
            names.extend(attribute.map(|attribute| attribute.value.trim_ascii()));
            unseen.extend(&element.children);
        }
        names.into_iter().map(str::to_owned).collect()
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
            .map(|name| (paths::join(folder, name.value.trim_ascii()), name.value_span))
            .take(MAX_FILES + 1)
            .collect();
        includes.iter().for_each(|(path, _)| self.want(path.clone()));
        let file = &mut self.files[id as usize];
        (file.document, file.includes) = (Some(document), includes);
    }

    /// Reports the files that could not be read, and cycles. Gives whether each file is included by another,
    /// and whether any include is missing.
    pub(super) fn check_files(&self, report: &mut Report) -> (Vec<bool>, bool) {
        let mut included = vec![false; self.files.len()];
        let mut is_missing = false;
        let mut edges = vec![Vec::new(); self.files.len()];
        for (id, file) in self.files.iter().enumerate() {
            match &file.document {
                Some(document) => document.problems.iter().for_each(|problem| report.add(problem.clone())),
                None => report.error(Span::new(id as FileId, 0..0), unreadable(&self.path(id), &file.failure)),
            }
            for (path, span) in &file.includes {
                match &self.paths[path] {
                    Ok(target) => {
                        included[*target as usize] = true;
                        edges[id].push((*target as usize, *span));
                    }
                    Err(reason) => {
                        is_missing = true;
                        report.error(*span, unreadable(path, reason));
                    }
                }
            }
        }
        graph::post_order(&edges, 0..edges.len(), |cycle, span| {
            let cycle = graph::show_cycle(cycle, |file| self.path(file));
            report.error(span, format!("these files include each other in a cycle: {cycle}; remove this include"));
        });
        (included, is_missing)
    }

    fn path(&self, file: usize) -> String {
        self.sources.get(file as FileId).path.clone()
    }
}

impl File {
    pub fn root(&self) -> Option<&Element> {
        self.document.as_ref()?.root.as_ref()
    }
}

fn unreadable(path: &str, reason: &str) -> String {
    let path = if path.len() > MAX_PATH_BYTES { "this file" } else { &format!("`{path}`") };
    if reason.is_empty() { format!("cannot read {path}") } else { format!("cannot read {path}: {reason}") }
}

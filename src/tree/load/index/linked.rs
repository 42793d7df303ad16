//! The index itself: each load's templates with their subtrees linked, and places that mean the same in every load.

use crate::source::{FileId, Span};
use crate::tree::Catalog;
use crate::tree::load::board::Board;
use crate::tree::load::candidates::{self, Candidates};
use crate::tree::load::draft::{Disabled, Draft};
use crate::tree::load::library::{Library, Template};
use crate::tree::load::measure::{Measure, measure};
use crate::tree::load::project::Project;
use crate::tree::load::report::Report;
use crate::tree::load::{attributes, scope};
use std::collections::HashMap;

/// A range of bytes in a file's decoded text. Unlike a [`Span`], it means the same in every load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location<'a> {
    pub path: &'a str,
    pub start: u32,
    pub end: u32,
}

impl Location<'_> {
    pub fn contains(&self, path: &str, offset: u32) -> bool {
        self.path == path && (self.start..self.end).contains(&offset)
    }
}

pub struct Index<'a> {
    /// One for each load, as the game would have it.
    pub(super) loaded: Vec<Linked<'a>>,
    /// The same with every node enabled. A rename has to reach disabled nodes too.
    pub(super) enabled: Vec<Linked<'a>>,
}

/// One load's templates, with their subtrees linked.
pub(super) struct Linked<'a> {
    pub project: &'a Project,
    pub catalog: Option<&'a Catalog>,
    pub library: Library<'a>,
    pub measures: Vec<Measure>,
    candidates: HashMap<Span, Candidates>,
}

impl<'a> Index<'a> {
    pub fn new(loads: impl IntoIterator<Item = (&'a Project, Option<&'a Catalog>)>) -> Self {
        let both = |(project, catalog)| {
            (Linked::new(project, catalog, Disabled::Dropped), Linked::new(project, catalog, Disabled::Kept))
        };
        let (loaded, enabled) = loads.into_iter().map(both).unzip();
        Self { loaded, enabled }
    }

    /// Each load as it is, and with every node enabled.
    pub(super) fn readings(&self) -> impl Iterator<Item = &Linked<'_>> {
        self.loaded.iter().chain(&self.enabled)
    }

    /// The load in which a file is checked: the one that has it as an entry, or else the first that reads it.
    pub(super) fn home(&self, path: &str) -> Option<(&Linked<'_>, FileId)> {
        let found = self.loaded.iter().filter_map(|load| Some((load, load.project.find(path)?)));
        found.min_by_key(|(load, file)| !load.project.files[*file as usize].is_entry)
    }

    pub(super) fn template(&self, path: &str, offset: u32) -> Option<(&Linked<'_>, usize)> {
        let (load, _) = self.home(path)?;
        Some((load, load.template_at(path, offset)?))
    }
}

impl<'a> Linked<'a> {
    fn new(project: &'a Project, catalog: Option<&'a Catalog>, disabled: Disabled) -> Self {
        let mut report = Report::unread();
        let mut library = Library::read(project, true, disabled, &mut report);
        let all = Vec::from_iter(0..library.templates.len());
        let candidates = candidates::find_all(&library);
        let measures = measure(&mut library, &all, catalog, &mut report);
        Self { project, catalog, library, measures, candidates }
    }

    pub fn locate(&self, span: Span) -> Location<'a> {
        Location { path: &self.project.sources().get(span.file).path, start: span.start, end: span.end }
    }

    pub fn template_at(&self, path: &str, offset: u32) -> Option<usize> {
        let file = self.project.find(path)?;
        self.library.templates.iter().position(|template| template.element.contains(file, offset))
    }

    /// False for a template without a name, and for the second of two that have the same.
    pub fn is_named(&self, template: &Template) -> bool {
        self.library.names.get(template.name).is_some_and(|&first| self.library.templates[first].span == template.span)
    }

    pub fn members(&self, main: usize) -> Vec<&Template<'_>> {
        scope::members(main, &self.library, &self.measures)
    }

    /// The members of each template's tree.
    pub fn trees(&self) -> impl Iterator<Item = Vec<&Template<'_>>> {
        (0..self.library.templates.len()).map(|main| self.members(main))
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board<'_>> {
        self.library.templates.iter().map(|template| &template.board).chain(self.library.races.values())
    }

    /// The nodes of all its templates.
    pub fn nodes(&self) -> impl Iterator<Item = &Draft<'_>> {
        self.library.templates.iter().flat_map(Template::nodes)
    }

    /// The templates that a chosen subtree lists, also those that are still empty. None for any other node.
    pub fn candidates(&self, node: &Draft) -> &[usize] {
        self.candidates.get(&node.element.name_span).map_or(&[], |found| &found.templates)
    }

    /// The `SubTree` nodes that name a template, or have it as a candidate.
    pub fn uses(&self, template: &Template) -> Vec<&Draft<'_>> {
        let Some(index) = self.library.names.get(template.name).filter(|_| self.is_named(template)) else {
            return Vec::new();
        };
        let names_it = |node: &Draft| node.fixed_template().map(attributes::text) == Some(template.name);
        self.nodes().filter(|node| names_it(node) || self.candidates(node).contains(index)).collect()
    }
}

//! Answers questions about loaded files without compiling them: what is in reach, and what refers to what.
//!
//! It reads the files with the loader's own steps, which go on after an error, so it also answers for unfinished
//! trees. A template or a declaration is named by its file's path and any offset within its element.

mod files;
mod references;
mod renaming;
#[cfg(test)]
mod tests;
mod variables;

pub use references::{Mention, References};
pub use variables::{Origin, VisibleVariable};

use super::draft::{Disabled, Draft};
use super::library::{Library, Template};
use super::measure::{Measure, measure};
use super::project::Project;
use super::report::Report;
use super::{attributes, paths, scope};
use crate::expression::quoted;
use crate::source::{FileId, Span};
use crate::tree::Catalog;
use crate::tree::kind::Holds;
use std::collections::BTreeSet;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsableTemplate<'a> {
    pub name: &'a str,
    pub element: Location<'a>,
    /// Whether only a load of the whole folder finds it, so that `loadTree` of the asking file would not.
    pub needs_include: bool,
}

pub struct Index<'a> {
    /// One for each load, as the game would have it.
    loaded: Vec<Linked<'a>>,
    /// The same with every node enabled. A rename has to reach disabled nodes too.
    enabled: Vec<Linked<'a>>,
}

/// One load's templates, with their subtrees linked.
struct Linked<'a> {
    project: &'a Project,
    catalog: Option<&'a Catalog>,
    library: Library<'a>,
    measures: Vec<Measure>,
}

impl<'a> Index<'a> {
    pub fn new(loads: impl IntoIterator<Item = (&'a Project, Option<&'a Catalog>)>) -> Self {
        let both = |(project, catalog)| {
            (Linked::new(project, catalog, Disabled::Dropped), Linked::new(project, catalog, Disabled::Kept))
        };
        let (loaded, enabled) = loads.into_iter().map(both).unzip();
        Self { loaded, enabled }
    }

    /// The templates that a `SubTree` in this file can name.
    pub fn templates(&self, path: &str) -> Vec<UsableTemplate<'_>> {
        let Some((load, file)) = self.home(path) else { return Vec::new() };
        let included: BTreeSet<_> = load.project.loaded_with(file).into_iter().collect();
        let named = load.library.templates.iter().filter(|template| load.is_named(template));
        let usable = named.map(|template| UsableTemplate {
            name: template.name,
            element: load.locate(template.element),
            needs_include: !included.contains(&template.element.file),
        });
        usable.collect()
    }

    /// Whether a template in this file, which may be a new one, could be given this name.
    pub fn check_template_name(&self, path: &str, name: &str) -> Result<(), String> {
        let name = name.trim_ascii();
        if name.is_empty() {
            return Err("a template needs a name".into());
        }
        let is_beside = |other: &str| paths::folder(other) == paths::folder(path);
        for load in &self.loaded {
            let Some(&taken) = load.library.names.get(name) else { continue };
            let other = load.locate(load.library.templates[taken].element).path;
            if load.project.find(path).is_some() || is_beside(other) || load.project.entries().take(1).any(is_beside) {
                return Err(format!("`{other}` has a template {} already", quoted(name)));
            }
        }
        Ok(())
    }

    /// The `template` value of each `SubTree` that names this template, enabled or not.
    pub fn template_uses(&self, path: &str, offset: u32) -> BTreeSet<Location<'_>> {
        let uses = self.enabled.iter().flat_map(|load| {
            let template = load.template_at(path, offset).map(|index| &load.library.templates[index]);
            let nodes = template.into_iter().flat_map(|template| load.uses(template));
            nodes.filter_map(|node| Some(load.locate(node.naming(Holds::Template)?.value_span)))
        });
        uses.collect()
    }

    /// The element of this template, then those of all the subtrees in its tree. A problem in any of them breaks it.
    pub fn members(&self, path: &str, offset: u32) -> Vec<Location<'_>> {
        let Some((load, main)) = self.template(path, offset) else { return Vec::new() };
        load.members(main).iter().map(|member| load.locate(member.element)).collect()
    }

    /// The load in which a file is checked: the one that has it as an entry, or else the first that reads it.
    fn home(&self, path: &str) -> Option<(&Linked<'_>, FileId)> {
        let found = self.loaded.iter().filter_map(|load| Some((load, load.project.find(path)?)));
        found.min_by_key(|(load, file)| !load.project.files[*file as usize].is_entry)
    }

    fn template(&self, path: &str, offset: u32) -> Option<(&Linked<'_>, usize)> {
        let (load, _) = self.home(path)?;
        Some((load, load.template_at(path, offset)?))
    }
}

impl<'a> Linked<'a> {
    fn new(project: &'a Project, catalog: Option<&'a Catalog>, disabled: Disabled) -> Self {
        let mut report = Report::unread();
        let mut library = Library::read(project, true, disabled, &mut report);
        let all = Vec::from_iter(0..library.templates.len());
        let measures = measure(&mut library, &all, &mut report);
        Self { project, catalog, library, measures }
    }

    fn locate(&self, span: Span) -> Location<'a> {
        Location { path: &self.project.sources().get(span.file).path, start: span.start, end: span.end }
    }

    fn template_at(&self, path: &str, offset: u32) -> Option<usize> {
        let file = self.project.find(path)?;
        self.library.templates.iter().position(|template| template.element.contains(file, offset))
    }

    /// False for a template without a name, and for the second of two that have the same.
    fn is_named(&self, template: &Template) -> bool {
        self.library.names.get(template.name).is_some_and(|&first| self.library.templates[first].span == template.span)
    }

    fn members(&self, main: usize) -> Vec<&Template<'_>> {
        scope::members(main, &self.library, &self.measures)
    }

    /// The members of each template's tree.
    fn trees(&self) -> impl Iterator<Item = Vec<&Template<'_>>> {
        (0..self.library.templates.len()).map(|main| self.members(main))
    }

    /// The `SubTree` nodes that name a template.
    fn uses(&self, template: &Template) -> Vec<&Draft<'_>> {
        let is_named = self.is_named(template);
        let names_it = |node: &&Draft| node.naming(Holds::Template).map(attributes::text) == Some(template.name);
        let users = self.library.templates.iter().filter(|_| is_named);
        users.flat_map(Template::nodes).filter(names_it).collect()
    }
}

//! A hash of all that one file can change about a load without being a part of the trees concerned.
//!
//! While it stays the same, an edit of the file reaches only the trees in which its templates stand. A check that
//! looks across trees has to add here what it looks at.

use super::attributes::{braced, text};
use super::draft::Draft;
use super::library::{Library, Template};
use super::measure::Measure;
use super::options::Options;
use super::project::Project;
use super::warnings::{read_sensors, sensing};
use crate::source::Span;
use crate::tree::Tree;
use crate::tree::kind::Holds;
use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// One for each file.
pub struct Interfaces(Vec<DefaultHasher>);

impl Interfaces {
    /// Takes in what the files say. It has to come before `measure`, which drops nodes.
    pub fn of(project: &Project, library: &Library, options: &Options) -> Self {
        let mut interfaces = Self(vec![DefaultHasher::new(); project.files.len()]);
        let elements = project.files.iter().filter_map(|file| file.root()).flat_map(|root| &root.children);
        for element in elements.filter(|element| !element.is("BehaviorTemplate")) {
            interfaces.add(element.span, &project.sources().get(element.span.file).text[element.span.range()]);
        }
        let overridden: HashSet<_> = options.constants.iter().map(|(name, _)| name.as_str()).collect();
        for template in &library.templates {
            let script = template.script.as_ref().map(|script| &script.paths);
            interfaces.add(template.span, (template.name, template.race, script));
            // Another template may take its candidates from these values.
            let matters = template.board.all().filter(|it| !it.values.is_any() || overridden.contains(it.name));
            interfaces.add(template.span, Vec::from_iter(matters.map(|it| (it.name, it.is_constant(), &*it.values))));
            interfaces.add(template.span, subtrees(template));
        }
        interfaces
    }

    /// Takes in what has come of the templates, and gives the hashes.
    pub fn finish(mut self, library: &Library, measures: &[Measure], trees: &[Tree]) -> Vec<u64> {
        for (template, measure) in library.templates.iter().zip(measures) {
            self.add(template.span, BTreeSet::from_iter(measure.uses.iter().map(|&used| library.templates[used].name)));
        }
        let read_by_any: HashSet<_> = trees.iter().flat_map(read_sensors).collect();
        for tree in trees {
            let read: HashSet<_> = read_sensors(tree).collect();
            let sensed = tree.variables.iter().filter_map(sensing);
            let sensed = BTreeSet::from_iter(sensed.map(|it| (it, read.contains(&it), read_by_any.contains(&it))));
            self.add(tree.node(0).span, (&tree.name, sensed));
        }
        self.0.iter().map(Hasher::finish).collect()
    }

    fn add(&mut self, place: Span, part: impl Hash) {
        part.hash(&mut self.0[place.file as usize]);
    }
}

/// What decides which templates its `SubTree`s name, whatever their order.
fn subtrees<'a>(template: &Template<'a>) -> Vec<(&'a str, Option<&'a str>, bool)> {
    let naming = |node: &Draft<'a>| {
        let written = node.naming(Holds::Template)?;
        let has_variable = braced(written).and_then(|name| template.board.find(written.value[name].trim_ascii()));
        Some((text(written), node.naming(Holds::Name).map(text), has_variable.is_some()))
    };
    let mut found = Vec::from_iter(template.nodes().filter_map(naming));
    found.sort_unstable();
    found
}

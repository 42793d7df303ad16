//! Every place that refers to one variable or parameter.

use super::{Index, Linked, Location};
use crate::document::Attribute;
use crate::expression;
use crate::tree::kind::Holds;
use crate::tree::load::board::Board;
use crate::tree::load::declaration::Declaration;
use crate::tree::load::library::Template;
use crate::tree::load::scope;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// All that has to be renamed together for every tree to mean what it did.
#[derive(Debug, Default)]
pub struct References<'a> {
    pub name: &'a str,
    /// The `name` value of each declaration that is joined with it in some tree, its own included.
    pub declarations: BTreeSet<Location<'a>>,
    /// The attributes of nodes that read or set it, by their values, in disabled nodes too.
    pub mentions: BTreeMap<Location<'a>, Mention<'a>>,
    /// The name of each `SubTree` attribute that binds it as a parameter.
    pub bindings: BTreeSet<Location<'a>>,
    /// For each script that is given a blackboard with it, the paths at which that script is looked for.
    pub scripts: BTreeSet<&'a [String]>,
}

#[derive(Debug)]
pub struct Mention<'a> {
    pub attribute: &'a Attribute,
    /// Where the name stands in the attribute's `value`. [`Attribute::span_of`] finds each in the file.
    pub ranges: Vec<Range<usize>>,
}

impl Index<'_> {
    /// The references to the `Variable` or `Parameter` at this place. `None` if the loader sees none there.
    pub fn variable_references(&self, path: &str, offset: u32) -> Option<References<'_>> {
        let (load, file) = self.home(path)?;
        let subject = load.boards().flat_map(Board::all).find(|it| it.element.contains(file, offset))?;
        let mut references = References { name: subject.name, ..References::default() };
        let groups = self.readings().flat_map(|load| load.groups(subject.name)).collect();
        let linked = connected(load.locate(subject.span), groups);
        self.readings().for_each(|load| load.collect(&linked, &mut references));
        Some(references)
    }

    /// Each load as it is, and with every node enabled.
    pub(super) fn readings(&self) -> impl Iterator<Item = &Linked<'_>> {
        self.loaded.iter().chain(&self.enabled)
    }
}

impl Linked<'_> {
    pub(super) fn boards(&self) -> impl Iterator<Item = &Board<'_>> {
        self.library.templates.iter().map(|template| &template.board).chain(self.library.races.values())
    }

    /// The templates whose nodes mention a name.
    pub(super) fn readers(&self, name: &str) -> BTreeSet<Location<'_>> {
        let readers = self.library.templates.iter().filter(|template| !mentions(template, name).is_empty());
        readers.map(|reader| self.locate(reader.span)).collect()
    }

    /// Sets of declarations, and of templates that mention them, for which the name is one variable in some tree.
    fn groups(&self, name: &str) -> Vec<Vec<Location<'_>>> {
        let has_name = |declaration: &Declaration| declaration.name == name;
        let of_race = |board: &Board| board.all().filter(|it| has_name(it)).map(|it| self.locate(it.span)).collect();
        let mut groups: Vec<Vec<_>> = self.library.races.values().map(of_race).collect();
        let readers = self.readers(name);
        for members in self.trees() {
            for (member, meaning) in members.iter().zip(scope::meanings(&members, &self.library, has_name)) {
                let reader = readers.get(&self.locate(member.span)).copied();
                groups.push(meaning.iter().map(|found| self.locate(found.declaration.span)).chain(reader).collect());
            }
        }
        groups.retain(|group| group.len() > 1);
        groups
    }

    fn collect<'s>(&'s self, linked: &BTreeSet<Location>, references: &mut References<'s>) {
        let name = references.name;
        let is_linked = |it: &Declaration| it.name == name && linked.contains(&self.locate(it.span));
        let declarations = self.boards().flat_map(Board::all).filter(|it| is_linked(it));
        references.declarations.extend(declarations.map(|it| self.locate(it.span)));
        for template in &self.library.templates {
            if linked.contains(&self.locate(template.span)) {
                let found = mentions(template, name).into_iter();
                references.mentions.extend(found.map(|it| (self.locate(it.attribute.value_span), it)));
            }
            if template.board.parameters().any(is_linked) {
                let bindings = self.uses(template).into_iter().flat_map(|node| &node.parameters);
                references.bindings.extend(bindings.filter(|it| it.name == name).map(|it| self.locate(it.name_span)));
            }
        }
        for members in self.trees() {
            if scope::declarations(&members, &self.library).any(|found| is_linked(found.declaration)) {
                references.scripts.extend(members.iter().filter_map(|member| Some(&*member.script.as_ref()?.paths)));
            }
        }
        if self.library.races.values().flat_map(Board::all).any(is_linked) {
            references.scripts.extend(self.library.root_scripts.iter().map(|script| &*script.paths));
        }
    }
}

/// All that `start` is linked with, through groups that have a member in common.
fn connected<'a>(start: Location<'a>, mut groups: Vec<Vec<Location<'a>>>) -> BTreeSet<Location<'a>> {
    let mut linked = BTreeSet::from([start]);
    loop {
        let touched = groups.extract_if(.., |group| group.iter().any(|member| linked.contains(member)));
        let found: Vec<_> = touched.flatten().collect();
        if found.is_empty() {
            return linked;
        }
        linked.extend(found);
    }
}

fn mentions<'a>(template: &'a Template<'a>, name: &str) -> Vec<Mention<'a>> {
    let code = template.nodes().flat_map(|node| {
        let assigned = node.naming(Holds::Variable).map(|written| (written, 0..written.value.len()));
        node.expressions().chain(assigned)
    });
    let mention = |(attribute, within): (&'a Attribute, Range<usize>)| {
        let names = expression::names(&attribute.value[within.clone()]).into_iter();
        let names = names.map(|range| within.start + range.start..within.start + range.end);
        let ranges: Vec<_> = names.filter(|range| attribute.value[range.clone()] == *name).collect();
        (!ranges.is_empty()).then_some(Mention { attribute, ranges })
    };
    code.filter(|(attribute, _)| attribute.value.contains(name)).filter_map(mention).collect()
}

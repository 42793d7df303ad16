//! Every place that refers to one declaration.

use super::linked::{Index, Linked, Location};
use super::mentions::{self, Mention};
use crate::source::{FileId, Span};
use crate::tree::kind::Holds;
use crate::tree::load::attributes::text;
use crate::tree::load::board::Board;
use crate::tree::load::declaration::Declaration;
use crate::tree::load::draft::Draft;
use crate::tree::load::library::Template;
use crate::tree::load::scope;
use std::collections::{BTreeMap, BTreeSet};

/// What a declaration declares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject<'a> {
    /// Or a parameter.
    #[default]
    Variable,
    Constant,
    Event,
    /// Of the event of this name.
    Field(&'a str),
    Function,
}

/// All that has to be renamed together for every tree to mean what it did.
#[derive(Debug, Default)]
pub struct References<'a> {
    pub name: &'a str,
    pub subject: Subject<'a>,
    /// The `name` value of each declaration that is joined with it in some tree, its own included.
    pub declarations: BTreeSet<Location<'a>>,
    /// The attributes of nodes that name it, by their values, in disabled nodes too.
    pub mentions: BTreeMap<Location<'a>, Mention<'a>>,
    /// The name of each `SubTree` attribute that binds it as a parameter, or `Send` attribute that gives it.
    pub bindings: BTreeSet<Location<'a>>,
    /// For each script that is given a blackboard with it, the paths at which that script is looked for.
    pub scripts: BTreeSet<&'a [String]>,
}

impl References<'_> {
    /// Whether the game's Lua code is likely to spell the name, as it supplies functions and sends events.
    pub fn is_known_to_lua(&self) -> bool {
        matches!(self.subject, Subject::Event | Subject::Field(_) | Subject::Function)
    }
}

impl Subject<'_> {
    fn mentions<'a>(self, node: &Draft<'a>, name: &str) -> Vec<Mention<'a>> {
        match self {
            Subject::Variable | Subject::Constant => mentions::of_variable(node, name),
            Subject::Event => mentions::of_event(node, name),
            Subject::Field(event) => mentions::of_field(node, event, name),
            Subject::Function => mentions::of_function(node, name),
        }
    }
}

impl Index<'_> {
    /// The references to the variable, parameter, constant, event, field or function that is declared at this place.
    /// `None` if the loader sees none there.
    pub fn references(&self, path: &str, offset: u32) -> Option<References<'_>> {
        let (load, file) = self.home(path)?;
        let (subject, name, span) = load.declared_at(file, offset)?;
        let mut references = References { name, subject, ..References::default() };
        let groups = self.readings().flat_map(|load| load.groups(subject, name)).collect();
        let linked = connected(load.locate(span), groups);
        self.readings().for_each(|load| load.collect(&linked, &mut references));
        Some(references)
    }
}

impl Linked<'_> {
    /// What is declared at a place, its name, and where that stands.
    fn declared_at(&self, file: FileId, offset: u32) -> Option<(Subject<'_>, &str, Span)> {
        let is_here = |it: &&Declaration| it.element.span.contains(file, offset);
        if let Some(event) = self.library.events.all().find(|event| event.element.span.contains(file, offset)) {
            let field = event.fields.all().find(is_here).map(|it| (Subject::Field(event.name), it.name, it.span));
            let is_in_start_tag = event.element.content.as_ref().is_none_or(|content| offset < content.start);
            return field.or(is_in_start_tag.then_some((Subject::Event, event.name, event.span)));
        }
        if let Some(declared) = self.library.functions.all().find(|it| it.element.contains(file, offset)) {
            return Some((Subject::Function, &declared.function.name, declared.function.span));
        }
        let found = self.boards().flat_map(Board::all).find(is_here)?;
        Some((if found.is_constant() { Subject::Constant } else { Subject::Variable }, found.name, found.span))
    }

    /// The `name` value of every such declaration in the load.
    pub(super) fn declarations(&self, subject: Subject, name: &str) -> Vec<Span> {
        let (events, functions) = (&self.library.events, &self.library.functions);
        match subject {
            Subject::Variable | Subject::Constant => {
                self.boards().flat_map(Board::all).filter(|it| it.name == name).map(|it| it.span).collect()
            }
            Subject::Event => events.all().filter(|it| it.name == name).map(|it| it.span).collect(),
            Subject::Field(event) => {
                events.all().filter(|it| it.name == event).filter_map(|it| Some(it.fields.find(name)?.span)).collect()
            }
            Subject::Function => {
                functions.all().filter(|it| *it.function.name == *name).map(|it| it.function.span).collect()
            }
        }
    }

    /// The templates whose nodes mention a name.
    pub(super) fn readers(&self, subject: Subject, name: &str) -> BTreeSet<Location<'_>> {
        let mentions = |node: &Draft| !subject.mentions(node, name).is_empty() || given(node, subject, name).is_some();
        let readers = self.library.templates.iter().filter(|template| template.nodes().any(mentions));
        readers.map(|reader| self.locate(reader.span)).collect()
    }

    /// Sets of declarations, and of templates that mention them, for which the name means one thing in some tree.
    fn groups(&self, subject: Subject, name: &str) -> Vec<Vec<Location<'_>>> {
        let readers = self.readers(subject, name);
        if !matches!(subject, Subject::Variable | Subject::Constant) {
            // These are in reach throughout a load.
            let declared = Vec::from_iter(self.declarations(subject, name).into_iter().map(|span| self.locate(span)));
            return if declared.is_empty() { Vec::new() } else { vec![declared.into_iter().chain(readers).collect()] };
        }
        let has_name = |declaration: &Declaration| declaration.name == name;
        let of_race = |board: &Board| board.all().filter(|it| has_name(it)).map(|it| self.locate(it.span)).collect();
        let mut groups: Vec<Vec<_>> = self.library.races.values().map(of_race).collect();
        for members in self.trees() {
            for (member, meaning) in members.iter().zip(scope::meanings(&members, &self.library, has_name)) {
                let reader = readers.get(&self.locate(member.span)).copied();
                groups.push(meaning.iter().map(|found| self.locate(found.declaration.span)).chain(reader).collect());
            }
        }
        // One attribute of a chosen subtree binds that parameter in all the candidates that have it.
        for node in self.nodes().filter(|node| node.is_chosen() && node.parameters.iter().any(|it| it.name == name)) {
            let bound =
                self.candidates(node).iter().filter_map(|&target| self.library.templates[target].board.find(name));
            groups.push(bound.filter(|it| it.is_parameter()).map(|it| self.locate(it.span)).collect());
        }
        groups.retain(|group| group.len() > 1);
        groups
    }

    fn collect<'s>(&'s self, linked: &BTreeSet<Location>, references: &mut References<'s>) {
        let References { name, subject, .. } = *references;
        let declarations = self.declarations(subject, name).into_iter().map(|span| self.locate(span));
        references.declarations.extend(declarations.filter(|at| linked.contains(at)));
        let readers = self.library.templates.iter().filter(|template| linked.contains(&self.locate(template.span)));
        for node in readers.flat_map(Template::nodes) {
            let found = subject.mentions(node, name).into_iter();
            references.mentions.extend(found.map(|it| (self.locate(it.attribute.value_span), it)));
            references.bindings.extend(given(node, subject, name).map(|span| self.locate(span)));
        }
        self.collect_bindings_and_scripts(linked, references);
    }

    /// Only variables, parameters and constants have these.
    fn collect_bindings_and_scripts<'s>(&'s self, linked: &BTreeSet<Location>, references: &mut References<'s>) {
        let name = references.name;
        let is_linked = |it: &Declaration| it.name == name && linked.contains(&self.locate(it.span));
        for template in &self.library.templates {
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

/// The name of the attribute with which a `Send` gives this field.
fn given(node: &Draft, subject: Subject, name: &str) -> Option<Span> {
    node.naming(Holds::Event).filter(|event| subject == Subject::Field(text(event)))?;
    Some(node.parameters.iter().find(|written| written.name == name)?.name_span)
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

//! The events and the functions that a file can use, and the events whose fields a node can read.

use super::linked::{Index, Linked, Location};
use crate::expression::called_names;
use crate::source::{FileId, Span};
use crate::tree::kind::Holds;
use crate::tree::kinds;
use crate::tree::load::attributes::text;
use crate::tree::load::declaration::Declaration;
use crate::tree::load::draft::Draft;
use crate::tree::load::events::EventDeclaration;
use crate::tree::load::functions::FunctionDeclaration;
use crate::value::Type;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UsableEvent<'a> {
    pub name: &'a str,
    pub element: Location<'a>,
    /// Whether only a load of the whole folder finds it, so that `loadTree` of the asking file would not.
    pub needs_include: bool,
    pub description: Option<&'a str>,
    pub fields: Vec<UsableField<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsableField<'a> {
    pub name: &'a str,
    /// `None` if its declaration has no valid type.
    pub ty: Option<Type>,
    /// The strings that it may hold. Empty if it may hold any.
    pub values: &'a [String],
    pub description: Option<&'a str>,
    pub element: Location<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsableFunction<'a> {
    pub name: &'a str,
    pub element: Location<'a>,
    /// As for an event.
    pub needs_include: bool,
    pub takes: &'a [Type],
    pub ty: Type,
    pub description: Option<&'a str>,
}

impl Index<'_> {
    /// The events that a node in this file can name, by name.
    pub fn events(&self, path: &str) -> Vec<UsableEvent<'_>> {
        let Some((load, file)) = self.home(path) else { return Vec::new() };
        let nearest = load.nearest(file, load.library.events.all().map(|it| (it.name, it.span, it)));
        nearest.map(|(event, needs_include)| load.usable_event(event, needs_include)).collect()
    }

    /// The game's functions that an expression in this file can call, by name.
    pub fn functions(&self, path: &str) -> Vec<UsableFunction<'_>> {
        let Some((load, file)) = self.home(path) else { return Vec::new() };
        let all = load.library.functions.all().map(|it| (&*it.function.name, it.function.span, it));
        let usable = load.nearest(file, all).map(|(FunctionDeclaration { function, element, .. }, needs_include)| {
            let (name, takes, description) = (&*function.name, &*function.takes, function.description.as_deref());
            UsableFunction { name, element: load.locate(*element), needs_include, takes, ty: function.ty, description }
        });
        usable.collect()
    }

    /// The elements of the events and functions that the nodes of this template name.
    pub fn declarations_used(&self, path: &str, offset: u32) -> Vec<Location<'_>> {
        let Some((load, main)) = self.template(path, offset) else { return Vec::new() };
        let (mut events, mut functions) = (BTreeSet::new(), BTreeSet::new());
        for node in load.library.templates[main].nodes() {
            events.extend(node.naming(Holds::Event).map(text));
            for code in node.expressions().map(|(written, within)| &written.value[within]) {
                functions.extend(called_names(code).into_iter().map(|name| &code[name]));
            }
        }
        let events = self.events(path).into_iter().filter(|it| events.contains(it.name)).map(|it| it.element);
        let functions = self.functions(path).into_iter().filter(|it| functions.contains(it.name));
        events.chain(functions.map(|it| it.element)).collect()
    }

    /// The events whose fields the node at this place can read: those of each `On` at or above it, in its own
    /// template or in one that uses that.
    pub fn heard_events(&self, path: &str, offset: u32) -> Vec<&str> {
        let mut heard = BTreeSet::new();
        for load in &self.enabled {
            let Some(file) = load.project.find(path) else { continue };
            let (mut places, mut seen) = (vec![(file, offset)], BTreeSet::new());
            while let Some((file, offset)) = places.pop() {
                let Some(template) = load.library.templates.iter().find(|it| it.element.contains(file, offset)) else {
                    continue;
                };
                let is_above = |node: &&Draft| node.element.span.contains(file, offset);
                let listeners = template.nodes().filter(|node| node.kind == Some(&kinds::on::KIND)).filter(is_above);
                heard.extend(listeners.filter_map(|node| node.naming(Holds::Event)).map(text));
                if seen.insert(template.span) {
                    places.extend(load.uses(template).iter().map(|it| (it.element.span.file, it.element.span.start)));
                }
            }
        }
        heard.into_iter().collect()
    }
}

impl Linked<'_> {
    /// One declaration for each name, and whether `file` would have to include it. It need not if it can help it.
    fn nearest<'s, T>(
        &self,
        file: FileId,
        all: impl Iterator<Item = (&'s str, Span, T)>,
    ) -> impl Iterator<Item = (T, bool)> {
        let included: BTreeSet<_> = self.project.loaded_with(file).into_iter().collect();
        let mut found = BTreeMap::new();
        for (name, span, declaration) in all {
            let needs_include = !included.contains(&span.file);
            if found.get(name).is_none_or(|&(_, other_needs)| other_needs && !needs_include) {
                found.insert(name, (declaration, needs_include));
            }
        }
        found.into_values()
    }

    fn usable_event<'s>(&'s self, event: &'s EventDeclaration<'s>, needs_include: bool) -> UsableEvent<'s> {
        let field = |field: &'s Declaration<'s>| UsableField {
            name: field.name,
            ty: field.ty,
            values: &field.values,
            description: field.description.as_deref(),
            element: self.locate(field.element.span),
        };
        UsableEvent {
            name: event.name,
            element: self.locate(event.element.span),
            needs_include,
            description: event.description.as_deref(),
            fields: event.fields.declarations.iter().map(field).collect(),
        }
    }
}

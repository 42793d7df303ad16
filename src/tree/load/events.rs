//! The `<Event>`s of a load.

use super::attributes::{Attributes, text};
use super::board::Board;
use super::declaration::{Declaration, Place};
use super::report::Report;
use crate::document::Element;
use crate::expression::{check_name_of, quoted};
use crate::source::{Sources, Span};
use crate::tree::{Event, EventId, Field};
use crate::value::Type;
use std::collections::HashMap;
use std::sync::Arc;

pub struct EventDeclaration<'a> {
    pub name: &'a str,
    /// Its name.
    pub span: Span,
    pub element: &'a Element,
    pub keep: f64,
    pub fields: Board<'a>,
    pub description: Option<Arc<str>>,
    /// What its fields add to each `On`, as they are written and as `event.field`.
    pub field_bytes: usize,
    /// Whether an error has been reported in it.
    pub is_broken: bool,
}

#[derive(Default)]
pub struct Events<'a> {
    /// Each name once. [`EventId`] counts in this list.
    pub list: Vec<EventDeclaration<'a>>,
    /// Files that are each loaded alone may all declare an event, and still load together as a folder.
    repeats: Vec<EventDeclaration<'a>>,
    ids: HashMap<&'a str, EventId>,
}

impl<'a> Events<'a> {
    pub fn find(&self, name: &str) -> Option<(EventId, &EventDeclaration<'a>)> {
        self.ids.get(name).map(|&id| (id, &self.list[id as usize]))
    }

    /// Every declaration, repeats too.
    pub fn all(&self) -> impl Iterator<Item = &EventDeclaration<'a>> {
        self.list.iter().chain(&self.repeats)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.list.iter().map(|event| event.name)
    }

    pub fn read(&mut self, element: &'a Element, sources: &Sources, report: &mut Report) {
        let Some(event) = declare(element, sources, report) else { return };
        let Some(&id) = self.ids.get(event.name) else {
            self.ids.insert(event.name, self.list.len() as EventId);
            return self.list.push(event);
        };
        let first = &mut self.list[id as usize];
        if !first.is_broken && !event.is_broken && !first.is_like(&event) {
            let (name, there) = (quoted(event.name), sources.file_and_line(first.span));
            let advice = "give both the same `keep` and fields, or remove one";
            report.error(event.span, format!("the event {name} is declared differently at {there}; {advice}"));
            first.is_broken = true;
        }
        self.repeats.push(event);
    }

    /// What every tree of the load is given.
    pub fn compile(&self) -> Arc<[Event]> {
        let field = |field: &Declaration| Field {
            name: field.shared_name.clone(),
            ty: field.ty.unwrap_or(Type::Object),
            initial: field.initial.clone(),
            values: field.values.clone(),
            description: field.description.clone(),
        };
        let event = |event: &EventDeclaration| Event {
            name: event.name.into(),
            keep: event.keep,
            fields: event.fields.declarations.iter().map(field).collect(),
            description: event.description.clone(),
            span: event.span,
        };
        self.list.iter().map(event).collect()
    }
}

impl EventDeclaration<'_> {
    fn is_like(&self, other: &Self) -> bool {
        let is_here = |field: &Declaration| {
            let own = self.fields.find(field.name);
            own.is_some_and(|own| (own.ty, &own.initial, &own.values) == (field.ty, &field.initial, &field.values))
        };
        let fields = &other.fields.declarations;
        self.keep == other.keep && self.fields.declarations.len() == fields.len() && fields.iter().all(is_here)
    }
}

fn declare<'a>(element: &'a Element, sources: &Sources, report: &mut Report) -> Option<EventDeclaration<'a>> {
    let errors = report.errors();
    let attributes = Attributes::only(element, &["name", "keep", "description"], report);
    let (keep, mut fields) = (attributes.seconds("keep", report), Board::default());
    fields.read(element, Place::Event, sources, report);
    let written = attributes.required("name", report)?;
    let (name, span) = (text(written), written.value_span);
    if let Err(message) = check_name_of("an event", name) {
        report.error(span, message);
    }
    let field_bytes = fields.declarations.iter().map(|field| name.len() + field.bytes()).sum();
    let (description, is_broken) = (attributes.description(), report.errors() > errors);
    Some(EventDeclaration { name, span, element, keep, fields, description, field_bytes, is_broken })
}

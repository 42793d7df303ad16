//! The `<Function>`s of a load: how expressions may call the game.

use super::attributes::{Attributes, items, text, type_at};
use super::report::Report;
use crate::document::{Attribute, Element};
use crate::expression::{FunctionId, check_name_of, quoted};
use crate::limits::MAX_ARGUMENTS;
use crate::source::{Sources, Span};
use crate::tree::GameFunction;
use crate::value::Type;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

pub struct FunctionDeclaration {
    pub function: GameFunction,
    pub element: Span,
    /// Whether an error has been reported in it. Its types are then made up, and calls of it are not checked.
    pub is_broken: bool,
}

#[derive(Default)]
pub struct Functions {
    /// Each name once. [`FunctionId`] counts in this list.
    pub list: Vec<FunctionDeclaration>,
    /// Files that are each loaded alone may all declare a function, and still load together as a folder.
    repeats: Vec<FunctionDeclaration>,
    ids: HashMap<Arc<str>, FunctionId>,
}

impl Functions {
    pub fn find(&self, name: &str) -> Option<(FunctionId, &FunctionDeclaration)> {
        self.ids.get(name).map(|&id| (id, &self.list[id as usize]))
    }

    /// Every declaration, repeats too.
    pub fn all(&self) -> impl Iterator<Item = &FunctionDeclaration> {
        self.list.iter().chain(&self.repeats)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|declared| &*declared.function.name)
    }

    pub fn read(&mut self, element: &Element, sources: &Sources, report: &mut Report) {
        let Some(declared) = declare(element, report) else { return };
        let GameFunction { name, takes, ty, span, .. } = &declared.function;
        let Some(&id) = self.ids.get(name) else {
            self.ids.insert(name.clone(), self.list.len() as FunctionId);
            return self.list.push(declared);
        };
        let FunctionDeclaration { function: first, is_broken, .. } = &mut self.list[id as usize];
        if !*is_broken && !declared.is_broken && (&first.takes, first.ty) != (takes, *ty) {
            let (name, there) = (quoted(name), sources.file_and_line(first.span));
            let advice = "give both the same `takes` and `type`, or remove one";
            report.error(*span, format!("the function {name} is declared differently at {there}; {advice}"));
            *is_broken = true;
        }
        self.repeats.push(declared);
    }

    /// What every tree of the load is given.
    pub fn compile(&self) -> Arc<[GameFunction]> {
        self.list.iter().map(|declared| declared.function.clone()).collect()
    }
}

fn declare(element: &Element, report: &mut Report) -> Option<FunctionDeclaration> {
    let errors = report.errors();
    let attributes = Attributes::of_leaf(element, &["name", "takes", "type", "description"], report);
    let takes = attributes.filled("takes").map_or_else(Vec::new, |written| read_arguments(written, report));
    let ty = attributes.required("type", report).map(|written| read_type(written, 0..written.value.len(), report));
    let written = attributes.required("name", report)?;
    let (name, span) = (text(written), written.value_span);
    if let Err(message) = check_name_of("a function", name) {
        report.error(span, message);
    }
    let (ty, description) = (ty.unwrap_or(Type::Object), attributes.description());
    let function = GameFunction { name: name.into(), takes, ty, description, span };
    Some(FunctionDeclaration { function, element: element.span, is_broken: report.errors() > errors })
}

fn read_arguments(written: &Attribute, report: &mut Report) -> Vec<Type> {
    if let Some(excess) = items(written).nth(MAX_ARGUMENTS) {
        let message = format!("this function is over the limit of {MAX_ARGUMENTS} arguments; pass an object instead");
        report.error(written.span_of(excess), message);
        return Vec::new();
    }
    items(written).map(|item| read_type(written, item, report)).collect()
}

fn read_type(written: &Attribute, within: Range<usize>, report: &mut Report) -> Type {
    let ty = type_at(written, within.clone(), report);
    if ty == Some(Type::Trigger) {
        report.error(written.span_of(within), "only a variable can be a trigger; write `bool`");
    }
    ty.map_or(Type::Object, Type::as_read)
}

//! What a `<BlackBoard>` declares, or an `<Event>`.

use super::declaration::{Declaration, Place, declare};
use super::report::Report;
use crate::document::Element;
use crate::expression::quoted;
use crate::source::Sources;
use crate::tree::Home;
use std::collections::HashMap;

/// Declarations in file order, each name once.
#[derive(Default)]
pub struct Board<'a> {
    pub declarations: Vec<Declaration<'a>>,
    /// Those of a race that repeat a name from another of its `<BlackBoard>`s.
    repeats: Vec<Declaration<'a>>,
    places: HashMap<&'a str, usize>,
    parameters: Vec<usize>,
}

impl<'a> Board<'a> {
    pub fn find(&self, name: &str) -> Option<&Declaration<'a>> {
        self.places.get(name).map(|&place| &self.declarations[place])
    }

    /// Where a name is in `declarations`.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    pub fn all(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.declarations.iter().chain(&self.repeats)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.parameters.iter().map(|&place| &self.declarations[place])
    }

    pub fn read(&mut self, board: &'a Element, place: Place, sources: &Sources, report: &mut Report) {
        for child in &board.children {
            let Some(declaration) = declare(child, place, report) else { continue };
            if let Some(first) = self.find(declaration.name) {
                let (name, first) = (quoted(declaration.name), sources.file_and_line(first.span));
                report.error(declaration.span, format!("{name} is declared already, at {first}; remove or rename one"));
            } else {
                self.push(declaration);
            }
        }
    }

    /// Takes in another board of the same race. The first declaration of a name gives its value.
    pub fn merge(&mut self, other: Board<'a>, sources: &Sources, report: &mut Report) {
        for declaration in other.declarations {
            let Some(first) = self.position(declaration.name) else {
                self.push(declaration);
                continue;
            };
            let first = &mut self.declarations[first];
            if let Some(mut joined) = first.variable(Home::Shared) {
                declaration.join(&mut joined, first.has_value, sources, report);
                (first.initial, first.values) = (joined.initial, joined.values);
            }
            self.repeats.push(declaration);
        }
    }

    fn push(&mut self, declaration: Declaration<'a>) {
        self.places.insert(declaration.name, self.declarations.len());
        self.parameters.extend(declaration.is_parameter().then_some(self.declarations.len()));
        self.declarations.push(declaration);
    }
}

//! The variables of one tree: its templates' own, joined by name, then the shared ones that those do not hide.

use super::declaration::Declaration;
use super::library::{Library, Template};
use super::report::Report;
use super::scope::{self, InScope};
use crate::expression::{VariableId, quoted};
use crate::source::{Sources, Span};
use crate::tree::{Catalog, Home, Offer, Variable};
use std::collections::{BTreeMap, HashMap};

/// `None` for a name whose declaration is broken.
pub type Names<'a> = HashMap<&'a str, Option<VariableId>>;

#[derive(Default)]
pub struct Variables<'a> {
    pub list: Vec<Variable>,
    pub names: Names<'a>,
}

impl<'a> Variables<'a> {
    /// `templates` begins with the main one. The first to declare a name gives its value.
    pub fn join(
        templates: &[&'a Template<'a>],
        library: &'a Library<'a>,
        catalog: Option<&'a Catalog>,
        sources: &Sources,
        report: &mut Report,
    ) -> Self {
        let mut variables = Self::default();
        for InScope { declaration, home, .. } in scope::declarations(templates, library) {
            match (catalog, &declaration.sensor) {
                (Some(catalog), _) if home == Home::Shared => {
                    if let Some(&ty) = catalog.shared.get(declaration.name) {
                        declaration.agree(ty, || "on the game's shared blackboard".into(), report);
                    }
                }
                (Some(catalog), Some((sensor, span))) => {
                    find_offer(&catalog.sensors, "sensor", &sensor.name, *span, report);
                }
                _ => {}
            }
            variables.add(declaration, home, sources, report);
        }
        for (name, &ty) in catalog.iter().flat_map(|catalog| &catalog.shared) {
            if !variables.names.contains_key(name.as_str()) {
                let (initial, home) = (ty.default_value(), Home::Shared);
                let id =
                    variables.push(Variable { name: (**name).into(), ty, initial, home, sensor: None, span: None });
                variables.names.insert(name, Some(id));
            }
        }
        variables
    }

    pub fn push(&mut self, variable: Variable) -> VariableId {
        self.list.push(variable);
        self.list.len() as VariableId - 1
    }

    fn add(&mut self, declaration: &Declaration<'a>, home: Home, sources: &Sources, report: &mut Report) {
        let Some(&known) = self.names.get(declaration.name) else {
            let id = declaration.variable(home).map(|variable| self.push(variable));
            self.names.insert(declaration.name, id);
            return;
        };
        let Some(first) = known.map(|id| &mut self.list[id as usize]).filter(|first| first.home == home) else {
            return;
        };
        let first_span = first.span.unwrap_or_default();
        let there = || format!("at {}", sources.file_and_line(first_span));
        declaration.agree(first.ty, there, report);
        if let Some((sensor, span)) = &declaration.sensor {
            let kept = first.sensor.get_or_insert_with(|| sensor.clone());
            if kept.name != sensor.name {
                let (name, other) = (quoted(declaration.name), quoted(&kept.name));
                report
                    .error(*span, format!("{name} has the sensor {other} already ({}); it can have only one", there()));
            }
        }
    }
}

/// The game's action or sensor of this name, if a tree may use it.
pub fn find_offer<'c>(
    offers: &'c BTreeMap<String, Offer>,
    what: &str,
    name: &str,
    span: Span,
    report: &mut Report,
) -> Option<&'c Offer> {
    let message = match offers.get(name) {
        Some(Offer { fault: Some(fault), .. }) => fault.clone(),
        Some(offer) => return Some(offer),
        None => {
            let advice = match report.suggest(name, offers.keys().map(String::as_str)) {
                none if none.is_empty() => format!("; add it to the game's `{what}s`"),
                suggestion => suggestion,
            };
            format!("there is no {what} {}{advice}", quoted(name))
        }
    };
    report.error(span, message);
    None
}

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
    /// Whether any lists its `values`. If none does, no comparison has to be looked at.
    pub has_values: bool,
    /// For each declared variable, where its first declaration stands and whether that gives a value.
    firsts: Vec<(Home, bool)>,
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
                let id = variables.push(Variable::plain((**name).into(), ty, Home::Shared));
                variables.names.insert(name, Some(id));
            }
        }
        variables
    }

    pub fn push(&mut self, variable: Variable) -> VariableId {
        self.has_values |= !variable.values.is_any();
        self.list.push(variable);
        self.list.len() as VariableId - 1
    }

    fn add(&mut self, declaration: &'a Declaration<'a>, home: Home, sources: &Sources, report: &mut Report) {
        self.has_values |= !declaration.values.is_any();
        let Some(&known) = self.names.get(declaration.name) else {
            let id = declaration.variable(home).map(|variable| self.push(variable));
            self.firsts.extend(id.map(|_| (home, declaration.has_value)));
            self.names.insert(declaration.name, id);
            return;
        };
        let Some(id) = known else { return };
        let (first_home, has_value) = self.firsts[id as usize];
        if first_home == home {
            declaration.join(&mut self.list[id as usize], has_value, sources, report);
        }
    }
}

/// The game's action, sensor or function of this name, if a tree may use it.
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
            // The file declares a function too, so "there is no" would read as if that were not seen.
            let missing = if what == "function" { "the game supplies no" } else { "there is no" };
            format!("{missing} {what} {}{advice}", quoted(name))
        }
    };
    report.error(span, message);
    None
}

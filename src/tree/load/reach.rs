//! What a name means at one node: a variable, a subtree's parameter, the field of an event, or a function.

use super::library::Library;
use super::report::Report;
use super::variables::{Names, Variables};
use crate::expression::{FUNCTIONS, Scope, Signature, VariableId, quoted};
use crate::tree::{EventId, Variable};
use crate::value::{Type, Values};
use std::collections::HashMap;

/// The parameters of one use of a subtree.
#[derive(Default)]
pub struct Parameters<'a> {
    /// They hide variables of the same name.
    pub names: Names<'a>,
    /// The `values` of those that are bound to a variable which lists none.
    pub values: HashMap<VariableId, Values>,
}

/// An `On` at or above a node.
pub struct Heard {
    /// `None` if the event is unknown or broken, which has been reported.
    pub event: Option<EventId>,
    /// The variable of its first field. Those of the others follow.
    pub first_field: VariableId,
}

pub struct Reach<'c, 'a> {
    pub library: &'a Library<'a>,
    pub variables: &'c Variables<'a>,
    /// Those of the subtree in which the node stands.
    pub parameters: &'c Parameters<'a>,
    /// The outermost first.
    pub heard: &'c [Heard],
    pub report: &'c mut Report,
    pub lookups: &'c mut FailedLookups,
}

/// Counts the names that could not be resolved.
#[derive(Default)]
pub struct FailedLookups {
    /// Unknown names go unreported, as a file that may declare them could not be read.
    pub ignores_unknown: bool,
    /// Those that a template which uses this one could supply.
    pub unknown: usize,
    /// Those whose cause is reported elsewhere, such as a broken declaration.
    pub unreported: usize,
}

impl<'c> Reach<'c, '_> {
    /// `Some(None)` for a name whose declaration is broken.
    pub fn find(&self, name: &str) -> Option<Option<VariableId>> {
        if let Some((event, field)) = name.split_once('.') {
            return self.find_field(event, field);
        }
        self.parameters.names.get(name).or_else(|| self.variables.names.get(name)).copied()
    }

    fn find_field(&self, event: &str, field: &str) -> Option<Option<VariableId>> {
        let declared = self.library.events.find(event);
        let nearest = declared.and_then(|(id, _)| self.heard.iter().rfind(|on| on.event == Some(id)));
        match nearest.zip(declared) {
            Some((on, (_, event))) => Some(Some(on.first_field + event.fields.position(field)? as VariableId)),
            None => self.heard.iter().any(|on| on.event.is_none()).then_some(None),
        }
    }

    pub fn variable(&self, variable: VariableId) -> &'c Variable {
        &self.variables.list[variable as usize]
    }

    pub fn type_of(&self, variable: VariableId) -> Type {
        self.variable(variable).ty
    }

    pub fn values_of(&self, variable: VariableId) -> &'c Values {
        self.parameters.values.get(&variable).unwrap_or(&self.variable(variable).values)
    }

    /// The fields that can be read here, as `event.field`.
    fn fields(&self) -> impl Iterator<Item = &'c str> {
        self.heard.iter().flat_map(|on| {
            let count = on.event.map_or(0, |id| self.library.events.list[id as usize].fields.declarations.len());
            self.variables.list[on.first_field as usize..][..count].iter().map(|field| &*field.name)
        })
    }

    /// Why a name is no field here, if it has to do with an event.
    fn advice_on_fields(&self, name: &str) -> Option<String> {
        let Some((event, field)) = name.split_once('.') else {
            let heard = self.heard.iter().rev().filter_map(|on| Some(&self.library.events.list[on.event? as usize]));
            let event = heard.into_iter().find(|event| event.fields.find(name).is_some())?;
            return Some(format!("; did you mean `{}.{name}`?", event.name));
        };
        let (id, declared) = self.library.events.find(event)?;
        if !self.heard.iter().any(|on| on.event == Some(id)) {
            return Some(format!("; the fields of {} are in reach only in an `On` for it, and below", quoted(event)));
        }
        Some(match self.report.suggest(field, declared.fields.declarations.iter().map(|field| field.name)) {
            none if none.is_empty() => format!("; add a `Field` {} to the event", quoted(field)),
            suggestion => suggestion.replacen('`', &format!("`{event}."), 1),
        })
    }
}

impl Scope for Reach<'_, '_> {
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)> {
        match self.find(name) {
            Some(Some(id)) => return Some((id, self.type_of(id))),
            None if !self.lookups.ignores_unknown => self.lookups.unknown += 1,
            _ => self.lookups.unreported += 1,
        }
        None
    }

    fn suggest(&self, name: &str) -> String {
        let variables = self.parameters.names.keys().chain(self.variables.names.keys()).copied();
        // `target.hp` is an attempt to look inside `target`, and no misspelling of it.
        let variables = variables.take_while(|_| !name.contains('.'));
        self.advice_on_fields(name).unwrap_or_else(|| self.report.suggest(name, variables.chain(self.fields())))
    }

    fn function(&mut self, name: &str) -> Option<Signature> {
        let (id, declared) = self.library.functions.find(name)?;
        if declared.is_broken {
            self.lookups.unreported += 1;
            return None;
        }
        Some(Signature { id, takes: declared.function.takes.clone(), ty: declared.function.ty })
    }

    fn suggest_function(&mut self, name: &str) -> String {
        self.lookups.unreported += usize::from(self.library.lacks_templates || self.library.lacks_variables);
        self.report.suggest(name, FUNCTIONS.iter().copied().chain(self.library.functions.names()))
    }
}

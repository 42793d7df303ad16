//! Checks attributes against the variables in reach of their node.

use super::attributes::{braced, literal, text};
use super::cache::{Cache, Expression};
use super::draft::Draft;
use super::report::Report;
use super::variables::{Names, Variables};
use super::warnings;
use crate::diagnostic::Diagnostic;
use crate::document::Attribute;
use crate::expression::{self, Expr, Problem, Scope, VariableId, constant, guess_value, quoted};
use crate::source::Span;
use crate::tree::Formula;
use crate::tree::kind::{self, Holds};
use crate::value::{Type, Value, show_number};
use std::collections::hash_map::Entry;
use std::ops::Range;

pub struct Checker<'c, 'a> {
    pub reach: Reach<'c, 'a>,
    pub cache: &'c mut Cache,
}

/// The names in reach of a node.
pub struct Reach<'c, 'a> {
    pub variables: &'c Variables<'a>,
    /// Those of the subtree in which the node stands. They hide variables of the same name.
    pub parameters: &'c Names<'a>,
    pub report: &'c mut Report,
    pub lookups: &'c mut FailedLookups,
}

/// Counts the names that could not be resolved.
#[derive(Default)]
pub struct FailedLookups {
    /// Unknown names go unreported, as a file that may declare them could not be read.
    pub ignores_unknown: bool,
    pub unknown: usize,
    /// Those whose cause is reported elsewhere, such as a broken declaration.
    pub unreported: usize,
}

impl Reach<'_, '_> {
    fn find(&self, name: &str) -> Option<Option<VariableId>> {
        self.parameters.get(name).or_else(|| self.variables.names.get(name)).copied()
    }

    fn type_of(&self, variable: VariableId) -> Type {
        self.variables.list[variable as usize].ty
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
        self.report.suggest(name, self.parameters.keys().chain(self.variables.names.keys()).copied())
    }
}

impl Checker<'_, '_> {
    /// An attribute that a kind declares. `assigned` is the variable that the node names, if any.
    pub fn attribute(
        &mut self,
        written: &Attribute,
        declared: &kind::Attribute,
        assigned: Option<VariableId>,
    ) -> Option<Formula> {
        let name = declared.name;
        match declared.holds {
            Holds::Behavior | Holds::Variable | Holds::Template => return None,
            Holds::Flag => return Some(plain(literal(written, Type::Bool, name, self.reach.report)?, written)),
            _ if braced(written).is_some() => {
                self.reach
                    .report
                    .error(written.value_span, format!("`{name}` is an expression already; remove the braces"));
                return None;
            }
            Holds::Value
                if assigned.is_some_and(|id| self.reach.type_of(id) == Type::String) && self.lacks_quotes(written) =>
            {
                return None;
            }
            _ => {}
        }
        let (formula, random) = self.expression(written, 0..written.value.len())?;
        if let Some(call) = random.filter(|_| declared.every_tick) {
            let message = "`random` would be rolled again on every tick here; roll it once, in a `Check` or a `Set`";
            self.reach.report.error(written.span_of(call), message);
        }
        if declared.holds == Holds::Count {
            warnings::fractional_count(name, &formula, self.reach.report);
        }
        match (declared.holds.ty(), assigned.map(|id| &self.reach.variables.list[id as usize])) {
            (Some(ty), _) => self.want(formula, ty, name).filter(|formula| self.in_range(formula, declared)),
            (None, Some(variable)) => self.want(formula, variable.ty, &variable.name),
            (None, None) => None,
        }
    }

    /// A parameter of an action or a subtree: `{expression}`, or else a plain value.
    pub fn parameter(&mut self, written: &Attribute, declared: Option<Type>) -> Option<Formula> {
        if let Some(inside) = braced(written) {
            let (formula, _) = self.expression(written, inside)?;
            return self.want(formula, declared.unwrap_or(Type::Object), &written.name);
        }
        let formula = match self.cache.literals.entry(written.value_span) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                new.insert(plain(parameter_value(written, declared, self.reach.report)?, written)).clone()
            }
        };
        if text(written).starts_with(['{', '｛']) {
            let message = "this is passed on as text; to pass an expression, put all of it between plain `{` and `}`";
            self.reach.report.warning(written.value_span, message);
        } else if let Some(variable) = self.reach.find(text(written)).flatten() {
            warnings::variable_as_text(written, declared, self.reach.type_of(variable), self.reach.report);
        }
        Some(formula)
    }

    /// The variable that an attribute names.
    pub fn variable(&mut self, written: &Attribute) -> Option<VariableId> {
        let (name, unknown) = (text(written), self.reach.lookups.unknown);
        let found = self.reach.resolve(name);
        if self.reach.lookups.unknown > unknown {
            let advice =
                if braced(written).is_some() { "; remove the braces".into() } else { self.reach.suggest(name) };
            self.reach.report.error(written.value_span, format!("there is no variable {}{advice}", quoted(name)));
        }
        found.map(|(id, _)| id)
    }

    /// Reports a bare word that is no variable, where text is wanted.
    fn lacks_quotes(&mut self, written: &Attribute) -> bool {
        let (word, unknown) = (text(written), self.reach.lookups.unknown);
        if expression::check_name(word).is_err()
            || self.reach.resolve(word).is_some()
            || self.reach.lookups.unknown == unknown
        {
            return false;
        }
        let (name, text, suggestion) = (quoted(word), quoted(&format!("'{word}'")), self.reach.suggest(word));
        self.reach
            .report
            .error(written.value_span, format!("there is no variable {name}; for text, write {text}{suggestion}"));
        true
    }

    /// A Condition is evaluated again on the next tick, by when a trigger has been cleared.
    pub fn warn_of_triggers(&mut self, written: &Attribute) {
        let Some(checked) = self.cache.expression(written.value_span) else { return };
        for name in &checked.names {
            if name.ty == Type::Trigger {
                let message = format!(
                    "{} is a trigger, so this branch would last one tick; use a `Check` at the start of a `Sequence`",
                    quoted(&name.text)
                );
                self.reach.report.warning(written.span_of(name.range.clone()), message);
            }
        }
    }

    /// The checked expression, and where it first calls `random`.
    fn expression(&mut self, written: &Attribute, within: Range<usize>) -> Option<(Formula, Option<Range<usize>>)> {
        let unreported = self.reach.lookups.unreported;
        let (checked, problems) = self.cache.check(&written.value[within.clone()], written.value_span, &mut self.reach);
        if self.reach.lookups.unreported == unreported {
            problems.into_iter().for_each(|problem| self.reach.report.add(locate(problem, written, &within)));
        }
        checked.map(|Expression { formula, random, .. }| (formula.clone(), random.clone()))
    }

    fn want(&mut self, formula: Formula, wanted: Type, what: &str) -> Option<Formula> {
        if wanted.accepts(formula.ty) {
            return Some(formula);
        }
        let advice = match (wanted.as_read(), formula.ty) {
            (Type::Int, Type::Float) => "; round it with `floor(...)`",
            (Type::Bool, Type::Int | Type::Float) => "; compare it with something, as in `x > 0`",
            (Type::Bool, Type::Object) => "; compare it with `nil`, as in `x != nil`",
            _ => "",
        };
        let wanted =
            if wanted == Type::Float { "a number (int or float)".into() } else { wanted.as_read().with_article() };
        let (what, text, found) = (quoted(what), quoted(&formula.text), formula.ty.with_article());
        self.reach.report.error(formula.span, format!("{what} must be {wanted}, but {text} is {found}{advice}"));
        None
    }

    fn in_range(&mut self, formula: &Formula, declared: &kind::Attribute) -> bool {
        let number = match constant(&formula.expr) {
            Some(Value::Int(whole)) => whole as f64,
            Some(Value::Float(real)) => real,
            _ => return true,
        };
        let Err(wanted) = declared.holds.check(number) else { return true };
        self.reach
            .report
            .error(formula.span, format!("`{}` must be {wanted}, not {}", declared.name, show_number(number)));
        false
    }
}

/// Whether a node's expressions are within their limits, which is far quicker to tell than whether they are sound.
pub fn are_within_limits(draft: &Draft, report: &mut Report) -> bool {
    let errors = report.errors();
    for (written, within) in draft.expressions() {
        if let Err(problem) = expression::within_limits(&written.value[within.clone()]) {
            report.add(locate(problem, written, &within));
        }
    }
    report.errors() == errors
}

/// A problem of the expression that stands `within` an attribute's value.
fn locate(problem: Problem, written: &Attribute, within: &Range<usize>) -> Diagnostic {
    let Problem { range, severity, message } = problem;
    Diagnostic { span: written.span_of(within.start + range.start..within.start + range.end), severity, message }
}

/// The value of a parameter that is not an expression.
fn parameter_value(written: &Attribute, declared: Option<Type>, report: &mut Report) -> Option<Value> {
    match declared {
        Some(Type::Object) if text(written).eq_ignore_ascii_case("nil") => Some(Value::Nil),
        None | Some(Type::Object) => Some(guess_value(&written.value)),
        Some(ty) => literal(written, ty, &written.name, report),
    }
}

fn plain(value: Value, written: &Attribute) -> Formula {
    literal_formula(value, text(written), written.value_span)
}

pub fn literal_formula(value: Value, text: &str, span: Span) -> Formula {
    let ty = value.ty();
    Formula::new(text.into(), span, Expr::Literal(value), ty)
}

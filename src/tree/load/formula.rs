//! Checks attributes against the variables in reach of their node.

use super::attributes::{braced, literal, text};
use super::draft::Draft;
use super::report::Report;
use super::variables::{Names, Variables};
use crate::diagnostic::Diagnostic;
use crate::document::Attribute;
use crate::expression::{self, Checked, Expr, Problem, Scope, VariableId, constant, guess_value, quoted};
use crate::source::Span;
use crate::tree::Formula;
use crate::tree::kind::{self, Holds};
use crate::value::{Type, Value, show_number};
use std::ops::Range;

pub struct Checker<'c, 'a> {
    pub variables: &'c Variables<'a>,
    /// Those of the subtree in which the node stands. They cover the variables.
    pub parameters: &'c Names<'a>,
    pub report: &'c mut Report,
    pub doubts: &'c mut Doubts,
}

/// What became of the names that were looked up.
#[derive(Default)]
pub struct Doubts {
    /// Unknown names go unreported, as a file that may declare them could not be read.
    pub is_forgiving: bool,
    pub unknown: usize,
    /// Names that led to a problem which is reported elsewhere.
    pub excused: usize,
}

impl Scope for Checker<'_, '_> {
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)> {
        match self.parameters.get(name).or_else(|| self.variables.names.get(name)) {
            Some(&Some(id)) => return Some((id, self.type_of(id))),
            None if !self.doubts.is_forgiving => self.doubts.unknown += 1,
            _ => self.doubts.excused += 1,
        }
        None
    }

    fn suggest(&self, name: &str) -> String {
        self.report.suggest(name, self.parameters.keys().chain(self.variables.names.keys()).copied())
    }
}

impl Checker<'_, '_> {
    pub fn type_of(&self, variable: VariableId) -> Type {
        self.variables.list[variable as usize].ty
    }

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
            Holds::Flag => return Some(plain(literal(written, Type::Bool, name, self.report)?, written)),
            _ if braced(written).is_some() => {
                self.report.error(written.value_span, format!("`{name}` is an expression already; remove the braces"));
                return None;
            }
            Holds::Value
                if assigned.is_some_and(|id| self.type_of(id) == Type::String) && self.lacks_quotes(written) =>
            {
                return None;
            }
            _ => {}
        }
        let checked = self.expression(written, 0..written.value.len())?;
        if let Some(call) = checked.random.clone().filter(|_| declared.every_tick) {
            let message = "`random` would be rolled again on every tick here; roll it once, in a `Check` or a `Set`";
            self.report.error(written.span_of(call), message);
        }
        let formula = formula(checked, written, text(written));
        match (declared.holds.ty(), assigned.map(|id| &self.variables.list[id as usize])) {
            (Some(ty), _) => self.want(formula, ty, name).filter(|formula| self.in_range(formula, declared)),
            (None, Some(variable)) => self.want(formula, variable.ty, &variable.name),
            (None, None) => None,
        }
    }

    /// A parameter of an action or a subtree: `{expression}`, or else a plain value.
    pub fn parameter(&mut self, written: &Attribute, declared: Option<Type>) -> Option<Formula> {
        if let Some(inside) = braced(written) {
            let checked = self.expression(written, inside.clone())?;
            let formula = formula(checked, written, written.value[inside].trim_ascii());
            return self.want(formula, declared.unwrap_or(Type::Object), &written.name);
        }
        let value = match declared {
            None | Some(Type::Object) => guess_value(&written.value),
            Some(ty) => literal(written, ty, &written.name, self.report)?,
        };
        if declared == Some(Type::Object) && text(written).eq_ignore_ascii_case("nil") {
            return Some(plain(Value::Nil, written));
        }
        if text(written).starts_with(['{', '｛']) {
            let message = "this is passed on as text; to pass an expression, put all of it between plain `{` and `}`";
            self.report.warning(written.value_span, message);
        }
        Some(plain(value, written))
    }

    /// The variable that an attribute names.
    pub fn variable(&mut self, written: &Attribute) -> Option<VariableId> {
        let (name, unknown) = (text(written), self.doubts.unknown);
        let found = self.resolve(name);
        if self.doubts.unknown > unknown {
            let advice = if braced(written).is_some() { "; remove the braces".into() } else { self.suggest(name) };
            self.report.error(written.value_span, format!("there is no variable {}{advice}", quoted(name)));
        }
        found.map(|(id, _)| id)
    }

    /// Reports a bare word that is no variable, where text is wanted.
    fn lacks_quotes(&mut self, written: &Attribute) -> bool {
        let (word, unknown) = (text(written), self.doubts.unknown);
        if expression::check_name(word).is_err() || self.resolve(word).is_some() || self.doubts.unknown == unknown {
            return false;
        }
        let (name, text, suggestion) = (quoted(word), quoted(&format!("'{word}'")), self.suggest(word));
        self.report
            .error(written.value_span, format!("there is no variable {name}; for text, write {text}{suggestion}"));
        true
    }

    /// A guard is asked again on the next tick, by when a trigger has been cleared.
    pub fn warn_of_triggers(&mut self, written: &Attribute) {
        for range in expression::names(&written.value) {
            let name = &written.value[range.clone()];
            if self.resolve(name).is_some_and(|(_, ty)| ty == Type::Trigger) {
                let message = format!(
                    "{} is a trigger, so this branch would last one tick; use a `Check` at the start of a `Sequence`",
                    quoted(name)
                );
                self.report.warning(written.span_of(range), message);
            }
        }
    }

    fn expression(&mut self, written: &Attribute, within: Range<usize>) -> Option<Checked> {
        let excused = self.doubts.excused;
        let (checked, problems) = expression::check(&written.value[within.clone()], self);
        if self.doubts.excused == excused {
            problems.into_iter().for_each(|problem| self.report.add(locate(problem, written, &within)));
        }
        checked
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
        self.report.error(formula.span, format!("{what} must be {wanted}, but {text} is {found}{advice}"));
        None
    }

    fn in_range(&mut self, formula: &Formula, declared: &kind::Attribute) -> bool {
        let number = match constant(&formula.expr) {
            Some(Value::Int(whole)) => whole as f64,
            Some(Value::Float(real)) => real,
            _ => return true,
        };
        let Err(wanted) = declared.holds.check(number) else { return true };
        self.report.error(formula.span, format!("`{}` must be {wanted}, not {}", declared.name, show_number(number)));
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

fn formula(checked: Checked, written: &Attribute, text: &str) -> Formula {
    Formula { text: text.into(), span: written.value_span, expr: checked.expr, ty: checked.ty }
}

fn plain(value: Value, written: &Attribute) -> Formula {
    literal_formula(value, text(written), written.value_span)
}

pub fn literal_formula(value: Value, text: &str, span: Span) -> Formula {
    Formula { text: text.into(), span, ty: value.ty(), expr: Expr::Literal(value) }
}

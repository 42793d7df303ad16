//! Checks attributes against the variables in reach of their node.

use super::attributes::{advice, braced, literal, locate, text};
use super::cache::{Cache, Expression};
use super::reach::Reach;
use super::report::Report;
use super::{values, warnings};
use crate::document::Attribute;
use crate::expression::{self, Expr, Scope, VariableId, constant, guess_value, quoted};
use crate::source::Span;
use crate::tree::kind::{self, Holds};
use crate::tree::{Formula, Home};
use crate::value::{Type, Value, Values, show_number};
use std::collections::hash_map::Entry;
use std::ops::Range;

pub struct Checker<'c, 'a> {
    pub reach: Reach<'c, 'a>,
    pub cache: &'c mut Cache,
}

/// What an action, a subtree or an event says of one of its parameters.
#[derive(Clone, Copy)]
pub struct Expected<'e> {
    /// `None` for an action that declares no parameters.
    pub ty: Option<Type>,
    pub values: &'e Values,
    /// Whether it is evaluated again on every tick.
    pub is_live: bool,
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
            Holds::Behavior | Holds::Variable | Holds::Template | Holds::Event | Holds::Name => return None,
            Holds::Word(words) => return word(written, name, words, self.reach.report),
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
        self.refuse_random(written, 0, random.filter(|_| declared.every_tick));
        if declared.holds == Holds::Count {
            warnings::fractional_count(name, &formula, self.reach.report);
        }
        match (declared.holds.ty(), assigned) {
            (Some(ty), _) => self.want(formula, ty, name).filter(|formula| self.in_range(formula, declared)),
            _ if declared.holds == Holds::List => self.want_list(formula, name),
            (None, Some(id)) => {
                let variable = self.reach.variable(id);
                self.check_listed(&formula.expr, &variable.name, self.reach.values_of(id), written);
                self.want(formula, variable.ty, &variable.name)
            }
            (None, None) => None,
        }
    }

    /// A parameter of an action or a subtree, or a field of an event: `{expression}`, or else a plain value.
    pub fn parameter(&mut self, written: &Attribute, expected: Expected) -> Option<Formula> {
        let declared = expected.ty;
        if let Some(inside) = braced(written) {
            let (formula, random) = self.expression(written, inside.clone())?;
            self.refuse_random(written, inside.start, random.filter(|_| expected.is_live));
            self.check_listed(&formula.expr, &written.name, expected.values, written);
            return self.want(formula, declared.unwrap_or(Type::Object), &written.name);
        }
        let formula = match self.cache.literals.entry((written.value_span, declared)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                new.insert(plain(parameter_value(written, declared, self.reach.report)?, written)).clone()
            }
        };
        self.check_listed(&formula.expr, &written.name, expected.values, written);
        if text(written).starts_with(['{', '｛']) {
            let message = "this is passed on as text; to pass an expression, put all of it between plain `{` and `}`";
            self.reach.report.warning(written.value_span, message);
        } else if let Some(variable) = self.reach.find(text(written)).flatten().filter(|_| expected.values.is_any()) {
            warnings::variable_as_text(written, declared, self.reach.type_of(variable), self.reach.report);
        }
        Some(formula)
    }

    /// The variable that an attribute names for its node to write.
    pub fn assigned(&mut self, written: &Attribute) -> Option<VariableId> {
        let (name, unknown) = (text(written), self.reach.lookups.unknown);
        let found = self.reach.resolve(name);
        if self.reach.lookups.unknown > unknown {
            let advice =
                if braced(written).is_some() { "; remove the braces".into() } else { self.reach.suggest(name) };
            self.reach.report.error(written.value_span, format!("there is no variable {}{advice}", quoted(name)));
        }
        found.map(|(id, _)| id).filter(|&id| self.is_writable(id, name, written.value_span))
    }

    /// The variable of an attribute that has to be `{variable}` alone, and the expression that reads it.
    /// `why` begins the message if it is anything else.
    pub fn lone_variable(&mut self, written: &Attribute, why: &str) -> Option<(VariableId, Formula)> {
        if let Some(inside) = braced(written) {
            let (formula, _) = self.expression(written, inside)?;
            if let Some(variable) = alone(&formula) {
                return Some((variable, formula));
            }
        }
        let name = if self.reach.find(text(written)).is_some() { text(written) } else { "variable" };
        let message =
            format!("{why}, so it must be a variable alone, in braces; write {}", quoted(&format!("{{{name}}}")));
        self.reach.report.error(written.value_span, message);
        None
    }

    /// Reports a write to a constant or a field. `name` is what the node calls it, which may be a subtree's parameter.
    pub fn is_writable(&mut self, id: VariableId, name: &str, span: Span) -> bool {
        let variable = self.reach.variable(id);
        let (what, advice) = match variable.home {
            Home::Constant => ("a constant", "declare it as a `Variable`"),
            Home::Private(_) if variable.name.contains('.') => ("the field of an event", "copy it to a variable"),
            _ => return true,
        };
        let (shown, own) = (quoted(name), quoted(&variable.name));
        let message = if *variable.name == *name {
            format!("{shown} is {what}, so nothing can write it; {advice}")
        } else {
            let copy = quoted(&format!("{{({})}}", variable.name));
            format!("{shown} is bound to {own}, which is {what}, so nothing can write it; to pass a copy, bind {copy}")
        };
        self.reach.report.error(span, message);
        false
    }

    /// `call` is where an expression that starts at `start` of the attribute's value draws a random number.
    fn refuse_random(&mut self, written: &Attribute, start: usize, call: Option<Range<usize>>) {
        let Some(call) = call.map(|call| start + call.start..start + call.end) else { return };
        let name = written.value[call.clone()].split('(').next().unwrap_or_default().trim_ascii();
        let message =
            format!("`{name}` would be rolled again on every tick here; roll it once, in a `Check` or a `Set`");
        self.reach.report.error(written.span_of(call), message);
    }

    /// Reports a string that the expression may give, and that `owner` does not list.
    fn check_listed(&mut self, expr: &Expr, owner: &str, values: &Values, written: &Attribute) {
        if let Some(text) = values::unlisted(expr, values) {
            let span = expression::find_strings(&written.value, text)
                .next()
                .map_or(written.value_span, |at| written.span_of(at));
            values::refuse(text, owner, values, span, self.reach.report);
        }
    }

    /// Reports each string that is compared with a variable which does not list it.
    fn check_comparisons(&mut self, expr: &Expr, written: &Attribute) {
        for part in expr.parts() {
            let Expr::Compare(_, sides) = part else { continue };
            for (side, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                if let Expr::Variable(id) = *side {
                    self.check_listed(other, &self.reach.variable(id).name, self.reach.values_of(id), written);
                }
            }
        }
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
        let (formula, random) = checked.map(|Expression { formula, random, .. }| (formula.clone(), random.clone()))?;
        if self.reach.variables.has_values {
            self.check_comparisons(&formula.expr, written);
        }
        Some((formula, random))
    }

    fn want(&mut self, formula: Formula, wanted: Type, what: &str) -> Option<Formula> {
        if wanted.accepts(formula.ty) {
            return Some(formula);
        }
        let (advice, wanted) = (wanted.advice_for(formula.ty), wanted.wanted());
        let (what, text, found) = (quoted(what), quoted(&formula.text), formula.ty.with_article());
        self.reach.report.error(formula.span, format!("{what} must be {wanted}, but {text} is {found}{advice}"));
        None
    }

    fn want_list(&mut self, formula: Formula, what: &str) -> Option<Formula> {
        if formula.ty == Type::Object {
            return Some(formula);
        }
        let (text, found) = (quoted(&formula.text), formula.ty.with_article());
        let message = format!("`{what}` must be an object that holds a Lua list, but {text} is {found}");
        self.reach.report.error(formula.span, message);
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

/// The value of a parameter that is not an expression.
fn parameter_value(written: &Attribute, declared: Option<Type>, report: &mut Report) -> Option<Value> {
    match declared {
        Some(Type::Object) if text(written).eq_ignore_ascii_case("nil") => Some(Value::Nil),
        None | Some(Type::Object) => Some(guess_value(&written.value)),
        Some(ty) => literal(written, ty, &written.name, report),
    }
}

/// The variable of `{variable}`. Brackets around it make it an expression like any other.
pub fn alone(formula: &Formula) -> Option<VariableId> {
    match formula.expr {
        Expr::Variable(variable) if !formula.text.starts_with('(') => Some(variable),
        _ => None,
    }
}

/// One of a few words, as its index.
fn word(written: &Attribute, name: &str, words: &[&str], report: &mut Report) -> Option<Formula> {
    let index = words.iter().position(|word| word.eq_ignore_ascii_case(text(written)));
    if index.is_none() {
        let advice = advice(text(written), words, report);
        report.error(written.value_span, format!("`{name}` cannot be {}{advice}", quoted(text(written))));
    }
    Some(plain(Value::Int(index? as i64), written))
}

fn plain(value: Value, written: &Attribute) -> Formula {
    literal_formula(value, text(written), written.value_span)
}

pub fn literal_formula(value: Value, text: &str, span: Span) -> Formula {
    let ty = value.ty();
    Formula::new(text.into(), span, Expr::Literal(value), ty)
}

//! From a text to a checked expression.

use super::{Expr, Problem, Scope, Use, grammar, mistakes, parse, types};
use crate::diagnostic::Severity;
use crate::value::Type;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    pub expr: Expr,
    /// Never a trigger, which reads as a bool. `nil` is an object.
    pub ty: Type,
    /// In the order of the text.
    pub uses: Vec<Use>,
    /// The first call of `random` or `randomInt`.
    pub random: Option<Range<usize>>,
}

/// Parses and checks an expression, which is `None` exactly when one of the problems is an error.
///
/// A mistake of form is reported alone. Otherwise every problem of names and types is, in the order of the text.
pub fn check(text: &str, scope: &mut dyn Scope) -> (Option<Checked>, Vec<Problem>) {
    let mut checker = types::Checker { text, scope, problems: Vec::new(), uses: Vec::new(), random: None };
    let parsed =
        grammar::within_limits(text).and_then(|()| grammar::parse(text).ok_or_else(|| mistakes::explain(text)));
    let term = match parsed.and_then(|expression| parse::read(expression, &mut checker)) {
        Ok(term) => term,
        Err(problem) => return (None, vec![problem]),
    };
    let types::Checker { mut problems, uses, random, .. } = checker;
    problems.sort_by_key(|problem| problem.range.start);
    let is_sound = problems.iter().all(|problem| problem.severity != Severity::Error);
    (term.ty.filter(|_| is_sound).map(|ty| Checked { expr: term.expr, ty, uses, random }), problems)
}

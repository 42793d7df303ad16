//! The expression language: its grammar, its type check, and the checked form that the other parts use.

mod built_in;
mod calls;
mod evaluate;
mod function;
mod grammar;
mod literal;
mod mistakes;
mod parse;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

pub use built_in::{BUILT_INS, BuiltIn, FUNCTIONS};
pub use evaluate::{CLOCK, constant, evaluate};
pub use function::Function;
pub use grammar::{count_terms, within_limits};
pub use literal::{check_name, check_name_of, guess_value, quoted, read_value};
pub use syntax::{Arithmetic, Comparison, Expr, FunctionId, Logic, VariableId};

use crate::diagnostic::Severity;
use crate::suggest::did_you_mean;
use crate::value::Type;
use grammar::{Rule, range_of};
use std::ops::Range;

/// They ignore letter case, and no variable may be named after one.
pub const KEYWORDS: &[&str] =
    &["and", "or", "xor", "not", "less", "lessequal", "greater", "greaterequal", "true", "false", "nil"];

/// The variables that an expression may read, and the game's functions that it may call.
pub trait Scope {
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)>;

    /// "; did you mean `x`?", or nothing, for a name that did not resolve.
    fn suggest(&self, name: &str) -> String;

    /// The game's function of this name, which covers a built-in one.
    fn function(&mut self, _name: &str) -> Option<Signature> {
        None
    }

    /// Like `suggest`, for a call of a function that neither the game has nor is built in.
    fn suggest_function(&mut self, name: &str) -> String {
        did_you_mean(name, FUNCTIONS.iter().copied())
    }
}

/// How one of the game's functions is called.
#[derive(Clone, Debug)]
pub struct Signature {
    pub id: FunctionId,
    pub takes: Vec<Type>,
    pub ty: Type,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Bytes in the expression's text.
    pub range: Range<usize>,
    pub severity: Severity,
    pub message: String,
}

impl Problem {
    fn error(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, severity: Severity::Error, message: message.into() }
    }
}

/// A place where an expression names a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    pub variable: VariableId,
    pub range: Range<usize>,
}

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
    let term = match grammar::parse(text).and_then(|expression| parse::read(expression, &mut checker)) {
        Ok(term) => term,
        Err(problem) => return (None, vec![problem]),
    };
    let types::Checker { mut problems, uses, random, .. } = checker;
    problems.sort_by_key(|problem| problem.range.start);
    let is_sound = problems.iter().all(|problem| problem.severity != Severity::Error);
    (term.ty.filter(|_| is_sound).map(|ty| Checked { expr: term.expr, ty, uses, random }), problems)
}

/// Where a text names variables, and fields as in `noise.at`. It need not be a finished expression.
pub fn names(text: &str) -> Vec<Range<usize>> {
    find_tokens(text, Rule::name).filter(|name| !is_called(text, name)).collect()
}

/// Where a text names the functions that it calls.
pub fn called_names(text: &str) -> Vec<Range<usize>> {
    find_tokens(text, Rule::name).filter(|name| is_called(text, name)).collect()
}

/// Where a text spells this string, with its quotes.
pub fn find_strings(text: &str, string: &str) -> impl Iterator<Item = Range<usize>> {
    find_tokens(text, Rule::string).filter(move |found| text[found.start + 1..found.end - 1] == *string)
}

fn find_tokens(text: &str, rule: Rule) -> impl Iterator<Item = Range<usize>> {
    grammar::tokens(text).filter(move |token| token.as_rule() == rule).map(|token| range_of(&token))
}

fn is_called(text: &str, name: &Range<usize>) -> bool {
    text[name.end..].trim_ascii_start().starts_with('(')
}

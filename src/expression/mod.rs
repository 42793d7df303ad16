//! The expression language: its grammar, its type check, and the checked form that the other parts use.

mod built_in;
mod calls;
mod check;
mod evaluate;
mod function;
mod grammar;
mod literal;
mod mistakes;
mod parse;
mod problem;
mod scope;
mod search;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

pub use built_in::{BUILT_INS, BuiltIn, FUNCTIONS};
pub use check::{Checked, check};
pub use evaluate::{CLOCK, constant, evaluate};
pub use function::Function;
pub use grammar::{KEYWORDS, count_terms, within_limits};
pub use literal::{check_name, check_name_of, guess_value, quoted, read_value};
pub use problem::Problem;
pub use scope::{Scope, Signature};
pub use search::{called_names, evenly_spaced, find_strings, names, numbers, words_before_brackets};
pub use syntax::{Arithmetic, Comparison, Expr, FunctionId, Logic, VariableId};
pub use types::Use;

//! The expression language: its grammar, its type check, and the checked form that the other parts use.

mod syntax;

pub use syntax::{Arithmetic, Comparison, Expr, Function, Logic, VariableId};

//! The built-in functions: their names, and how each is called.

use super::function::Function;
use std::ops::RangeInclusive;

pub struct BuiltIn {
    pub name: &'static str,
    /// A call with its arguments named.
    pub usage: &'static str,
    pub(super) operation: Operation,
    pub(super) counts: RangeInclusive<usize>,
    /// Its arguments, in words.
    pub(super) takes: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Pure(Function),
    If,
    Time,
    Dt,
    Random,
    RandomInt,
}

const fn pure(name: &'static str, usage: &'static str, function: Function, count: usize) -> BuiltIn {
    let takes = ["one number", "two numbers", "three numbers"][count - 1];
    BuiltIn { name, usage, operation: Operation::Pure(function), counts: count..=count, takes }
}

const fn variadic(name: &'static str, usage: &'static str, function: Function) -> BuiltIn {
    BuiltIn { counts: 2..=usize::MAX, takes: "two or more numbers", ..pure(name, usage, function, 2) }
}

const fn other(
    name: &'static str,
    usage: &'static str,
    operation: Operation,
    counts: RangeInclusive<usize>,
    takes: &'static str,
) -> BuiltIn {
    BuiltIn { name, usage, operation, counts, takes }
}

/// A variable may share its name with one: only a bracket makes a call.
pub const BUILT_INS: &[BuiltIn] = &[
    pure("abs", "abs(x)", Function::Abs, 1),
    variadic("min", "min(a, b)", Function::Min),
    variadic("max", "max(a, b)", Function::Max),
    pure("floor", "floor(x)", Function::Floor, 1),
    pure("clamp", "clamp(x, low, high)", Function::Clamp, 3),
    other("time", "time()", Operation::Time, 0..=0, "no arguments"),
    other("random", "random(low, high)", Operation::Random, 0..=2, "no arguments or two"),
    other("if", "if(test, a, b)", Operation::If, 3..=3, "a bool and two values"),
    pure("sqrt", "sqrt(x)", Function::Sqrt, 1),
    pure("pow", "pow(x, power)", Function::Pow, 2),
    pure("exp", "exp(x)", Function::Exp, 1),
    pure("ceil", "ceil(x)", Function::Ceil, 1),
    pure("round", "round(x)", Function::Round, 1),
    pure("lerp", "lerp(a, b, t)", Function::Lerp, 3),
    pure("smoothstep", "smoothstep(low, high, x)", Function::Smoothstep, 3),
    other("dt", "dt()", Operation::Dt, 0..=0, "no arguments"),
    other("randomInt", "randomInt(low, high)", Operation::RandomInt, 2..=2, "two numbers"),
];

/// Their names.
pub const FUNCTIONS: &[&str] = &{
    let (mut names, mut place) = ([""; BUILT_INS.len()], 0);
    while place < names.len() {
        names[place] = BUILT_INS[place].name;
        place += 1;
    }
    names
};

/// Ignores letter case.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    BUILT_INS.iter().find(|function| function.name.eq_ignore_ascii_case(name))
}

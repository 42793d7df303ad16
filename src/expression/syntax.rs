//! A checked expression. Runs of one precedence are lists, so its depth follows the nesting and not the length.

use super::function::Function;
use crate::value::{Type, Value};
use std::sync::Arc;

/// What the scope called a variable when the expression was checked.
pub type VariableId = u32;

/// Likewise, for one of the game's functions.
pub type FunctionId = u32;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Literal(Value),
    Variable(VariableId),
    /// `time()`
    Time,
    /// `random()`, or `random(low, high)`.
    Random(Option<Box<[Expr; 2]>>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// Two or more operands.
    Logic(Logic, Vec<Expr>),
    /// The first operand, then one or more steps, applied from left to right.
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    /// Numbers, bools or strings, or an object and the literal `nil`.
    Compare(Comparison, Box<[Expr; 2]>),
    Call(Function, Vec<Expr>),
    /// `dt()`
    Dt,
    /// `randomInt(low, high)`
    RandomInt(Box<[Expr; 2]>),
    /// `if(test, a, b)`, and the type of its result.
    If(Type, Box<[Expr; 3]>),
    /// With the call as it is written, for `explain`. A long one is cut short.
    GameCall(FunctionId, Vec<Expr>, Arc<str>),
    /// Whether two objects are one and the same. `!=` is `Not` of this.
    Same(Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Expr {
    /// The expression and all those inside it, in the order of the text.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            match part {
                Expr::Literal(_) | Expr::Variable(_) | Expr::Time | Expr::Dt | Expr::Random(None) => {}
                Expr::Not(inner) | Expr::Negate(inner) => waiting.push(inner),
                Expr::Compare(_, pair) | Expr::Random(Some(pair)) | Expr::RandomInt(pair) | Expr::Same(pair) => {
                    waiting.extend(pair.iter().rev())
                }
                Expr::If(_, parts) => waiting.extend(parts.iter().rev()),
                Expr::Logic(_, operands) | Expr::Call(_, operands) | Expr::GameCall(_, operands, _) => {
                    waiting.extend(operands.iter().rev())
                }
                Expr::Arithmetic(first, steps) => {
                    waiting.extend(steps.iter().rev().map(|step| &step.1).chain([&**first]))
                }
            }
            Some(part)
        })
    }

    pub fn replace_variables(&mut self, replace: &impl Fn(VariableId) -> VariableId) {
        self.rewrite(&mut |part| {
            if let Expr::Variable(variable) = part {
                *variable = replace(*variable);
            }
        });
    }

    /// Lets `change` alter each part, after those inside it.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&mut Expr)) {
        let mut within = |inner: &mut Expr| inner.rewrite(change);
        match self {
            Expr::Literal(_) | Expr::Variable(_) | Expr::Time | Expr::Dt | Expr::Random(None) => {}
            Expr::Not(inner) | Expr::Negate(inner) => within(inner),
            Expr::Compare(_, pair) | Expr::Random(Some(pair)) | Expr::RandomInt(pair) | Expr::Same(pair) => {
                pair.iter_mut().for_each(within)
            }
            Expr::If(_, parts) => parts.iter_mut().for_each(within),
            Expr::Logic(_, operands) | Expr::Call(_, operands) | Expr::GameCall(_, operands, _) => {
                operands.iter_mut().for_each(within)
            }
            Expr::Arithmetic(first, steps) => {
                within(first);
                steps.iter_mut().for_each(|(_, operand)| within(operand));
            }
        }
        change(self);
    }

    pub fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.parts().filter_map(|part| if let Expr::Variable(variable) = part { Some(*variable) } else { None })
    }

    /// The game's functions that it calls.
    pub fn calls(&self) -> impl Iterator<Item = FunctionId> {
        self.parts().filter_map(|part| if let Expr::GameCall(function, ..) = part { Some(*function) } else { None })
    }

    /// The parts that may give its value: itself, or for an `if`, those of its two sides.
    pub fn outcomes(&self) -> impl Iterator<Item = &Expr> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    Expr::If(_, parts) => waiting.extend([&parts[2], &parts[1]]),
                    outcome => return Some(outcome),
                }
            }
        })
    }
}

impl Arithmetic {
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Arithmetic::Add => a + b,
            Arithmetic::Subtract => a - b,
            Arithmetic::Multiply => a * b,
            Arithmetic::Divide => a / b,
            Arithmetic::Remainder => a - (a / b).floor() * b,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl Comparison {
    #[inline]
    pub fn holds(self, a: f64, b: f64) -> bool {
        match self {
            Comparison::Equal => a == b,
            Comparison::NotEqual => a != b,
            Comparison::Less => a < b,
            Comparison::LessEqual => a <= b,
            Comparison::Greater => a > b,
            Comparison::GreaterEqual => a >= b,
        }
    }

    /// The comparison that says the same with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::LessEqual => Comparison::GreaterEqual,
            Comparison::Greater => Comparison::Less,
            Comparison::GreaterEqual => Comparison::LessEqual,
            symmetric => symmetric,
        }
    }
}

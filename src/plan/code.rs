//! Expressions as the machine evaluates them: every value is a number, and every name a slot.

use crate::expression::{Arithmetic, Comparison, Function, Logic, VariableId};
use crate::tree::Home;
use crate::value::Type;

/// Something that the host is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub variable: VariableId,
    pub ty: Type,
    /// Where to read it. A trigger is read from where it was taken to, as a private variable is.
    pub home: Home,
    /// If set, the question is whether the two strings are equal.
    pub same_as: Option<VariableId>,
}

/// A sensor's timer has two cells: the tick of its last call, and the time from which it is due again.
pub const TIMER_CELLS: usize = 2;

/// One place in one expression where a value comes in. Each agent keeps the value last seen
/// there in `cell`, which is how it can say later why it decided as it did.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub input: u32,
    pub cell: u32,
    /// These three repeat the input, so that the usual read need not look it up. A trigger is a bool here.
    pub variable: VariableId,
    pub ty: Type,
    pub is_own: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Leaf {
    Read(Site),
    /// A read that the sensor with these timer cells may have to precede.
    Sensed(Site, u32),
    Time {
        cell: u32,
    },
    Random {
        cell: u32,
    },
}

#[derive(Clone, Debug)]
pub enum Code {
    Constant(f64),
    Leaf(Leaf),
    /// Two strings, and the host's own comparison for when the tree spells neither.
    SameText(Box<[Leaf; 3]>),
    /// A random draw, and the ends of its range.
    Between(Leaf, Box<[Code; 2]>),
    Not(Box<Code>),
    Negate(Box<Code>),
    Logic(Logic, Box<[Code]>),
    Arithmetic(Box<Code>, Box<[(Arithmetic, Code)]>),
    Compare(Comparison, Box<[Code; 2]>),
    Call(Function, Box<[Code]>),
}

impl Leaf {
    pub fn cell(self) -> usize {
        match self {
            Leaf::Read(Site { cell, .. }) | Leaf::Sensed(Site { cell, .. }, _) => cell as usize,
            Leaf::Time { cell } | Leaf::Random { cell } => cell as usize,
        }
    }
}

impl Code {
    /// Stops at the first leaf that `read` cannot give. It changes nothing itself.
    pub fn evaluate<E>(&self, read: &mut impl FnMut(Leaf) -> Result<f64, E>) -> Result<f64, E> {
        Ok(match self {
            Code::Constant(value) => *value,
            Code::Leaf(leaf) => read(*leaf)?,
            Code::SameText(leaves) => {
                let (a, b) = (read(leaves[0])?, read(leaves[1])?);
                if a == 0.0 && b == 0.0 { read(leaves[2])? } else { f64::from(a == b) }
            }
            Code::Between(draw, ends) => {
                let (low, high) = (ends[0].evaluate(read)?, ends[1].evaluate(read)?);
                low + (high - low) * read(*draw)?
            }
            Code::Not(operand) => 1.0 - operand.evaluate(read)?,
            Code::Negate(operand) => -operand.evaluate(read)?,
            Code::Logic(logic, operands) => {
                let mut odd = false;
                for operand in operands {
                    match (logic, operand.evaluate(read)? != 0.0) {
                        (Logic::And, false) => return Ok(0.0),
                        (Logic::Or, true) => return Ok(1.0),
                        (_, value) => odd ^= value,
                    }
                }
                f64::from(odd || *logic == Logic::And)
            }
            Code::Arithmetic(first, steps) => {
                let mut value = first.evaluate(read)?;
                for (operator, operand) in steps {
                    value = operator.apply(value, operand.evaluate(read)?);
                }
                value
            }
            Code::Compare(comparison, sides) => {
                f64::from(comparison.holds(sides[0].evaluate(read)?, sides[1].evaluate(read)?))
            }
            Code::Call(function, arguments) => {
                let mut value = function.first(arguments[0].evaluate(read)?);
                for (index, argument) in arguments.iter().enumerate().skip(1) {
                    value = function.next(value, index, argument.evaluate(read)?);
                }
                value
            }
        })
    }
}

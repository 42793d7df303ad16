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
    /// If set, the question is whether the two strings are equal, or the two objects are one.
    pub same_as: Option<VariableId>,
    /// Whether only some strings are allowed.
    pub has_values: bool,
}

/// A sensor's timer has two cells: the tick of its last call, and the time from which it is due again.
/// Before the first call, the second is minus the share by which `stagger` shortens the first interval.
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
    /// Whether it is a number or a bool on the agent's own blackboard.
    pub is_usual: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Leaf {
    Read(Site),
    /// A read that the sensor with these timer cells may have to precede.
    Sensed(Site, u32),
    Time {
        cell: u32,
    },
    Dt {
        cell: u32,
    },
    Random {
        cell: u32,
    },
    /// A `<Constant>`, which has a leaf only so that an explanation can name it.
    Constant {
        variable: VariableId,
        value: f64,
    },
    /// One of the plan's `calls`, and a read of its result.
    Call(Site, u32),
    /// One of the plan's `stores`, which gives back the value that it is given.
    Store {
        store: u32,
        cell: u32,
        value: f64,
    },
}

#[derive(Clone, Debug)]
pub enum Code {
    Constant(f64),
    Leaf(Leaf),
    /// Two strings or objects. If both have this number, which stands for many, the third is the host's comparison.
    Same(f64, Box<[Code; 3]>),
    /// The cell of a random draw, and the ends of its range.
    Between(u32, Box<[Code; 2]>),
    /// Likewise, for a whole number.
    WholeBetween(u32, Box<[Code; 2]>),
    If(Box<[Code; 3]>),
    /// Evaluates each in turn, and has the value of the last.
    InTurn(Box<[Code]>),
    /// Has the host keep the value, by this store. The other number is a cell.
    Stored(u32, u32, Box<Code>),
    /// The number that goes with a string, by its id in rising order. Any other string gives NaN.
    LookUp(Box<Code>, Box<[(f64, f64)]>),
    Not(Box<Code>),
    Negate(Box<Code>),
    Logic(Logic, Box<[Code]>),
    Arithmetic(Box<Code>, Box<[(Arithmetic, Code)]>),
    Compare(Comparison, Box<[Code; 2]>),
    Call(Function, Box<[Code]>),
}

impl Leaf {
    pub fn cell(self) -> Option<usize> {
        match self {
            Leaf::Read(site) | Leaf::Sensed(site, _) | Leaf::Call(site, _) => Some(site.cell as usize),
            Leaf::Time { cell } | Leaf::Dt { cell } | Leaf::Random { cell } | Leaf::Store { cell, .. } => {
                Some(cell as usize)
            }
            Leaf::Constant { .. } => None,
        }
    }

    /// What it gave the last time, given the agent's cells.
    pub fn last_value(self, cells: &[f64]) -> f64 {
        match self {
            Leaf::Constant { value, .. } | Leaf::Store { value, .. } => value,
            _ => self.cell().map_or(0.0, |cell| cells[cell]),
        }
    }
}

impl Code {
    /// Its value, if that needs nothing but constants.
    pub fn constant(&self) -> Option<f64> {
        self.evaluate(&mut |leaf| if let Leaf::Constant { value, .. } = leaf { Ok(value) } else { Err(()) }).ok()
    }

    /// Stops at the first leaf that `read` cannot give. It changes nothing itself.
    pub fn evaluate<E>(&self, read: &mut impl FnMut(Leaf) -> Result<f64, E>) -> Result<f64, E> {
        Ok(match self {
            Code::Constant(value) => *value,
            Code::Leaf(leaf) => read(*leaf)?,
            Code::Same(many, parts) => {
                let (a, b) = (parts[0].evaluate(read)?, parts[1].evaluate(read)?);
                if a == *many && b == *many { parts[2].evaluate(read)? } else { f64::from(a == b) }
            }
            Code::Between(cell, ends) => {
                let (low, high) = (ends[0].evaluate(read)?, ends[1].evaluate(read)?);
                low + (high - low) * read(Leaf::Random { cell: *cell })?
            }
            Code::WholeBetween(cell, ends) => {
                let (a, b) = (ends[0].evaluate(read)?, ends[1].evaluate(read)?);
                let (low, high) = if b < a { (b.ceil(), a.floor()) } else { (a.ceil(), b.floor()) };
                low + ((high - low + 1.0) * read(Leaf::Random { cell: *cell })?).floor()
            }
            Code::If(parts) => parts[if parts[0].evaluate(read)? != 0.0 { 1 } else { 2 }].evaluate(read)?,
            Code::InTurn(parts) => parts.iter().try_fold(0.0, |_, part| part.evaluate(read))?,
            Code::Stored(store, cell, code) => {
                let value = code.evaluate(read)?;
                read(Leaf::Store { store: *store, cell: *cell, value })?
            }
            Code::LookUp(text, numbers) => {
                let id = text.evaluate(read)?;
                numbers.binary_search_by(|entry| entry.0.total_cmp(&id)).map_or(f64::NAN, |at| numbers[at].1)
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
                let mut values = [0.0; 3];
                for (index, argument) in arguments.iter().enumerate() {
                    let argument = argument.evaluate(read)?;
                    if function.is_variadic() && index > 1 {
                        values = [function.apply(values), argument, 0.0];
                    } else {
                        values[index] = argument;
                    }
                }
                function.apply(values)
            }
        })
    }
}

//! Priorities and Conditions as flat jumps.
//!
//! They have no memory but which branch runs, so each connected group of them is one block: a list of tests that
//! leads to a node of another kind, or to failure. Passing over a branch costs a test and touches no state.

use super::code::{Code, Leaf, Site};
use super::plan::BlockId;
use super::request::Board;
use crate::expression::{Arithmetic, Comparison, Logic};

/// A test's number, a block to tick, or the group's failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump(u32);

pub enum Landing {
    Test(usize),
    Block(BlockId),
    Failure,
}

impl Jump {
    const BLOCK: u32 = 1 << 31;
    pub const FAILURE: Jump = Jump(u32::MAX - 1);
    /// No test leads to either of these.
    pub const NO_GUARDS: Jump = Jump(u32::MAX - 2);
    pub const UNSTEADY: Jump = Jump(u32::MAX);

    #[inline]
    pub fn to_block(block: BlockId) -> Self {
        Self(Self::BLOCK | block)
    }

    #[inline]
    pub fn landing(self) -> Landing {
        match self {
            Self::FAILURE => Landing::Failure,
            Self(test) if test < Self::BLOCK => Landing::Test(test as usize),
            Self(block) => Landing::Block(block - Self::BLOCK),
        }
    }
}

/// Asks whether a number lies in a closed range. Every comparison with a constant is one, and NaN is in none.
#[derive(Debug)]
pub struct Test {
    operand: Operand,
    low: f64,
    high: f64,
    inside: Jump,
    outside: Jump,
}

#[derive(Debug)]
#[repr(u8)]
enum Operand {
    One(Site),
    Two(Site, Pairing, Site),
    /// Left to the general evaluator, which can stop for a sensor.
    Any(Box<Code>),
}

/// What makes one number of two. It is spelt as data, since a processor guesses a `match` on an operator badly.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Pairing {
    /// `a + sign * b`
    Sum {
        sign: f32,
    },
    Product {
        divides: bool,
    },
    /// A bit for each of: unordered, less, greater, equal.
    Order {
        holds: u8,
    },
}

impl Pairing {
    fn of_arithmetic(operator: Arithmetic) -> Option<Self> {
        match operator {
            Arithmetic::Add => Some(Pairing::Sum { sign: 1.0 }),
            Arithmetic::Subtract => Some(Pairing::Sum { sign: -1.0 }),
            Arithmetic::Multiply => Some(Pairing::Product { divides: false }),
            Arithmetic::Divide => Some(Pairing::Product { divides: true }),
            Arithmetic::Remainder => None,
        }
    }

    fn of_comparison(comparison: Comparison) -> Self {
        let bits = (0..).zip([f64::NAN, -1.0, 1.0, 0.0]).map(|(bit, a)| u8::from(comparison.holds(a, 0.0)) << bit);
        Pairing::Order { holds: bits.sum() }
    }

    #[inline(always)]
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Pairing::Sum { sign } => a + f64::from(sign) * b,
            Pairing::Product { divides } => {
                if divides {
                    a / b
                } else {
                    a * b
                }
            }
            Pairing::Order { holds } => f64::from(holds >> (u8::from(a <= b) + 2 * u8::from(a >= b)) & 1),
        }
    }
}

impl Test {
    #[inline(always)]
    fn next(&self, value: f64) -> Jump {
        if (value >= self.low) & (value <= self.high) {
            // This keeps it a branch. With a conditional move, each read would wait for the one before it.
            std::hint::black_box(());
            return self.inside;
        }
        self.outside
    }

    /// The general way to take a test.
    pub fn take<E>(&self, read: &mut impl FnMut(Leaf) -> Result<f64, E>) -> Result<Jump, E> {
        Ok(self.next(match self.operand {
            Operand::One(site) => read(Leaf::Read(site))?,
            Operand::Two(a, pairing, b) => pairing.apply(read(Leaf::Read(a))?, read(Leaf::Read(b))?),
            Operand::Any(ref code) => code.evaluate(read)?,
        }))
    }
}

/// Follows the jumps until they leave the group or reach `stop`, or a test needs more than `read` gives.
#[inline(always)]
fn walk(tests: &[Test], mut jump: Jump, stop: Option<Jump>, mut read: impl FnMut(&Site) -> Option<f64>) -> Jump {
    while let Some(test) = tests.get(jump.0 as usize).filter(|_| Some(jump) != stop) {
        let value = match &test.operand {
            Operand::One(site) => read(site),
            Operand::Two(a, pairing, b) => match read(a) {
                Some(a) => read(b).map(|b| pairing.apply(a, b)),
                None => None,
            },
            Operand::Any(_) => None,
        };
        let Some(value) = value else { break };
        jump = test.next(value);
    }
    jump
}

#[inline(always)]
pub fn follow(tests: &[Test], jump: Jump, cells: &mut [f64], board: &mut impl Board) -> Jump {
    walk(
        tests,
        jump,
        None,
        #[inline(always)]
        |site| read(site, cells, board),
    )
}

#[inline(always)]
pub fn read(site: &Site, cells: &mut [f64], board: &mut impl Board) -> Option<f64> {
    let value = board.read_at(site)?;
    *cells.get_mut(site.cell as usize)? = value;
    Some(value)
}

/// As `follow`, for the first tests of a tick. A large tree's cells are spread over more memory than a thousand
/// agents can keep in the cache, so this notes where it stopped and then each value in a row, on a tape.
#[inline(always)]
pub fn follow_on_tape(tests: &[Test], entry: Jump, tape: &mut [f64], board: &mut impl Board) -> Jump {
    let Some((stop, values)) = tape.split_first_mut() else { return entry };
    let mut values = values.iter_mut();
    let jump = walk(
        tests,
        entry,
        None,
        #[inline(always)]
        |site| {
            let value = board.read_at(site)?;
            *values.next()? = value;
            Some(value)
        },
    );
    *stop = f64::from_bits(jump.0.into());
    jump
}

/// Puts the values of a tape where `follow` would have.
pub fn unroll(tests: &[Test], entry: Jump, tape: &[f64], cells: &mut [f64]) {
    let Some((stop, values)) = tape.split_first() else { return };
    let mut values = values.iter();
    walk(tests, entry, Some(Jump(stop.to_bits() as u32)), |site| {
        values.next().copied().inspect(|&value| cells[site.cell as usize] = value)
    });
}

/// How many cells a tape needs. A test only ever jumps to one that was compiled before it.
pub fn tape_length(tests: &[Test], entry: Jump) -> usize {
    let mut longest: Vec<usize> = Vec::with_capacity(tests.len());
    let from = |longest: &[usize], jump: Jump| longest.get(jump.0 as usize).copied().unwrap_or(0);
    for test in tests {
        let onward = from(&longest, test.inside).max(from(&longest, test.outside));
        longest.push(match test.operand {
            Operand::One(_) => onward + 1,
            Operand::Two(..) => onward + 2,
            Operand::Any(_) => 0,
        });
    }
    match from(&longest, entry) {
        0 => 0,
        values => values + 1,
    }
}

/// Adds the tests for a bool expression, and gives the way in.
pub fn compile(tests: &mut Vec<Test>, code: &Code, yes: Jump, no: Jump) -> Jump {
    let (operand, comparison, bound) = match code {
        Code::Constant(value) => return if *value != 0.0 { yes } else { no },
        Code::Not(operand) => return compile(tests, operand, no, yes),
        Code::Logic(Logic::And, all) => return all.iter().rfold(yes, |rest, one| compile(tests, one, rest, no)),
        Code::Logic(Logic::Or, any) => return any.iter().rfold(no, |rest, one| compile(tests, one, yes, rest)),
        Code::Compare(comparison, sides) => match &**sides {
            [operand, Code::Constant(bound)] => (operand, *comparison, *bound),
            [Code::Constant(bound), operand] => (operand, comparison.mirrored(), *bound),
            _ => (code, Comparison::Equal, 1.0),
        },
        _ => (code, Comparison::Equal, 1.0),
    };
    let (low, high) = match comparison {
        Comparison::Equal | Comparison::NotEqual => (bound, bound),
        Comparison::LessEqual => (f64::NEG_INFINITY, bound),
        Comparison::GreaterEqual => (bound, f64::INFINITY),
        Comparison::Less if bound > f64::NEG_INFINITY => (f64::NEG_INFINITY, bound.next_down()),
        Comparison::Greater if bound < f64::INFINITY => (bound.next_up(), f64::INFINITY),
        Comparison::Less | Comparison::Greater => (f64::NAN, f64::NAN),
    };
    let (inside, outside) = if comparison == Comparison::NotEqual { (no, yes) } else { (yes, no) };
    tests.push(Test { operand: Operand::of(operand), low, high, inside, outside });
    Jump(tests.len() as u32 - 1)
}

impl Operand {
    fn of(code: &Code) -> Self {
        let site = |code: &Code| if let Code::Leaf(Leaf::Read(site)) = code { Some(*site) } else { None };
        let simple = || match code {
            Code::Arithmetic(first, steps) if steps.len() == 1 => {
                Some(Operand::Two(site(first)?, Pairing::of_arithmetic(steps[0].0)?, site(&steps[0].1)?))
            }
            Code::Compare(comparison, sides) => {
                Some(Operand::Two(site(&sides[0])?, Pairing::of_comparison(*comparison), site(&sides[1])?))
            }
            _ => site(code).map(Operand::One),
        };
        simple().unwrap_or_else(|| Operand::Any(Box::new(code.clone())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Only(f64);

    impl Board for Only {
        fn read(&mut self, _input: u32) -> Option<f64> {
            Some(self.0)
        }
    }

    #[test]
    fn a_range_decides_as_the_comparison_would_at_every_edge() {
        use Comparison::*;
        let edges =
            [f64::NAN, f64::NEG_INFINITY, f64::MIN, -1.0, -5e-324, -0.0, 0.0, 5e-324, 3.0, f64::MAX, f64::INFINITY];
        let variable = Code::Leaf(Leaf::Read(Site { input: 0, cell: 0, variable: 0, own: None }));
        for comparison in [Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual] {
            for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
                assert_eq!(Pairing::of_comparison(comparison).apply(a, b) == 1.0, comparison.holds(a, b));
                for (sides, value) in
                    [([variable.clone(), Code::Constant(b)], a), ([Code::Constant(a), variable.clone()], b)]
                {
                    let mut tests = Vec::new();
                    let code = Code::Compare(comparison, Box::new(sides));
                    let entry = compile(&mut tests, &code, Jump::to_block(1), Jump::FAILURE);
                    let passed = follow(&tests, entry, &mut [0.0], &mut Only(value)) == Jump::to_block(1);
                    assert_eq!(passed, comparison.holds(a, b), "{a} {comparison:?} {b}");
                }
            }
        }
    }
}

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

#[derive(Debug)]
pub enum Operand {
    One(Site),
    Arithmetic(Arithmetic, Site, Site),
    Compare(Comparison, Site, Site),
    /// Left to the general evaluator, which can stop for a sensor.
    Any(Box<Code>),
}

/// Asks whether a number lies in a closed range. Every comparison with a constant is one, and NaN is in none.
#[derive(Debug)]
pub struct Test {
    pub operand: Operand,
    low: f64,
    high: f64,
    inside: Jump,
    outside: Jump,
}

impl Test {
    #[inline(always)]
    pub fn next(&self, value: f64) -> Jump {
        if (value >= self.low) & (value <= self.high) { self.inside } else { self.outside }
    }
}

/// Follows the jumps until they leave the group, or reach a test that needs more than the board gives.
#[inline(always)]
pub fn follow(tests: &[Test], mut jump: Jump, cells: &mut [f64], board: &mut impl Board) -> Jump {
    while let Some(test) = tests.get(jump.0 as usize) {
        let value = match test.operand {
            Operand::One(site) => read(site, cells, board),
            Operand::Arithmetic(operator, a, b) => read_both(a, b, cells, board).map(|(a, b)| operator.apply(a, b)),
            Operand::Compare(comparison, a, b) => {
                read_both(a, b, cells, board).map(|(a, b)| f64::from(comparison.holds(a, b)))
            }
            Operand::Any(_) => None,
        };
        let Some(value) = value else { break };
        jump = test.next(value);
    }
    jump
}

#[inline(always)]
pub fn read(site: Site, cells: &mut [f64], board: &mut impl Board) -> Option<f64> {
    let value = board.read(site.input)?;
    *cells.get_mut(site.cell as usize)? = value;
    Some(value)
}

#[inline(always)]
fn read_both(a: Site, b: Site, cells: &mut [f64], board: &mut impl Board) -> Option<(f64, f64)> {
    Some((read(a, cells, board)?, read(b, cells, board)?))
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
                Some(Operand::Arithmetic(steps[0].0, site(first)?, site(&steps[0].1)?))
            }
            Code::Compare(comparison, sides) => Some(Operand::Compare(*comparison, site(&sides[0])?, site(&sides[1])?)),
            _ => site(code).map(Operand::One),
        };
        simple().unwrap_or_else(|| Operand::Any(Box::new(code.clone())))
    }

    /// The general form of the same thing.
    pub fn evaluate<E>(&self, read: &mut impl FnMut(Leaf) -> Result<f64, E>) -> Result<f64, E> {
        Ok(match *self {
            Operand::One(site) => read(Leaf::Read(site))?,
            Operand::Arithmetic(operator, a, b) => operator.apply(read(Leaf::Read(a))?, read(Leaf::Read(b))?),
            Operand::Compare(comparison, a, b) => {
                f64::from(comparison.holds(read(Leaf::Read(a))?, read(Leaf::Read(b))?))
            }
            Operand::Any(ref code) => code.evaluate(read)?,
        })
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
        let variable = Code::Leaf(Leaf::Read(Site { input: 0, cell: 0 }));
        for comparison in [Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual] {
            for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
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

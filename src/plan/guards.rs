//! Priorities and Conditions as flat jumps.
//!
//! They have no memory but which branch runs, so each connected group of them is one block: a list of tests that
//! leads to a node of another kind, or to failure. Passing over a branch costs a test and touches no state.

use super::code::{Code, Leaf, Site};
use super::jump::Jump;
use crate::expression::{Arithmetic, Comparison, Logic};
use crate::hints::keep_as_branch;

/// Asks whether a number lies in a closed range. Every comparison with a constant is one, and NaN is in none.
#[derive(Debug)]
pub struct Test {
    pub operand: Operand,
    pub range: Range,
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    low: f64,
    high: f64,
    inside: Jump,
    outside: Jump,
}

#[derive(Debug)]
#[repr(u8)]
pub enum Operand {
    One(Site),
    Two(Site, Site, Pairing),
    /// Calls the sensor with this timer if it is due, and goes on to the test that reads its variable.
    Sensor(Site, u32),
    /// Left to the general evaluator.
    Any(Box<Code>),
}

/// What makes one number of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pairing {
    Sum,
    Difference,
    Product,
    Quotient,
    /// A bit for each of: unordered, less, greater, equal.
    Order(u8),
}

impl Pairing {
    fn of_arithmetic(operator: Arithmetic) -> Option<Self> {
        match operator {
            Arithmetic::Add => Some(Pairing::Sum),
            Arithmetic::Subtract => Some(Pairing::Difference),
            Arithmetic::Multiply => Some(Pairing::Product),
            Arithmetic::Divide => Some(Pairing::Quotient),
            Arithmetic::Remainder => None,
        }
    }

    fn of_comparison(comparison: Comparison) -> Self {
        let bits = (0..).zip([f64::NAN, -1.0, 1.0, 0.0]).map(|(bit, a)| u8::from(comparison.holds(a, 0.0)) << bit);
        Pairing::Order(bits.sum())
    }

    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        if self == Pairing::Sum {
            return a + b;
        }
        keep_as_branch();
        match self {
            Pairing::Sum => a + b,
            Pairing::Difference => a - b,
            Pairing::Product => a * b,
            Pairing::Quotient => a / b,
            Pairing::Order(holds) => f64::from(holds >> (u8::from(a <= b) + 2 * u8::from(a >= b)) & 1),
        }
    }
}

impl Range {
    /// Where its test leads when the operand has this value.
    #[inline(always)]
    pub fn next(&self, value: f64) -> Jump {
        if (value >= self.low) & (value <= self.high) {
            keep_as_branch();
            return self.inside;
        }
        self.outside
    }
}

/// Adds the tests for a bool expression, and gives the way in.
pub fn compile(tests: &mut Vec<Test>, code: &Code, yes: Jump, no: Jump) -> Jump {
    if let Some(value) = code.constant() {
        return if value != 0.0 { yes } else { no };
    }
    let (operand, comparison, bound) = match code {
        Code::Not(operand) => return compile(tests, operand, no, yes),
        Code::Logic(Logic::And, all) => return all.iter().rfold(yes, |rest, one| compile(tests, one, rest, no)),
        Code::Logic(Logic::Or, any) => return any.iter().rfold(no, |rest, one| compile(tests, one, yes, rest)),
        Code::Compare(comparison, sides) => match sides.each_ref().map(Code::constant) {
            [_, Some(bound)] => (&sides[0], *comparison, bound),
            [Some(bound), _] => (&sides[1], comparison.mirrored(), bound),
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
    let (operand, first) = Operand::of(operand);
    let mut push = |operand, inside, outside| {
        tests.push(Test { operand, range: Range { low, high, inside, outside } });
        Jump::to_test(tests.len() - 1)
    };
    let test = push(operand, inside, outside);
    if let Some(Leaf::Sensed(site, timer)) = first { push(Operand::Sensor(site, timer), test, test) } else { test }
}

/// Adds one test that leaves the whole expression to the general evaluator, for a plan without shortcuts.
pub fn compile_whole(tests: &mut Vec<Test>, code: &Code, yes: Jump, no: Jump) -> Jump {
    tests.push(Test {
        operand: Operand::Any(Box::new(code.clone())),
        range: Range { low: 1.0, high: 1.0, inside: yes, outside: no },
    });
    Jump::to_test(tests.len() - 1)
}

impl Operand {
    /// Also gives the first leaf of a `One` or a `Two`, whose sensor has to be called before the test.
    fn of(code: &Code) -> (Self, Option<Leaf>) {
        let plain = || {
            let (first, second) = match code {
                Code::Arithmetic(first, steps) if steps.len() == 1 => {
                    (&**first, Some((&steps[0].1, Pairing::of_arithmetic(steps[0].0)?)))
                }
                Code::Compare(comparison, sides) => (&sides[0], Some((&sides[1], Pairing::of_comparison(*comparison)))),
                _ => (code, None),
            };
            let Code::Leaf(leaf @ (Leaf::Read(site) | Leaf::Sensed(site, _))) = *first else { return None };
            match second {
                None => Some((Operand::One(site), Some(leaf))),
                Some((Code::Leaf(Leaf::Read(other)), pairing)) => {
                    Some((Operand::Two(site, *other, pairing), Some(leaf)))
                }
                Some(_) => None,
            }
        };
        plain().unwrap_or_else(|| (Operand::Any(Box::new(code.clone())), None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Type;

    #[test]
    fn a_range_decides_as_the_comparison_would_at_every_edge() {
        use Comparison::*;
        let edges =
            [f64::NAN, f64::NEG_INFINITY, f64::MIN, -1.0, -5e-324, -0.0, 0.0, 5e-324, 3.0, f64::MAX, f64::INFINITY];
        let variable = Code::Leaf(Leaf::Read(Site { input: 0, cell: 0, variable: 0, ty: Type::Float, is_usual: true }));
        for comparison in [Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual] {
            for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
                assert_eq!(Pairing::of_comparison(comparison).apply(a, b) == 1.0, comparison.holds(a, b));
                for (sides, value) in
                    [([variable.clone(), Code::Constant(b)], a), ([Code::Constant(a), variable.clone()], b)]
                {
                    let mut tests = Vec::new();
                    let code = Code::Compare(comparison, Box::new(sides));
                    let entry = compile(&mut tests, &code, Jump::to_block(1), Jump::FAILURE);
                    let passed = tests[entry.test()].range.next(value) == Jump::to_block(1);
                    assert_eq!(passed, comparison.holds(a, b), "{a} {comparison:?} {b}");
                }
            }
        }
    }
}

//! The tests once more, in a form that takes the same instructions whatever they read. The only branch in the loop over
//! them is then the test's own, which a processor predicts far better.

use super::code::Site;
use super::guards::{Operand, Pairing, Range, Test};
use crate::value::Type;

/// An input past all that can be preloaded, for which the host gives 0.
pub const ZERO_INPUT: u8 = u8::MAX;

/// Tests `first + sign * second`. A test of one value has `ZERO_INPUT` as its second, and one cell twice.
pub struct FlatTest {
    pub range: Range,
    pub sign: f64,
    pub cells: [u32; 2],
    pub inputs: [u8; 2],
    /// How many inputs have to be preloaded. If the test has no such form, more than can be.
    pub needs: u8,
}

impl FlatTest {
    pub fn of(test: &Test) -> Self {
        let no_form = Self { range: test.range, sign: 0.0, cells: [0; 2], inputs: [ZERO_INPUT; 2], needs: u8::MAX };
        let (first, second, sign) = match test.operand {
            Operand::One(site) => (site, None, 1.0),
            Operand::Two(a, b, Pairing::Sum) => (a, Some(b), 1.0),
            Operand::Two(a, b, Pairing::Difference) => (a, Some(b), -1.0),
            _ => return no_form,
        };
        // An int has to be checked.
        let input =
            |site: Site| u8::try_from(site.input).ok().filter(|&input| site.ty != Type::Int && input < ZERO_INPUT);
        let (Some(a), Some(b)) = (input(first), input(second.unwrap_or(first))) else { return no_form };
        let (cells, inputs) = ([first.cell, second.unwrap_or(first).cell], [a, second.map_or(ZERO_INPUT, |_| b)]);
        Self { sign, cells, inputs, needs: a.max(b) + 1, ..no_form }
    }
}

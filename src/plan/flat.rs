//! The tests once more, for a host that has checked the types of the preloaded inputs.
//!
//! Most take the same instructions here whatever they read. The only branch in the loop over them is then the test's own,
//! which a processor predicts far better.

use super::code::{Input, Site};
use super::guards::{Operand, Pairing, Range, Test};
use super::jump::Jump;
use crate::value::Type;

/// An input past all that can be preloaded, for which the host gives 0.
pub const ZERO_INPUT: u8 = u8::MAX;

/// A test of one value has `ZERO_INPUT` as its second, and one cell twice.
#[repr(align(64))]
pub struct FlatTest {
    pub range: Range,
    pub sign: f64,
    pub cells: [u32; 2],
    pub inputs: [u8; 2],
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Form {
    /// Tests `first + sign * second`.
    Sum,
    Pair(Pairing),
    /// Its first cell is the timer's.
    Sensor,
    /// It needs more than the preloaded inputs.
    Other,
}

impl FlatTest {
    pub fn of(test: &Test, preloaded: usize) -> Self {
        let other = Self { range: test.range, sign: 1.0, cells: [0; 2], inputs: [ZERO_INPUT; 2], form: Form::Other };
        let (first, second, flat) = match test.operand {
            Operand::One(site) => (site, None, Self { form: Form::Sum, ..other }),
            Operand::Two(a, b, Pairing::Sum) => (a, Some(b), Self { form: Form::Sum, ..other }),
            Operand::Two(a, b, Pairing::Difference) => (a, Some(b), Self { form: Form::Sum, sign: -1.0, ..other }),
            Operand::Two(a, b, pairing) => (a, Some(b), Self { form: Form::Pair(pairing), ..other }),
            Operand::Sensor(_, timer) => return Self { form: Form::Sensor, cells: [timer; 2], ..other },
            Operand::Any(_) => return other,
        };
        let input = |site: Site| ((site.input as usize) < preloaded).then_some(site.input as u8);
        let (Some(a), Some(b)) = (input(first), second.map_or(Some(ZERO_INPUT), input)) else { return other };
        Self { cells: [first.cell, second.unwrap_or(first).cell], inputs: [a, b], ..flat }
    }
}

/// The preloaded bools as one number, with the first in the lowest bit.
pub type Bools = u16;

/// Where the root's guards have come when they first test anything but the first few preloaded bools, for each value
/// that those can have.
pub struct AfterBools([Jump; 1 << Self::COUNT]);

impl AfterBools {
    /// No more are preloaded for LuaJIT's compiler.
    pub const COUNT: usize = 6;

    pub fn new(tests: &[Test], entry: Jump, preloaded: &[Input]) -> Self {
        let is_bool = |&input: &u32| preloaded[input as usize].ty.as_read() == Type::Bool;
        let bools: Vec<_> = (0..preloaded.len() as u32).filter(is_bool).take(Self::COUNT).collect();
        Self(std::array::from_fn(|values| {
            let mut jump = entry;
            while let Some(Test { operand: Operand::One(site), range }) = tests.get(jump.test())
                && let Some(bit) = bools.iter().position(|&input| input == site.input)
            {
                jump = range.next((values >> bit & 1) as f64);
            }
            jump
        }))
    }

    #[inline(always)]
    pub fn get(&self, bools: Bools) -> Jump {
        self.0[usize::from(bools) % self.0.len()]
    }
}

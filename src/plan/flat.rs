//! The tests once more, for a host that has checked the types of the preloaded inputs.
//!
//! Most take the same instructions here whatever they read. The only branch in the loop over them is then the test's own,
//! which a processor predicts far better.

use super::code::{Input, Site};
use super::guards::{Operand, Pairing, Range, Test};
use super::jump::{Jump, NONE};
use crate::value::Type;

/// An input past all that can be preloaded, for which the host gives 0.
pub const ZERO_INPUT: u8 = u8::MAX;

/// Usually it tests `first + sign * second`. A test of one value has `ZERO_INPUT` as its second.
#[repr(align(64))]
pub struct FlatTest {
    pub range: Range,
    pub sign: f64,
    /// The first value's, or `NONE` if the test is not the usual one.
    pub cell: u32,
    /// Whether the second value has the cell after that.
    pub is_pair: bool,
    pub inputs: [u8; 2],
    pub unusual: Unusual,
}

#[derive(Clone, Copy)]
pub enum Unusual {
    /// With the first value's cell.
    Pair(u32, Pairing),
    /// With its timer.
    Sensor(u32),
    /// It needs more than the preloaded inputs, unless it is the usual test.
    Other,
}

impl FlatTest {
    pub fn of(test: &Test, preloaded: usize) -> Self {
        let none = Self {
            range: test.range,
            sign: 1.0,
            cell: NONE,
            is_pair: false,
            inputs: [ZERO_INPUT; 2],
            unusual: Unusual::Other,
        };
        let is_preloaded = |site: Site| (site.input as usize) < preloaded;
        match test.operand {
            Operand::One(site) if is_preloaded(site) => {
                Self { cell: site.cell, inputs: [site.input as u8, ZERO_INPUT], ..none }
            }
            Operand::Two(a, b, pairing) if is_preloaded(a) && is_preloaded(b) && b.cell == a.cell + 1 => {
                let pair = Self { inputs: [a.input as u8, b.input as u8], is_pair: true, ..none };
                match pairing {
                    Pairing::Sum => Self { cell: a.cell, ..pair },
                    Pairing::Difference => Self { cell: a.cell, sign: -1.0, ..pair },
                    _ => Self { unusual: Unusual::Pair(a.cell, pairing), ..pair },
                }
            }
            Operand::Sensor(_, timer) => Self { unusual: Unusual::Sensor(timer), ..none },
            _ => none,
        }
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
    /// It stops after so many tests, which bounds what a load spends here.
    const MOST_TESTS: usize = 64;

    pub fn new(tests: &[Test], entry: Jump, preloaded: &[Input]) -> Self {
        let is_bool = |&input: &u32| preloaded[input as usize].ty.as_read() == Type::Bool;
        let bools: Vec<_> = (0..preloaded.len() as u32).filter(is_bool).take(Self::COUNT).collect();
        Self(std::array::from_fn(|values| {
            let mut jump = entry;
            for _ in 0..Self::MOST_TESTS {
                let Some(Test { operand: Operand::One(site), range }) = tests.get(jump.test()) else { break };
                let Some(bit) = bools.iter().position(|&input| input == site.input) else { break };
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

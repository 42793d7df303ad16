//! The root's tests once more, for the variables that the host hands over. This is the innermost loop of most ticks, so
//! each test is a few bytes with nothing to decode.

use super::guards::{Fork, Jump, Operand, Pairing, Test};
use super::request::Board;
use crate::value::Type;

pub struct Quick {
    fork: Fork,
    /// In a sum or a difference, the second value's factor. A processor guesses a `match` on an operator badly.
    sign: f32,
    is_sum: bool,
    pairing: Pairing,
    inputs: [u8; 2],
    types: [Type; 2],
    is_pair: bool,
    /// The host has to have handed more inputs than this.
    last_input: u8,
}

impl Quick {
    pub fn of(test: &Test) -> Self {
        let (sites, pairing) = match test.operand {
            Operand::One(site) => (Some([site; 2]), None),
            Operand::Two(a, b, pairing) => (Some([a, b]), Some(pairing)),
            Operand::Sensor(..) | Operand::Any(_) => (None, None),
        };
        let inputs = sites.map_or([u8::MAX; 2], |sites| sites.map(|site| site.input.try_into().unwrap_or(u8::MAX)));
        Self {
            fork: test.fork,
            sign: if pairing == Some(Pairing::Difference) { -1.0 } else { 1.0 },
            is_sum: matches!(pairing, Some(Pairing::Sum | Pairing::Difference)),
            pairing: pairing.unwrap_or(Pairing::Sum),
            inputs,
            types: sites.map_or([Type::Float; 2], |sites| sites.map(|site| site.ty)),
            is_pair: pairing.is_some(),
            last_input: inputs[0].max(inputs[1]),
        }
    }
}

/// Follows the jumps until they leave the group or need more than was handed over. The values go on `tape`, from `used` on.
#[inline(always)]
pub fn follow(tests: &[Quick], mut jump: Jump, tape: &mut [f64], used: &mut usize, board: &impl Board) -> Jump {
    let handed = board.handed();
    while let Some(test) = tests.get(jump.index()).filter(|test| test.last_input < handed) {
        let Some(mut value) = board.take(test.inputs[0], test.types[0]) else { break };
        let Some(cell) = tape.get_mut(*used) else { break };
        *cell = value;
        if test.is_pair {
            let Some(second) = board.take(test.inputs[1], test.types[1]) else { break };
            let Some(cell) = tape.get_mut(*used + 1) else { break };
            (*cell, *used) = (second, *used + 1);
            value = if test.is_sum { value + f64::from(test.sign) * second } else { test.pairing.apply(value, second) };
        }
        *used += 1;
        jump = test.fork.next(value);
    }
    jump
}

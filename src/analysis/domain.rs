//! The values of each type, numbered in order with no gaps, so that a range of keys is a range of values.

use crate::limits::MAX_INT;
use crate::tree::Variable;
use crate::value::Type;
use std::ops::RangeInclusive;

const INFINITY: i64 = f64::INFINITY.to_bits() as i64;
pub const NAN: i64 = INFINITY + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// False or true; for an object, nil or set.
    Flag,
    Int,
    /// Every double, with the two zeros as one, and NaN after infinity.
    Float {
        nan: bool,
    },
    /// Strings in the order they were met. There are always more.
    Text,
    /// The `values` of a variable, in their order.
    Listed {
        count: usize,
    },
}

impl Domain {
    pub fn of(ty: Type, nan: bool) -> Self {
        match ty {
            Type::Bool | Type::Trigger | Type::Object => Domain::Flag,
            Type::Int => Domain::Int,
            Type::Float => Domain::Float { nan },
            Type::String => Domain::Text,
        }
    }

    pub fn of_variable(variable: &Variable, nan: bool) -> Self {
        if variable.values.is_any() {
            Self::of(variable.ty, nan)
        } else {
            Domain::Listed { count: variable.values.len() }
        }
    }

    /// Every key but NaN's.
    pub fn ordered(self) -> RangeInclusive<i64> {
        match self {
            Domain::Flag => 0..=1,
            Domain::Int => -(MAX_INT as i64)..=MAX_INT as i64,
            Domain::Float { .. } => -INFINITY..=INFINITY,
            Domain::Text => 0..=i64::from(u32::MAX),
            Domain::Listed { count } => 0..=count as i64 - 1,
        }
    }

    pub fn has_nan(self) -> bool {
        self == Domain::Float { nan: true }
    }

    /// The last key below `number`, and the last one not above it. Either may lie outside the domain.
    pub fn around(self, number: f64) -> [i64; 2] {
        if let Domain::Float { .. } = self {
            let key = number.abs().to_bits() as i64 * if number < 0.0 { -1 } else { 1 };
            return [key - 1, key];
        }
        let number = number.clamp(-2.0 * MAX_INT, 2.0 * MAX_INT);
        [number.ceil() as i64 - 1, number.floor() as i64]
    }

    pub fn number(self, key: i64) -> f64 {
        match self {
            Domain::Float { .. } => f64::from_bits(key.unsigned_abs()).copysign(key as f64),
            _ => key as f64,
        }
    }
}

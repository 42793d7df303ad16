//! The built-in functions whose result depends on nothing but the numbers that they are given.

/// Saves hold hashes of these numbers, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Floor,
    /// Two or more arguments.
    Min,
    /// Two or more arguments.
    Max,
    Clamp,
    Sqrt,
    Pow,
    Exp,
    Ceil,
    Round,
    Lerp,
    Smoothstep,
}

impl Function {
    /// Whether it takes any number of arguments, one at a time through `first` and `next`.
    pub fn is_variadic(self) -> bool {
        matches!(self, Function::Min | Function::Max)
    }

    /// Whether its result is an int, given whether all its arguments are.
    pub fn gives_int(self, from_ints: bool) -> bool {
        match self {
            Function::Floor | Function::Ceil | Function::Round => true,
            Function::Abs | Function::Min | Function::Max | Function::Clamp => from_ints,
            Function::Sqrt | Function::Pow | Function::Exp | Function::Lerp | Function::Smoothstep => false,
        }
    }

    /// The result for as many of these arguments as it takes, which is two if it is variadic.
    /// `libm` gives the same bits on every platform.
    #[inline]
    pub fn apply(self, [a, b, c]: [f64; 3]) -> f64 {
        match self {
            Function::Abs | Function::Floor => self.first(a),
            Function::Min | Function::Max => self.next(a, 1, b),
            Function::Clamp => self.next(self.next(a, 1, b), 2, c),
            Function::Sqrt => a.sqrt(),
            Function::Pow => libm::pow(a, b),
            Function::Exp => libm::exp(a),
            Function::Ceil => a.ceil(),
            Function::Round => a.round(),
            Function::Lerp => a + (b - a) * c,
            Function::Smoothstep if a == b && c == a => 1.0,
            Function::Smoothstep => {
                let share = Function::Clamp.apply([(c - a) / (b - a), 0.0, 1.0]);
                share * share * (3.0 - 2.0 * share)
            }
        }
    }

    /// What `abs`, `floor`, `min`, `max` or `clamp` makes of its first argument.
    #[inline]
    pub fn first(self, argument: f64) -> f64 {
        match self {
            Function::Abs => argument.abs(),
            Function::Floor => argument.floor(),
            _ => argument,
        }
    }

    /// Takes in the argument at `index`, from 1. A NaN spreads, and ties keep the earlier
    /// value, where `f64::min` would leave the sign of a zero to the platform.
    #[inline]
    pub fn next(self, so_far: f64, index: usize, argument: f64) -> f64 {
        let raises = self == Function::Max || (self == Function::Clamp && index == 1);
        let replaces = if raises { argument > so_far } else { argument < so_far };
        if replaces || argument.is_nan() { argument } else { so_far }
    }
}

//! A plain evaluator, for work done on load. Ticks run the machine's compiled form.

use super::{Arithmetic, Comparison, Expr, Logic, VariableId};
use crate::value::{Type, Value, fits_int};

/// What [`evaluate`] asks for to learn `time()`.
pub const CLOCK: VariableId = VariableId::MAX;

/// The value of an expression that needs no variable, clock, chance or call of the game.
pub fn constant(expr: &Expr) -> Option<Value> {
    evaluate(expr, &|_| None)
}

/// The value of an expression, unless it needs chance, `dt()`, the game, or a variable that `read` does not know.
///
/// Any value but `Nil` stands for an object that is set, so whether two such are the same is not known.
/// Arithmetic on ints whose result is no int (`1 % 0`) gives a float.
pub fn evaluate(expr: &Expr, read: &dyn Fn(VariableId) -> Option<Value>) -> Option<Value> {
    let truth = |expr: &Expr| evaluate(expr, read).map(|value| value == Value::Bool(true));
    Some(match expr {
        Expr::Literal(value) => value.clone(),
        Expr::Variable(variable) => read(*variable)?,
        Expr::Not(inner) => Value::Bool(!truth(inner)?),
        Expr::Logic(logic, operands) => {
            let mut so_far = false;
            for operand in operands {
                so_far = truth(operand)? != (*logic == Logic::Xor && so_far);
                if matches!((logic, so_far), (Logic::And, false) | (Logic::Or, true)) {
                    break;
                }
            }
            Value::Bool(so_far)
        }
        Expr::Compare(comparison, sides) => {
            let (left, right) = (evaluate(&sides[0], read)?, evaluate(&sides[1], read)?);
            Value::Bool(match Number::of(&left).zip(Number::of(&right)) {
                Some((left, right)) => comparison.holds(left.value, right.value),
                None => (left == right) == (*comparison == Comparison::Equal),
            })
        }
        Expr::Time => read(CLOCK)?,
        Expr::Random(_) | Expr::RandomInt(_) | Expr::Dt | Expr::GameCall(..) => return None,
        Expr::Same(sides) => match (evaluate(&sides[0], read)?, evaluate(&sides[1], read)?) {
            (Value::Nil, other) | (other, Value::Nil) => Value::Bool(other == Value::Nil),
            _ => return None,
        },
        Expr::If(ty, parts) if !ty.is_number() => evaluate(&parts[if truth(&parts[0])? { 1 } else { 2 }], read)?,
        Expr::Negate(_) | Expr::Arithmetic(..) | Expr::Call(..) | Expr::If(..) => match number(expr, read)? {
            Number { value, is_int: true } if fits_int(value) => Value::Int(value as i64),
            Number { value, .. } => Value::Float(value),
        },
    })
}

/// Ints are computed as doubles too, so that `1 / (0 * -1)` keeps its sign.
struct Number {
    value: f64,
    is_int: bool,
}

impl Number {
    fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Int(whole) => Some(Self { value: whole as f64, is_int: true }),
            Value::Float(value) => Some(Self { value, is_int: false }),
            _ => None,
        }
    }
}

fn number(expr: &Expr, read: &dyn Fn(VariableId) -> Option<Value>) -> Option<Number> {
    match expr {
        Expr::Negate(inner) => number(inner, read).map(|inner| Number { value: -inner.value, ..inner }),
        Expr::Arithmetic(first, steps) => steps.iter().try_fold(number(first, read)?, |left, (step, right)| {
            let right = number(right, read)?;
            let is_int = left.is_int && right.is_int && *step != Arithmetic::Divide;
            Some(Number { value: step.apply(left.value, right.value), is_int })
        }),
        Expr::Call(function, arguments) => {
            let (mut values, mut from_ints) = ([0.0; 3], true);
            for (index, argument) in arguments.iter().enumerate() {
                let argument = number(argument, read)?;
                from_ints &= argument.is_int;
                if function.is_variadic() && index > 1 {
                    values = [function.apply(values), argument.value, 0.0];
                } else {
                    values[index] = argument.value;
                }
            }
            Some(Number { value: function.apply(values), is_int: function.gives_int(from_ints) })
        }
        Expr::If(ty, parts) => {
            let side = if evaluate(&parts[0], read)? == Value::Bool(true) { 1 } else { 2 };
            number(&parts[side], read).map(|side| Number { is_int: *ty == Type::Int, ..side })
        }
        _ => Number::of(&evaluate(expr, read)?),
    }
}

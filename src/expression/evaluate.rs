//! A plain evaluator, for work done on load. Ticks run the machine's compiled form.

use super::{Arithmetic, Comparison, Expr, Function, Logic, VariableId};
use crate::value::{Value, fits_int};

/// What [`evaluate`] asks for to learn `time()`.
pub const CLOCK: VariableId = VariableId::MAX;

/// The value of an expression that needs no variable, clock or chance.
pub fn constant(expr: &Expr) -> Option<Value> {
    evaluate(expr, &|_| None)
}

/// The value of an expression, unless it needs chance, or a variable that `read` does not know.
///
/// Any value but `Nil` stands for an object that is set. Arithmetic on ints whose result is no int (`1 % 0`) gives a float.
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
        Expr::Random(_) => return None,
        Expr::Negate(_) | Expr::Arithmetic(..) | Expr::Call(..) => match number(expr, read)? {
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
            let first = number(arguments.first()?, read)?;
            let first =
                Number { value: function.first(first.value), is_int: first.is_int || *function == Function::Floor };
            arguments.iter().enumerate().skip(1).try_fold(first, |so_far, (index, argument)| {
                let next = number(argument, read)?;
                Some(Number {
                    value: function.next(so_far.value, index, next.value),
                    is_int: so_far.is_int && next.is_int,
                })
            })
        }
        _ => Number::of(&evaluate(expr, read)?),
    }
}

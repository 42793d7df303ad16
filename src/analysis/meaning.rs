//! The blackboards on which a condition may be true, and those on which it may be false.
//!
//! Logic is exact, and so is a variable compared with a literal. Any other value, such as `hp / maxHp`, and the order of
//! two unknowns, is a symbol of its own: known to agree with itself, and with nothing else. A random number and the
//! result of one of the game's functions do not even agree with themselves. A `Constant` is an unknown too, as a load
//! option may give it any value.

use super::domain::{Domain, NAN};
use super::effects::{Moment, Versions, Writes};
use super::sets::{Set, Sets, Symbol};
use crate::expression::{Comparison, Expr, Logic, VariableId, constant};
use crate::tree::{Home, Tree};
use crate::value::{Type, Value};
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub struct Truth {
    pub yes: Set,
    pub no: Set,
}

impl Truth {
    pub fn known(value: bool) -> Self {
        Self { yes: Set::all_if(value), no: Set::all_if(!value) }
    }

    fn flipped_if(self, flip: bool) -> Self {
        if flip { Self { yes: self.no, no: self.yes } } else { self }
    }
}

/// What a symbol stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Unknown {
    /// With its version.
    Variable(VariableId, u32),
    /// A value worked out by an expression, from these symbols.
    Result(String, Vec<Symbol>),
    /// A value that may differ each time it is asked for. The number tells one time from another.
    Unrepeatable(usize),
    /// Below, at or above zero as the first is to the second.
    Order(Symbol, Symbol),
}

enum Side {
    Known(f64),
    Text(String),
    Unknown(Symbol),
}

pub struct Meanings<'a> {
    pub tree: &'a Tree,
    pub sets: Sets,
    pub versions: Versions,
    pub symbols: Vec<(Unknown, Domain)>,
    /// The key of each string that was compared with something which lists no `values`.
    pub strings: HashMap<String, i64>,
    /// Leaves out NaN in variables, and sensors that write. Good for finding an example, not for a proof.
    tame: bool,
    ids: HashMap<Unknown, Symbol>,
}

impl<'a> Meanings<'a> {
    pub fn new(tree: &'a Tree, tame: bool) -> Self {
        let (versions, symbols, strings, ids) = Default::default();
        Self { tree, sets: Sets::new(), versions, symbols, strings, tame, ids }
    }

    /// Moves `now` past the evaluation.
    pub fn truth(&mut self, expr: &Expr, now: &mut Moment) -> Truth {
        match expr {
            Expr::Literal(value) => Truth::known(*value == Value::Bool(true)),
            Expr::Not(inner) => self.truth(inner, now).flipped_if(true),
            // The operands that stand before a call may be read before it or after, unless they decide whether it is made.
            Expr::Logic(Logic::Xor, _) | Expr::Compare(..) | Expr::If(..) if expr.calls().next().is_some() => {
                self.flag(expr, now)
            }
            Expr::Logic(logic, operands) => operands.iter().fold(Truth::known(*logic == Logic::And), |left, right| {
                let right = self.truth(right, now);
                self.join(*logic, left, right)
            }),
            Expr::Compare(comparison, sides) if self.tree.type_of(&sides[0]) == Type::Bool => {
                let [left, right] = sides.each_ref().map(|side| self.truth(side, now));
                self.join(Logic::Xor, left, right).flipped_if(*comparison == Comparison::Equal)
            }
            Expr::Compare(comparison, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.side(side, now));
                self.compare(left, *comparison, right)
            }
            Expr::If(_, parts) => {
                let [test, a, b] = parts.each_ref().map(|part| self.truth(part, now));
                let (first, second) = (self.join(Logic::And, test, a), self.join(Logic::And, test.flipped_if(true), b));
                self.join(Logic::Or, first, second)
            }
            _ => self.flag(expr, now),
        }
    }

    /// For a bool that is taken as a whole.
    fn flag(&mut self, expr: &Expr, now: &mut Moment) -> Truth {
        let flag = self.side(expr, now);
        self.compare(flag, Comparison::NotEqual, Side::Known(0.0))
    }

    fn join(&mut self, logic: Logic, a: Truth, b: Truth) -> Truth {
        let sets = &mut self.sets;
        match logic {
            Logic::And => Truth { yes: sets.and(a.yes, b.yes), no: sets.or(a.no, b.no) },
            Logic::Or => Truth { yes: sets.or(a.yes, b.yes), no: sets.and(a.no, b.no) },
            Logic::Xor => {
                let [first, second, both, neither] =
                    [(a.yes, b.no), (a.no, b.yes), (a.yes, b.yes), (a.no, b.no)].map(|(a, b)| sets.and(a, b));
                Truth { yes: sets.or(first, second), no: sets.or(both, neither) }
            }
        }
    }

    fn side(&mut self, expr: &Expr, now: &mut Moment) -> Side {
        match (constant(expr), expr) {
            (Some(Value::Int(whole)), _) => Side::Known(whole as f64),
            (Some(Value::Float(real)), _) => Side::Known(real),
            (Some(Value::String(text)), _) => Side::Text(text),
            (Some(flag), _) => Side::Known(f64::from(flag == Value::Bool(true))),
            (None, Expr::Variable(id)) => Side::Unknown(self.variable(*id, now)),
            (None, _) => Side::Unknown(self.result(expr, now)),
        }
    }

    fn result(&mut self, expr: &Expr, now: &mut Moment) -> Symbol {
        let inputs = expr.variables().map(|id| self.variable(id, now)).collect();
        if expr.calls().next().is_some() {
            *now = self.versions.after(*now, Writes::ANYTHING);
        }
        let varies = |part: &Expr| matches!(part, Expr::Random(_) | Expr::RandomInt(_) | Expr::GameCall(..));
        let unknown = match expr.parts().any(varies) {
            true => Unknown::Unrepeatable(self.symbols.len()),
            false => Unknown::Result(format!("{expr:?}"), inputs),
        };
        let domain = match self.tree.type_of(expr) {
            // Arithmetic on ints may give NaN too, as `1 % 0` does.
            Type::Int | Type::Float => Domain::Float { nan: !matches!(expr, Expr::Time | Expr::Dt) },
            other => Domain::of(other, false),
        };
        self.symbol(unknown, domain)
    }

    fn variable(&mut self, id: VariableId, now: &mut Moment) -> Symbol {
        let variable = self.tree.variable(id);
        if variable.sensor.is_some() && !self.tame {
            *now = self.versions.after_sensing(*now, id, variable.ty);
        }
        let version = if variable.home == Home::Constant { 0 } else { now.version(id, variable.ty) };
        self.symbol(Unknown::Variable(id, version), Domain::of_variable(variable, !self.tame))
    }

    /// The key of a string in a symbol's domain. It lies outside that if the symbol cannot be this string.
    fn key(&mut self, symbol: Symbol, text: String) -> f64 {
        if let (Unknown::Variable(id, _), Domain::Listed { .. }) = self.symbols[symbol as usize] {
            return self.tree.variable(id).values.position(&text).map_or(-1.0, |place| place as f64);
        }
        let next = self.strings.len() as i64;
        *self.strings.entry(text).or_insert(next) as f64
    }

    fn symbol(&mut self, unknown: Unknown, domain: Domain) -> Symbol {
        *self.ids.entry(unknown).or_insert_with_key(|unknown| {
            self.symbols.push((unknown.clone(), domain));
            self.symbols.len() as Symbol - 1
        })
    }

    fn compare(&mut self, left: Side, comparison: Comparison, right: Side) -> Truth {
        match (left, right) {
            (Side::Known(a), Side::Known(b)) => Truth::known(comparison.holds(a, b)),
            (Side::Text(a), Side::Text(b)) => Truth::known((a == b) == (comparison == Comparison::Equal)),
            (Side::Unknown(symbol), Side::Text(text)) | (Side::Text(text), Side::Unknown(symbol)) => {
                let key = self.key(symbol, text);
                self.bounded(symbol, comparison, key)
            }
            (Side::Text(_), Side::Known(_)) | (Side::Known(_), Side::Text(_)) => {
                unreachable!("a string is only compared with a string")
            }
            (Side::Unknown(symbol), Side::Known(bound)) => self.bounded(symbol, comparison, bound),
            (Side::Known(bound), Side::Unknown(symbol)) => self.bounded(symbol, comparison.mirrored(), bound),
            (Side::Unknown(a), Side::Unknown(b)) => {
                let nan = [a, b].iter().any(|&side| self.symbols[side as usize].1.has_nan());
                if a == b && !nan {
                    return Truth::known(comparison.holds(0.0, 0.0));
                }
                let order = self.symbol(Unknown::Order(a.min(b), a.max(b)), Domain::Float { nan });
                self.bounded(order, if a <= b { comparison } else { comparison.mirrored() }, 0.0)
            }
        }
    }

    fn bounded(&mut self, symbol: Symbol, comparison: Comparison, bound: f64) -> Truth {
        if bound.is_nan() {
            return Truth::known(comparison.holds(0.0, bound));
        }
        let domain = self.symbols[symbol as usize].1;
        let (first, last) = domain.ordered().into_inner();
        let [below, at] = domain.around(bound).map(|key| key.min(last));
        let mut ranges = Vec::new();
        for (end, order) in [(below, -1.0), (at, 0.0), (last, 1.0)] {
            if end > ranges.last().map_or(first - 1, |&(previous, _)| previous) {
                ranges.push((end, order));
            }
        }
        ranges.extend(domain.has_nan().then_some((NAN, f64::NAN)));
        let [yes, no] = [true, false].map(|wanted| {
            let kept = ranges.iter().map(|&(end, order)| (end, Set::all_if(comparison.holds(order, 0.0) == wanted)));
            self.sets.split(symbol, kept.collect())
        });
        Truth { yes, no }
    }
}

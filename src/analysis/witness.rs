//! Finds a blackboard that meets a goal.
//!
//! The sets only propose one. It is believed once the goal's own expressions have been evaluated on it.

use super::domain::Domain;
use super::meaning::{Meanings, Unknown};
use super::sets::Set;
use crate::expression::{CLOCK, Expr, VariableId, evaluate};
use crate::random::Random;
use crate::tree::{Tree, Variable};
use crate::value::{Type, Value, fits_int};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

/// Parts of expressions that a search may evaluate.
const WORK: usize = 80_000;

/// The values that decide, by variable. [`CLOCK`] stands for `time()`.
pub type Witness = BTreeMap<VariableId, Value>;

/// `wanted` holds all blackboards that meet the goal. `obstacles` gives the expressions that keep the present one from
/// meeting it, or `None` if it does.
pub fn find<'e>(
    meanings: &Meanings,
    wanted: Set,
    obstacles: impl Fn(&Search) -> Option<Vec<&'e Expr>>,
) -> Option<Witness> {
    let (read, work) = Default::default();
    let mut search = Search { tree: meanings.tree, changed: propose(meanings, wanted), read, work };
    let mut random = Random::from_seed(0.0);
    // Arithmetic is beyond the sets, so the proposal may be wrong.
    while let Some(obstacles) = obstacles(&search) {
        if search.work.replace(search.work.get() + 1) > WORK {
            return None;
        }
        search.disturb(&obstacles, &mut random)?;
        search.read.take();
    }
    Some(search.read.take().into_iter().map(|id| (id, search.value(id))).collect())
}

/// Follows one path through the set, keeping each variable's starting value where it can.
fn propose(meanings: &Meanings, mut set: Set) -> Witness {
    let mut proposal = Witness::new();
    while let Some((symbol, ranges)) = meanings.sets.test(set) {
        let (unknown, domain) = &meanings.symbols[*symbol as usize];
        let starts = std::iter::once(*domain.ordered().start()).chain(ranges.iter().map(|range| range.0 + 1));
        let mut open = starts.zip(ranges.iter()).filter(|(_, range)| range.1 != Set::NONE);
        let Unknown::Variable(id, _) = *unknown else {
            set = open.next().map_or(Set::ALL, |(_, range)| range.1);
            continue;
        };
        let variable = meanings.tree.variable(id);
        let initial = match &variable.initial {
            Value::Int(whole) => domain.around(*whole as f64)[1],
            Value::Float(real) => domain.around(*real)[1],
            Value::String(text) if !variable.values.is_any() => variable.values.position(text).unwrap_or(0) as i64,
            Value::String(text) => meanings.strings.get(text).copied().unwrap_or(*domain.ordered().end()),
            flag => i64::from(*flag == Value::Bool(true)),
        };
        let distance = |first: i64, last: i64| initial.abs_diff(initial.clamp(first, last));
        let Some((first, &(last, rest))) = open.min_by_key(|(first, range)| distance(*first, range.0)) else { break };
        if distance(first, last) > 0 {
            proposal.insert(id, value_within(meanings, variable, *domain, initial.clamp(first, last), [first, last]));
        }
        set = rest;
    }
    proposal
}

/// A value that reads well, from a range of keys, near the end of it that is `nearest`.
fn value_within(meanings: &Meanings, variable: &Variable, domain: Domain, nearest: i64, range: [i64; 2]) -> Value {
    match variable.ty {
        Type::Bool | Type::Trigger => Value::Bool(nearest == 1),
        Type::Object if nearest == 0 => Value::Nil,
        Type::Object => Value::Bool(true),
        Type::Int => Value::Int(nearest),
        Type::String if !variable.values.is_any() => Value::String(variable.values[nearest as usize].clone()),
        Type::String => {
            let known = meanings.strings.iter().find(|(_, key)| **key == nearest).map(|(text, _)| text.clone());
            let mut others = (0..).map(|length| "?".repeat(length)).filter(|text| !meanings.strings.contains_key(text));
            Value::String(known.or_else(|| others.next()).unwrap_or_default())
        }
        Type::Float => {
            let (edge, [low, high]) = (domain.number(nearest), range.map(|key| domain.number(key)));
            let rounded =
                [1.0, 10.0, 1e3, 1e6].map(|scale| [(edge * scale).ceil() / scale, (edge * scale).floor() / scale]);
            Value::Float(rounded.into_iter().flatten().find(|near| (low..=high).contains(near)).unwrap_or(edge) + 0.0)
        }
    }
}

pub struct Search<'a> {
    tree: &'a Tree,
    changed: Witness,
    read: RefCell<BTreeSet<VariableId>>,
    work: Cell<usize>,
}

impl Search<'_> {
    fn value(&self, id: VariableId) -> Value {
        let initial = || if id == CLOCK { Value::Float(0.0) } else { self.tree.variable(id).initial.clone() };
        self.changed.get(&id).cloned().unwrap_or_else(initial)
    }

    /// Whether a condition is sure to be false on the present blackboard.
    pub fn refutes(&self, condition: &Expr) -> bool {
        self.work.set(self.work.get() + condition.parts().count());
        let read = |variable| {
            self.read.borrow_mut().insert(variable);
            Some(self.value(variable))
        };
        evaluate(condition, &read) == Some(Value::Bool(false))
    }

    /// Changes a variable of one of these expressions. Fails if they have none.
    fn disturb(&mut self, obstacles: &[&Expr], random: &mut Random) -> Option<()> {
        let (mut inputs, mut numbers, mut strings) = (Vec::new(), vec![0.0, 100.0], vec!["", "?"]);
        for part in obstacles.iter().flat_map(|expr| expr.parts()) {
            match part {
                Expr::Variable(id) => inputs.push((*id, self.tree.variable(*id).ty)),
                Expr::Time => inputs.push((CLOCK, Type::Float)),
                Expr::Literal(Value::String(text)) => strings.push(text),
                Expr::Literal(value) => numbers.extend(number(value)),
                _ => {}
            }
        }
        numbers.extend(inputs.iter().filter_map(|&(id, _)| number(&self.value(id))));
        let mut choose = |count: usize| (random.unit() * count as f64) as usize;
        let &(id, ty) = inputs.get(choose(inputs.len()))?;
        let near = numbers[choose(numbers.len())] * [1.0, 1.0, 2.0, -1.0][choose(4)] + [0.0, 1.0, -1.0][choose(3)];
        // An example with a negative health or distance convinces nobody, so those are tried late.
        let near = if self.work.get() < WORK / 2 { near.abs() } else { near };
        let value = match ty {
            Type::Bool | Type::Trigger => Value::Bool(self.value(id) != Value::Bool(true)),
            Type::Object => [Value::Nil, Value::Bool(true)][choose(2)].clone(),
            Type::String => Value::String(match &*self.tree.variable(id).values {
                [] => strings[choose(strings.len())].into(),
                listed => listed[choose(listed.len())].clone(),
            }),
            _ if !fits_int(near.round()) => return Some(()),
            Type::Int => Value::Int(near.round() as i64),
            Type::Float => Value::Float(if id == CLOCK { near.abs() } else { near + 0.0 }),
        };
        self.changed.insert(id, value);
        Some(())
    }
}

fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(whole) => Some(whole as f64),
        Value::Float(real) => Some(real),
        _ => None,
    }
}

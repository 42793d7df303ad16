//! The variables, stores and actions of a load's programs, as `lua/behavior_tree/load/descriptions.lua` takes them.
//!
//! Subtrees and shared blackboards repeat these up to a million times, and making a Lua table from here is slow.
//! So each distinct one is described once for the load, and a program has lists of their numbers, counted from 1.

use super::describe;
use super::support::to_lua;
use crate::plan::{Plan, Target};
use crate::source::Span;
use crate::tree::{Detail, Home, Variable};
use crate::value::Type;
use mlua::{Lua, Result, Table};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::hash_map::Entry;
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

/// What decides all that is said of a thing.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// Its declaration, home and sensor. The last two depend on the tree.
    Declared(Span, Discriminant<Home>, Option<Arc<str>>),
    /// A variable that only the game declares.
    OfGame(Arc<str>),
    /// The value as it is written, whether it is for a variable, and its type.
    Store(Span, bool, Type),
    Action(Span),
}

pub struct Descriptions<'l> {
    lua: &'l Lua,
    numbers: FxHashMap<Key, u32>,
    /// By number.
    pub list: Table,
}

impl<'l> Descriptions<'l> {
    pub fn new(lua: &'l Lua) -> Result<Self> {
        Ok(Self { lua, numbers: FxHashMap::default(), list: lua.create_table()? })
    }

    pub fn variables(&mut self, variables: &[Variable]) -> Result<Vec<u32>> {
        let number = |variable: &Variable| {
            let sensor = variable.sensor.as_ref().map(|sensor| sensor.name.clone());
            let declared = variable.span.map(|span| Key::Declared(span, discriminant(&variable.home), sensor));
            self.number(declared.unwrap_or_else(|| Key::OfGame(variable.name.clone())), || describe::variable(variable))
        };
        variables.iter().map(number).collect()
    }

    /// For each store, its number, the variable that it sets and the one that it copies. 0 stands for none.
    pub fn stores(&mut self, plan: &Plan) -> Result<Vec<u32>> {
        let mut list = Vec::with_capacity(3 * plan.stores.len());
        for store in &plan.stores {
            let key = Key::Store(store.value.span, matches!(store.target, Target::Variable(_)), store.ty);
            let stored = describe::stored(store);
            let variables = [stored.variable, stored.from].map(Option::unwrap_or_default);
            list.push(self.number(key, || stored)?);
            list.extend(variables);
        }
        Ok(list)
    }

    /// For each action, its node and its number.
    pub fn actions(&mut self, plan: &Plan) -> Result<Vec<u32>> {
        let mut list = Vec::new();
        for (id, node) in (1..).zip(&plan.tree.nodes).filter(|(_, node)| matches!(node.detail, Detail::Action { .. })) {
            list.extend([id, self.number(Key::Action(node.span), || describe::action(node))?]);
        }
        Ok(list)
    }

    fn number<T: Serialize>(&mut self, key: Key, describe: impl FnOnce() -> T) -> Result<u32> {
        let next = self.numbers.len() as u32 + 1;
        match self.numbers.entry(key) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => {
                self.list.raw_set(next, to_lua(self.lua, &describe())?)?;
                Ok(*new.insert(next))
            }
        }
    }
}

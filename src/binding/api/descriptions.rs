//! The variables, stores and actions of a load's programs, as `lua/behavior_tree/load/descriptions.lua` takes them.
//!
//! Subtrees and shared blackboards repeat these up to a million times, and making a Lua table from here is slow.
//! So each distinct one is described once for the load, and a program has lists of their numbers, counted from 1.

use super::support::to_lua;
use crate::describe::parts;
use crate::plan::{Plan, Source, Target};
use crate::source::Span;
use crate::tree::{Detail, Event, Home, Variable};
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
    /// Its declaration, and what depends on the tree: its home, its sensor and its list of values.
    Declared(Span, Discriminant<Home>, Option<Arc<str>>, *const String),
    /// A variable that only the game declares.
    OfGame(Arc<str>),
    Temporary(Type),
    /// Its parameter, its text and its type, and if Lua checks it, what for: the name, the noun and the list of values.
    Store(Option<Arc<str>>, Option<Arc<str>>, Type, Option<(Arc<str>, &'static str, *const String)>),
    Event(Span),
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
            let key = match (variable.home, variable.span) {
                (Home::Temporary, _) => Key::Temporary(variable.ty),
                (home, Some(span)) => Key::Declared(span, discriminant(&home), sensor, variable.values.as_ptr()),
                (_, None) => Key::OfGame(variable.name.clone()),
            };
            self.number(key, || parts::variable(variable))
        };
        variables.iter().map(number).collect()
    }

    /// For each store, its number, the variable that it sets and the one that it copies. 0 stands for none.
    pub fn stores(&mut self, plan: &Plan) -> Result<Vec<u32>> {
        let mut list = Vec::with_capacity(3 * plan.stores.len());
        for store in &plan.stores {
            let parameter = if let Target::Parameter(name) = &store.target { Some(name.clone()) } else { None };
            let text = if let Source::Text(text) = &store.source { Some(text.clone()) } else { None };
            let checked = parts::checked_as(&plan.tree, store);
            let key =
                Key::Store(parameter, text, store.ty, checked.map(|it| (it.0.clone(), it.1, store.values.as_ptr())));
            let stored = parts::stored(&plan.tree, store);
            let variables = [stored.variable, stored.from].map(Option::unwrap_or_default);
            list.push(self.number(key, || stored)?);
            list.extend(variables);
        }
        Ok(list)
    }

    pub fn events(&mut self, events: &[Event]) -> Result<Vec<u32>> {
        events.iter().map(|event| self.number(Key::Event(event.span), || parts::event(event))).collect()
    }

    /// For each action, its node and its number.
    pub fn actions(&mut self, plan: &Plan) -> Result<Vec<u32>> {
        let mut list = Vec::new();
        for (id, node) in (1..).zip(&plan.tree.nodes).filter(|(_, node)| matches!(node.detail, Detail::Action { .. })) {
            list.extend([id, self.number(Key::Action(node.span), || parts::action(node))?]);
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

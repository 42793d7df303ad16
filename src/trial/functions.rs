//! What the game's functions give in a trial.

use super::values::{find, parse, spell};
use behavior_tree::plan::{Argument, GameCall};
use behavior_tree::tree::{GameFunction, Tree};
use behavior_tree::value::{Value, Values};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Functions {
    /// By a function's name, or by one call of it, such as `distance(wolf)`.
    pub given: BTreeMap<String, Value>,
    /// The calls that the last tick made.
    pub called: BTreeSet<String>,
}

/// The function that a name or a call is about, and the key under which `given` has it.
fn identify<'a>(tree: &'a Tree, written: &str) -> Result<(&'a GameFunction, String), String> {
    let (name, arguments) = written.split_once('(').map_or((written, None), |(name, rest)| (name, Some(rest)));
    let function = find("function", name.trim(), tree.functions.iter().map(|it| (&*it.name, it)))?;
    let arguments = arguments.map(|rest| format!("({}", Vec::from_iter(rest.split(',').map(str::trim)).join(", ")));
    Ok((function, format!("{}{}", function.name, arguments.unwrap_or_default())))
}

/// The key and the value for one of a step's `functions`.
pub fn resolve(tree: &Tree, written: &str, text: Option<&str>) -> Result<(String, Option<Value>), String> {
    let (function, key) = identify(tree, written)?;
    Ok((key, text.map(|text| parse(written, text, function.ty, &Values::default())).transpose()?))
}

impl Functions {
    pub fn set(&mut self, key: String, result: Option<Value>) {
        match result {
            Some(result) => self.given.insert(key, result),
            None => self.given.remove(&key),
        };
    }

    /// What a function gives for the calls that have no result of their own.
    pub fn usual(&self, function: &GameFunction) -> Value {
        self.given.get(&*function.name).cloned().unwrap_or_else(|| function.ty.default_value())
    }

    pub fn call(&mut self, tree: &Tree, call: &GameCall, variables: &[Value]) -> Value {
        let function = tree.function(call.function);
        let arguments = call.arguments.iter().map(|argument| match argument {
            Argument::Literal(value) => spell(value),
            Argument::Variable(variable) => spell(&variables[*variable as usize]),
        });
        let written = format!("{}({})", function.name, Vec::from_iter(arguments).join(", "));
        let key = identify(tree, &written).map_or(written, |(_, key)| key);
        let result = self.given.get(&key).cloned().unwrap_or_else(|| self.usual(function));
        self.called.insert(key);
        result
    }
}

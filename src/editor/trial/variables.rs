//! A trial's blackboard, kept as the Lua module keeps an agent's.

use behavior_tree::expression::{VariableId, guess_value, read_value};
use behavior_tree::plan::Store;
use behavior_tree::suggest::did_you_mean;
use behavior_tree::tree::{Home, Tree, Variable};
use behavior_tree::value::{Type, Value, show_number};

pub struct Variables {
    /// What expressions read.
    pub current: Vec<Value>,
    /// What a sensor would give, and what a trigger will be in the next tick. `None` for any other variable.
    pending: Vec<Option<Value>>,
}

/// Those that the game could write: those on its own blackboard, and the shared ones.
pub fn settable(tree: &Tree) -> impl Iterator<Item = (VariableId, &Variable)> {
    (0..).zip(&tree.variables).filter(|(_, variable)| matches!(variable.home, Home::Own | Home::Shared))
}

/// The variable and the value for one of a step's writes. Its position in the tree may stand for a variable's name.
pub fn resolve(tree: &Tree, name: &str, text: &str) -> Result<(VariableId, Value), String> {
    let (id, variable) =
        settable(tree).find(|(id, it)| *it.name == *name || name.parse() == Ok(*id)).ok_or_else(|| {
            format!("there is no variable `{name}`{}", did_you_mean(name, settable(tree).map(|(_, it)| &*it.name)))
        })?;
    Ok((id, parse(text, variable.ty).map_err(|message| format!("`{}`: {message}", variable.name))?))
}

/// Any name stands for one of the game's objects.
fn parse(text: &str, ty: Type) -> Result<Value, String> {
    read_value(text, ty).or_else(|message| match (ty, guess_value(text.trim())) {
        (Type::Object, Value::Bool(false)) => Ok(Value::Nil),
        (Type::Object, value) => Ok(value),
        _ => Err(message),
    })
}

/// As a step would spell it.
pub fn spell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Float(number) => show_number(*number),
        other => other.to_string(),
    }
}

impl Variables {
    pub fn new(tree: &Tree) -> Self {
        let pending = |it: &Variable| (it.sensor.is_some() || it.ty == Type::Trigger).then(|| it.initial.clone());
        Self {
            current: tree.variables.iter().map(|variable| variable.initial.clone()).collect(),
            pending: tree.variables.iter().map(pending).collect(),
        }
    }

    /// The value that the designer sees and sets.
    pub fn latest(&self, id: VariableId) -> &Value {
        self.pending[id as usize].as_ref().unwrap_or(&self.current[id as usize])
    }

    pub fn write(&mut self, id: VariableId, value: Value) {
        *self.pending[id as usize].as_mut().unwrap_or(&mut self.current[id as usize]) = value;
    }

    pub fn take_triggers(&mut self, tree: &Tree) {
        for (id, _) in tree.variables.iter().enumerate().filter(|(_, variable)| variable.ty == Type::Trigger) {
            self.current[id] = self.pending[id].replace(Value::Bool(false)).unwrap_or(Value::Bool(false));
        }
    }

    pub fn sense(&mut self, id: VariableId) {
        self.current[id as usize] = self.latest(id).clone();
    }

    /// A write by the tree. It does not change what a sensor would give.
    pub fn assign(&mut self, tree: &Tree, id: VariableId, value: Value) {
        if tree.variable(id).ty == Type::Trigger { self.write(id, value) } else { self.current[id as usize] = value }
    }

    /// The value of a store, for which the machine has given `number`.
    pub fn stored(&self, store: &Store, number: f64) -> Value {
        store.value(number, &self.current)
    }
}

//! A trial's blackboard, kept as the Lua module keeps an agent's.

use super::values::{find, parse};
use behavior_tree::expression::VariableId;
use behavior_tree::tree::{Home, Tree, Variable};
use behavior_tree::value::{Type, Value};

pub struct Variables {
    /// What expressions read.
    pub current: Vec<Value>,
    /// What a sensor would give, and what a trigger will be in the next tick. `None` for any other variable.
    pending: Vec<Option<Value>>,
}

/// Those that the game could write: those on its own blackboard, and the shared ones.
pub fn settable(tree: &Tree) -> impl Iterator<Item = (VariableId, &Variable)> + Clone {
    (0..).zip(&tree.variables).filter(|(_, variable)| matches!(variable.home, Home::Own | Home::Shared))
}

/// The variable and the value for one of a step's writes. Its position in the tree may stand for a variable's name.
pub fn resolve(tree: &Tree, name: &str, text: &str) -> Result<(VariableId, Value), String> {
    let at_position = settable(tree).find(|(id, _)| name.parse() == Ok(*id));
    let by_name = || find("variable", name, settable(tree).map(|(id, it)| (&*it.name, (id, it))));
    let (id, variable) = at_position.map_or_else(by_name, Ok)?;
    Ok((id, parse(&variable.name, text, variable.ty, &variable.values)?))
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

    /// What Lua would read from the blackboard.
    pub fn on_blackboard(&self, tree: &Tree, id: VariableId) -> &Value {
        if tree.variable(id).ty == Type::Trigger { self.latest(id) } else { &self.current[id as usize] }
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
}

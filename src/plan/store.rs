//! The values that the host has to move, as only it can hold a string or an object, or call the game.

use super::code::Code;
use crate::expression::{FunctionId, VariableId};
use crate::value::{Type, Value, Values};
use std::sync::Arc;

/// A value that the host has to put somewhere.
#[derive(Clone)]
pub struct Store {
    pub target: Target,
    /// The type of what is stored.
    pub ty: Type,
    /// The strings that the target allows. The host checks them.
    pub values: Values,
    /// What is evaluated first.
    pub code: Code,
    pub source: Source,
}

#[derive(Clone)]
pub enum Target {
    Variable(VariableId),
    /// A parameter of the action that is about to start, or a field of the event that is about to be sent.
    Parameter(Arc<str>),
}

/// Where the host finds a value once its code has been evaluated.
#[derive(Clone)]
pub enum Source {
    /// It is a number or a bool, and comes with the request.
    Computed,
    /// This may be a constant too.
    Variable(VariableId),
    Text(Arc<str>),
    Nil,
}

/// One place where an expression calls one of the game's functions.
pub struct GameCall {
    pub function: FunctionId,
    pub arguments: Vec<Argument>,
    /// The temporary variable that gets the result. Its name is the call as it is written.
    pub result: VariableId,
}

pub enum Argument {
    Literal(Value),
    /// This may be a constant too.
    Variable(VariableId),
}

/// A live or output parameter, and the variable that the host copies it from before each Execute and Update.
pub struct Link {
    /// Its index among the action's parameters.
    pub parameter: usize,
    pub variable: VariableId,
}

impl Store {
    /// What it stores, for a host of plain values to which the machine has given `number`.
    pub fn value(&self, number: f64, variables: &[Value]) -> Value {
        match (&self.source, self.ty) {
            (Source::Computed, Type::Int) => Value::Int(number as i64),
            (Source::Computed, Type::Float) => Value::Float(number),
            (Source::Computed, _) => Value::Bool(number != 0.0),
            (Source::Variable(variable), _) => variables[*variable as usize].clone(),
            (Source::Text(text), _) => Value::String(text.to_string()),
            (Source::Nil, _) => Value::Nil,
        }
    }
}

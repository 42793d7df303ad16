//! The values on which a choice depends, by name, so that they apply to any version of a tree.

use crate::value::{Type, Value};
use std::fmt;
use std::sync::Arc;

/// Stands for one of the game's objects.
pub const SOMETHING: &str = "something";

#[derive(Clone, Debug, Default)]
pub struct Situation(pub Vec<Given>);

#[derive(Clone, Debug)]
pub struct Given {
    /// As an expression spells it.
    pub name: Arc<str>,
    pub subject: Subject,
    pub ty: Type,
    pub value: Value,
    /// Whether a new agent has this value anyway.
    pub is_usual: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Variable,
    /// An event's field, or a subtree's parameter.
    Private,
    /// The result of one of the game's functions, with its arguments if they are known.
    Call(Arc<str>, Option<Vec<Value>>),
    Time,
}

/// "when IsGathering and fGatheringTime = 3"
impl fmt::Display for Situation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let unusual = self.0.iter().filter(|given| !given.is_usual);
        let facts = Vec::from_iter(unusual.map(|Given { name, ty, value, .. }| match value {
            Value::Bool(true) => name.to_string(),
            Value::Bool(false) => format!("not {name}"),
            Value::String(_) if *ty == Type::Object => format!("{name} != nil"),
            value => format!("{name} = {value}"),
        }));
        if facts.is_empty() {
            write!(out, "with the starting values")
        } else {
            write!(out, "when {}", facts.join(" and "))
        }
    }
}

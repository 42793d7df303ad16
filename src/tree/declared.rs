//! The events and the game's functions, as files declare them under `<Root>`. All the trees of a load share them.

use crate::source::Span;
use crate::value::{Type, Value, Values};
use std::sync::Arc;

/// An event's place in its tree's list.
pub type EventId = u32;

#[derive(Clone, Debug)]
pub struct Event {
    pub name: Arc<str>,
    /// Seconds for which it waits to be taken, after the tick that first sees it.
    pub keep: f64,
    pub fields: Vec<Field>,
    pub description: Option<Arc<str>>,
    /// The declaration's name.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Arc<str>,
    /// Never a trigger.
    pub ty: Type,
    /// What it is when the sender leaves it out.
    pub initial: Value,
    pub values: Values,
    pub description: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub struct GameFunction {
    pub name: Arc<str>,
    /// The arguments after the owner.
    pub takes: Vec<Type>,
    pub ty: Type,
    pub description: Option<Arc<str>>,
    /// The declaration's name.
    pub span: Span,
}

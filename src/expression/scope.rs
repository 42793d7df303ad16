//! What the names in an expression can mean.

use super::built_in::FUNCTIONS;
use super::syntax::{FunctionId, VariableId};
use crate::suggest::did_you_mean;
use crate::value::Type;

/// The variables that an expression may read, and the game's functions that it may call.
pub trait Scope {
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)>;

    /// "; did you mean `x`?", or nothing, for a name that did not resolve.
    fn suggest(&self, name: &str) -> String;

    /// The game's function of this name, which covers a built-in one.
    fn function(&mut self, _name: &str) -> Option<Signature> {
        None
    }

    /// Like `suggest`, for a call of a function that neither the game has nor is built in.
    fn suggest_function(&mut self, name: &str) -> String {
        did_you_mean(name, FUNCTIONS.iter().copied())
    }
}

/// How one of the game's functions is called.
#[derive(Clone, Debug)]
pub struct Signature {
    pub id: FunctionId,
    pub takes: Vec<Type>,
    pub ty: Type,
}

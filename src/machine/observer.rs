//! The one hook through which a debugger follows ticks.

use super::state::State;
use crate::plan::BlockId;
use std::any::Any;

#[derive(Clone, Copy)]
pub enum Event {
    /// The tick is about to enter a block that is not running.
    Entering(BlockId),
    /// The tick is over, unless its last action ends, and in it an action started or something that ran stopped.
    /// A branch that is tried and fails within the tick is no change.
    Changed,
}

/// It cannot change a decision, and is told nothing of a tick in which the same actions are only updated again.
pub trait Observer: Any + Send + Sync {
    /// Whether it wants events now.
    fn is_active(&self) -> bool;

    fn observe(&self, event: Event, state: &State);
}

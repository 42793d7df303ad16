//! The one hook through which a debugger follows ticks.

use super::state::State;
use crate::plan::BlockId;
use std::any::Any;

#[derive(Clone, Copy)]
pub enum Event {
    /// A tick is about to begin. The state is still as the last one left it.
    Beginning,
    /// The tick is about to enter a block that is not running.
    Entering(BlockId),
    /// The tick is over, unless its last action ends. It has changed something if an action started or something that
    /// ran stopped. A branch that is tried and fails within the tick is no change.
    Traversed { has_changed: bool },
}

/// It cannot change a decision, and is told only of the beginning of a tick that a shortcut ends.
pub trait Observer: Any + Send + Sync {
    /// Whether it wants events now.
    fn is_active(&self) -> bool;

    fn observe(&self, event: Event, state: &State);
}

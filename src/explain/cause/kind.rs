//! What a cause can be.

use super::inputs::Change;
use crate::tree::NodeId;

#[derive(Clone, Debug)]
pub struct Cause {
    pub node: NodeId,
    pub kind: CauseKind,
    /// The values that made the difference.
    pub changes: Vec<Change>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CauseKind {
    /// The node's expression has the other result.
    Condition,
    /// The node's score is now above that of this sibling.
    Overtook(NodeId),
    /// The action has ended, or has not ended as it did in the tick before.
    Action,
    /// The node ended in the tick before, and with it a branch that has now been entered again.
    StartedOver,
    /// An attribute that is evaluated on entry has another value, or a chosen subtree's variable has.
    Attribute,
    /// The On has taken an event.
    Event,
    /// The Commit held the nodes above it in the tick before, in which its child stopped.
    Released,
    /// The node's own time, count or chance, or its squad's.
    Rule,
}

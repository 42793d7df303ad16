//! What a node is called in an explanation.

use crate::plan::Plan;
use crate::tree::NodeId;

/// Its action, its label or its kind.
pub(super) fn name(plan: &Plan, id: NodeId) -> String {
    let node = plan.tree.node(id);
    match (plan.behavior(id), &node.label) {
        (Some(behavior), _) => behavior.to_string(),
        (None, Some(label)) => format!("\"{label}\""),
        (None, None) => node.kind.name().to_owned(),
    }
}

//! What a save has to know of its tree, so that it can be carried to an edited one without the old files.

use super::matching::{Match, match_nodes};
use super::outline::Outline;
use crate::expression::VariableId;
use crate::machine::Machine;
use crate::tree::{Home, NodeId, Tree, Variable};
use crate::value::Type;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

/// A tree's outline and variables, as the text that saves hold.
pub struct Shape {
    pub text: String,
    pub(super) checksum: u64,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    outline: String,
    variables: Vec<Declared>,
}

/// One of the agent's own variables, or with `subtree` a private one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declared {
    pub id: VariableId,
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subtree: Option<NodeId>,
}

/// How the agents of one shape move to a tree. It is worked out once, and serves them all.
pub struct Transfer {
    pub(super) machine: Arc<Machine>,
    pub(super) outline: Outline,
    pub(super) nodes: Vec<Option<Match>>,
    /// The checksum of the shape, on which a save's own builds.
    pub(super) checksum: u64,
    /// The old variables, each with the new one that keeps its value.
    pub variables: Vec<(Declared, Option<VariableId>)>,
}

/// `None` for a variable that is not the agent's to keep.
fn subtree_of(variable: &Variable) -> Option<Option<NodeId>> {
    match variable.home {
        Home::Own => Some(None),
        Home::Private(node) => Some(Some(node)),
        Home::Shared | Home::Constant | Home::Temporary => None,
    }
}

/// FNV-1a, which notices any one changed byte.
pub(super) fn checksum(start: u64, text: &str) -> u64 {
    text.bytes().fold(start, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

const CHECKSUM_START: u64 = 0xcbf2_9ce4_8422_2325;

impl Shape {
    pub fn of(tree: &Tree) -> Self {
        let declared = |(id, variable): (VariableId, &Variable)| {
            Some(Declared { id, name: variable.name.to_string(), ty: variable.ty, subtree: subtree_of(variable)? })
        };
        let variables = (0..).zip(&tree.variables).filter_map(declared).collect();
        let contents = Contents { outline: Outline::of(tree).encode(), variables };
        let text = serde_json::to_string(&contents).expect("a shape is plain data");
        Self { checksum: checksum(CHECKSUM_START, &text), text }
    }
}

impl Transfer {
    /// `None` if the text is not a shape.
    pub fn new(shape: &str, machine: Arc<Machine>) -> Option<Self> {
        let plan = &machine.plan;
        let Contents { outline, variables } = serde_json::from_str(shape).ok()?;
        let outline = Outline::decode(&outline)?;
        let nodes = match_nodes(&outline, &Outline::of(&plan.tree));
        let new: HashMap<_, _> = (0..)
            .zip(&plan.tree.variables)
            .filter_map(|(id, variable)| Some(((&*variable.name, variable.ty, subtree_of(variable)?), id)))
            .collect();
        let successor = |old: &Declared| {
            let subtree = match old.subtree {
                Some(node) => Some(nodes.get(node as usize)?.as_ref()?.node),
                None => None,
            };
            new.get(&(old.name.as_str(), old.ty, subtree)).copied()
        };
        let successors: Vec<_> = variables.iter().map(successor).collect();
        let variables = variables.into_iter().zip(successors).collect();
        Some(Self { checksum: checksum(CHECKSUM_START, shape), machine, outline, nodes, variables })
    }
}

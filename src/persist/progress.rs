//! What a save says of an agent's progress. It goes by node and not by block, so that it does not depend on how a plan is
//! laid out. Saves outlive releases: a field may be added with a default, and none may change.

use crate::machine::RunId;
use crate::machine::state::Phase;
use crate::tree::NodeId;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    pub clock: f64,
    pub random: u64,
    /// In file order: those that run, could resume, or remember something for life.
    pub nodes: Vec<SavedNode>,
    /// The open ones in file order, then those that wait for their Exit.
    pub runs: Vec<SavedRun>,
    /// By variable: when its sensor may be called again.
    pub sensors: Vec<(String, Number)>,
    /// By name: when the agent's own Cooldowns of that name are ready.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cooldowns: Vec<(String, Number)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedNode {
    pub node: NodeId,
    pub phase: Phase,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub child: Option<NodeId>,
    /// Its attributes' values and its memory.
    pub own: Vec<Number>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Number>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRun {
    /// `None` once it has been interrupted.
    pub node: Option<NodeId>,
    pub behavior: String,
    /// Whether it can be handed over.
    pub plain: bool,
    pub since: f64,
}

/// JSON has no infinities.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Number {
    Finite(f64),
    Other { bits: u64 },
}

impl From<f64> for Number {
    fn from(number: f64) -> Self {
        if number.is_finite() { Number::Finite(number) } else { Number::Other { bits: number.to_bits() } }
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        match number {
            Number::Finite(number) => number,
            Number::Other { bits } => f64::from_bits(bits),
        }
    }
}

/// A run as the host needs to know it.
#[derive(Clone, Debug, PartialEq)]
pub struct RunName {
    pub run: RunId,
    pub behavior: Arc<str>,
}

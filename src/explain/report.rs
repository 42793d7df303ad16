//! What each node made of the last decision, and why.

use super::evaluation::{Evaluation, Reading};
use crate::tree::{NodeId, Status};

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub clock: f64,
    /// The nodes that the decision reached or weighed, in file order.
    pub nodes: Vec<NodeReport>,
}

#[derive(Clone, Debug)]
pub struct NodeReport {
    pub node: NodeId,
    /// `None` for a branch that was only weighed.
    pub status: Option<Status>,
    /// The node's own expression, if it asks one.
    pub condition: Option<Evaluation>,
    /// What its rule says of itself, such as the time that is left.
    pub note: Option<String>,
    /// What a Commit below held it to, so that it tested nothing.
    pub commitment: Option<String>,
    /// The values that the note is about.
    pub noted: Vec<Reading>,
    /// The score that its parent gave it.
    pub score: Option<Evaluation>,
    /// When a running action started.
    pub since: Option<f64>,
}

impl Report {
    pub fn find(&self, node: NodeId) -> Option<&NodeReport> {
        self.nodes.binary_search_by_key(&node, |entry| entry.node).ok().map(|at| &self.nodes[at])
    }

    /// The values behind its conditions and scores, each as the tick saw it.
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.nodes.iter().flat_map(NodeReport::readings)
    }
}

impl NodeReport {
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.condition.iter().chain(&self.score).flat_map(|it| &it.readings).chain(&self.noted)
    }
}

//! A report with its reasons in words, as the editor's page and recordings have it.
//!
//! Recordings outlive releases: a field may be added with a default, and none may change.

use super::report::{NodeReport, Report};
use crate::tree::{NodeId, Status};
use serde::{Deserialize, Serialize};

/// What the nodes of a compiled tree made of one decision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ReportView {
    pub clock: f64,
    /// The nodes that the decision reached or weighed, in file order.
    pub nodes: Vec<NodeView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct NodeView {
    pub node: NodeId,
    /// Null for a branch that was only weighed.
    pub status: Option<Status>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(optional))]
    pub reason: Option<String>,
    /// The reason without the node's own expression, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(optional))]
    pub brief: Option<String>,
    /// When a running action started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(optional))]
    pub since: Option<f64>,
}

impl Report {
    pub fn view(&self) -> ReportView {
        let view = |entry: &NodeReport| NodeView {
            node: entry.node,
            status: entry.status,
            reason: entry.reason(),
            brief: entry.condition.as_ref().and_then(|_| entry.brief_reason()),
            since: entry.since,
        };
        ReportView { clock: self.clock, nodes: self.nodes.iter().map(view).collect() }
    }
}

impl ReportView {
    pub fn find(&self, node: NodeId) -> Option<&NodeView> {
        self.nodes.binary_search_by_key(&node, |entry| entry.node).ok().map(|at| &self.nodes[at])
    }
}

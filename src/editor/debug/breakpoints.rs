//! The designer's breakpoints.

use super::record::{Record, Version};
use super::source::{GONE, SourceId};
use behavior_tree::debug::breakpoint::{Breakpoint, condition};
use behavior_tree::debug::format::{AgentId, TreeId};
use behavior_tree::tree::NodeId;
use serde::{Deserialize, Serialize};

const MAX_BREAKPOINTS: usize = 64;

/// Each with the source that it was set in. An agent's number means nothing in another.
#[derive(Default)]
pub struct Breakpoints(Vec<(SourceId, Breakpoint)>);

#[derive(Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "BreakpointChange"))]
pub struct Change {
    tree: TreeId,
    node: NodeId,
    /// `None` removes it.
    expression: Option<String>,
    agent: Option<AgentId>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct BreakpointView<'a> {
    node: NodeId,
    expression: &'a str,
    agent: Option<AgentId>,
    /// What is wrong with the expression, since the tree was edited.
    problem: Option<String>,
}

impl Breakpoints {
    fn applying_to(&self, source: SourceId) -> impl Iterator<Item = &Breakpoint> {
        self.0.iter().filter(move |(set_in, it)| it.agent.is_none() || *set_in == source).map(|(_, it)| it)
    }

    pub fn for_source(&self, source: SourceId) -> Vec<Breakpoint> {
        self.applying_to(source).cloned().collect()
    }

    pub fn shown(&self, source: SourceId, tree: &Version) -> Vec<BreakpointView<'_>> {
        let shown = self.applying_to(source).filter_map(|it| {
            let (node, problem) = (tree.node_of(it)?, condition(&it.expression, &tree.view.variables).err());
            Some(BreakpointView { node, expression: &it.expression, agent: it.agent, problem })
        });
        shown.collect()
    }

    pub fn change(&mut self, source: SourceId, record: &Record, change: Change) -> Result<(), String> {
        let Change { tree, node, expression, agent } = change;
        let tree = record.trees.get(&tree).filter(|tree| (node as usize) < tree.view.nodes.len()).ok_or(GONE)?;
        condition(expression.as_deref().unwrap_or_default(), &tree.view.variables)?;
        self.0.retain(|(_, it)| tree.node_of(it) != Some(node));
        if let Some(expression) = expression {
            // Those whose nodes have been edited away cannot be seen or removed, so the oldest make room.
            self.0.drain(..(self.0.len() + 1).saturating_sub(MAX_BREAKPOINTS));
            let (template, outline) = (tree.view.name.clone(), tree.view.outline.clone());
            self.0.push((source, Breakpoint { template, outline, node, expression, agent }));
        }
        Ok(())
    }
}

//! What a game says about itself. A recording is a [`Header`] and then events, each a line of JSON.
//!
//! Recordings outlive releases: every earlier version has to be read by these types. `docs/debugger.md` has the format.

use crate::explain::{Line, ReportView};
use crate::persist::outline::Outline;
use crate::plan::Plan;
use crate::tree::{Detail, Home, Node, NodeId, Tree};
use crate::value::Type;
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 2;

const FORMAT: &str = "behavior_tree recording";

pub type AgentId = u32;
pub type TreeId = u32;

#[derive(Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
}

impl Header {
    pub fn current() -> Self {
        Self { format: FORMAT.into(), version: VERSION }
    }

    pub fn check(line: &[u8]) -> Result<(), String> {
        match serde_json::from_slice::<Self>(line).ok().filter(|header| header.format == FORMAT) {
            None => Err("this is not a recording; a game makes one with `bt.record`".into()),
            Some(Self { version, .. }) if version > VERSION => {
                Err(format!("this recording is of version {version}, and this editor reads up to {VERSION}; update it"))
            }
            Some(_) => Ok(()),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    Tree(TreeView),
    Agent(AgentView),
    Frame(Frame),
    Heat(Heat),
    /// How many records the game has had to drop so far.
    Lost(u64),
    /// The recording was finished, and each living agent's last frame shows it as it was then.
    End(bool),
}

/// One version of a template, with its subtrees expanded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct TreeView {
    pub id: TreeId,
    pub name: String,
    pub nodes: Vec<CompiledNode>,
    pub variables: Vec<VariableView>,
    /// An encoded [`Outline`], by which a node is found again in another version.
    pub outline: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct CompiledNode {
    pub kind: String,
    pub text: String,
    pub detail: String,
    pub label: Option<String>,
    pub parent: Option<NodeId>,
    /// `file:line`
    pub place: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct VariableView {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Type,
    pub home: VariableHome,
    pub sensor: Option<String>,
    /// The strings that it may hold. If there are none, it may hold any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<Vec<String>>", optional))]
    pub values: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum VariableHome {
    Own,
    Shared,
    /// A parameter of one use of a subtree.
    Private,
    Constant,
    /// Of the event that an On has taken.
    Field,
    /// The machine's own, such as the result of a call. No file declares it.
    Temporary,
}

/// An agent as it is now.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct AgentView {
    pub id: AgentId,
    pub name: Option<String>,
    pub tree: TreeId,
    pub doing: String,
    pub time: f64,
    pub gone: bool,
}

/// An agent at the end of one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Frame {
    pub agent: AgentId,
    /// Rises with each of the agent's frames. One whose number has come before replaces that one.
    pub number: u64,
    pub tree: TreeId,
    /// The agent's clock, but for restores, which leave this where it is.
    pub time: f64,
    /// Whether the agent changed its mind in this tick.
    pub change: bool,
    /// Why it did. Empty if that is not known.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<String>", optional))]
    pub cause: String,
    /// Whether the cause is an error.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<bool>", optional))]
    pub error: bool,
    /// Whether no tick lies between this frame and the one of the number before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "page-types", ts(skip))]
    pub follows: bool,
    pub doing: String,
    pub report: ReportView,
    #[serde(default)]
    pub lines: Vec<Line>,
    /// Version 1 has this text in place of `lines`.
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "page-types", ts(skip))]
    pub explanation: Option<String>,
    /// By variable, as text. Unless the agent was watched, only those that conditions and scores read are known.
    pub values: Vec<Option<String>>,
}

/// Totals over all agents of a tree, by node.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Heat {
    pub tree: TreeId,
    /// The nodes that the other lists are for, where that is not all of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(skip))]
    pub nodes: Option<Vec<NodeId>>,
    pub entries: Vec<u64>,
    pub restarts: Vec<u64>,
    pub laps: Vec<u64>,
    pub nanoseconds: Vec<u64>,
}

impl Heat {
    fn columns(&self) -> [&Vec<u64>; 4] {
        [&self.entries, &self.restarts, &self.laps, &self.nanoseconds]
    }

    /// Zeros for a node that it does not reach to.
    fn row(&self, at: usize) -> [u64; 4] {
        self.columns().map(|column| column.get(at).copied().unwrap_or(0))
    }

    fn from_rows(tree: TreeId, nodes: Option<Vec<NodeId>>, rows: &[[u64; 4]]) -> Self {
        let [entries, restarts, laps, nanoseconds] = [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at]).collect());
        Self { tree, nodes, entries, restarts, laps, nanoseconds }
    }

    pub fn zero(tree: &TreeView) -> Self {
        Self::from_rows(tree.id, None, &vec![[0; 4]; tree.nodes.len()])
    }

    /// What has been counted since `earlier`.
    pub fn since(&self, earlier: &Heat) -> Heat {
        let difference = |node| std::array::from_fn(|at| self.row(node)[at].saturating_sub(earlier.row(node)[at]));
        Self::from_rows(self.tree, None, &Vec::from_iter((0..self.entries.len()).map(difference)))
    }

    /// The totals of only those nodes for which `earlier` has others, if there are any.
    pub fn changes_from(&self, earlier: &Heat) -> Option<Heat> {
        let changed = (0..self.entries.len()).filter(|&node| self.row(node) != earlier.row(node));
        let (nodes, rows): (Vec<_>, Vec<_>) = changed.map(|node| (node as NodeId, self.row(node))).unzip();
        (!nodes.is_empty()).then(|| Self::from_rows(self.tree, Some(nodes), &rows))
    }

    /// Takes the totals that `newer` has for nodes of this tree.
    pub fn update(&mut self, newer: &Heat) {
        for at in 0..newer.entries.len() {
            let node = newer.nodes.as_ref().map_or(Some(at), |nodes| Some(*nodes.get(at)? as usize));
            let columns = [&mut self.entries, &mut self.restarts, &mut self.laps, &mut self.nanoseconds];
            for (column, total) in columns.into_iter().zip(newer.row(at)) {
                node.and_then(|node| column.get_mut(node)).into_iter().for_each(|count| *count = total);
            }
        }
    }
}

impl TreeView {
    pub fn of(plan: &Plan, id: TreeId) -> Self {
        let tree = &plan.tree;
        let (nodes, outline) = (compiled_nodes(tree), Outline::of(tree).encode());
        Self { id, name: tree.name.clone(), nodes, variables: variable_views(tree), outline }
    }
}

pub fn variable_views(tree: &Tree) -> Vec<VariableView> {
    let views = tree.variables.iter().map(|variable| VariableView {
        name: variable.name.to_string(),
        ty: variable.ty,
        home: match variable.home {
            Home::Own => VariableHome::Own,
            Home::Constant => VariableHome::Constant,
            Home::Shared => VariableHome::Shared,
            Home::Private(node) => match tree.node(node).detail {
                Detail::On { .. } => VariableHome::Field,
                Detail::ForEach { .. } => VariableHome::Temporary,
                _ => VariableHome::Private,
            },
            Home::Temporary => VariableHome::Temporary,
        },
        values: variable.values.to_vec(),
        sensor: variable.sensor.as_ref().map(|sensor| sensor.name.to_string()),
    });
    views.collect()
}

/// A tree for the editor's page to draw.
pub fn compiled_nodes(tree: &Tree) -> Vec<CompiledNode> {
    let describe = |(id, node): (NodeId, &Node)| {
        let bindings = node.bindings().iter().map(|it| (&*tree.variable(it.variable).name, &it.value));
        let parameters = node.parameters().iter().map(|it| (&*it.name, &it.value)).chain(bindings);
        let asked = node.parent.and_then(|parent| tree.node(parent).kind.child_attribute);
        // An On's attributes are too long for the first line of a card.
        let event = if let Detail::On { event, .. } = node.detail { Some(&tree.event(event).name) } else { None };
        let written = node.kind.attributes.iter().zip(&node.attributes).filter(|_| event.is_some());
        let written = written.filter_map(|(attribute, formula)| Some((attribute.name, formula.as_ref()?)));
        let shown = asked.map(|asked| asked.name).zip(node.rank.as_ref()).into_iter().chain(written).chain(parameters);
        CompiledNode {
            kind: node.kind.name().into(),
            text: event.map_or_else(|| tree.text(id), |name| name.to_string()),
            detail: shown.map(|(name, value)| format!("{name} {}", value.text)).collect::<Vec<_>>().join(" · "),
            label: node.label.as_deref().map(str::to_owned),
            parent: node.parent,
            place: tree.sources.file_and_line(node.span),
        }
    };
    (0..).zip(&tree.nodes).map(describe).collect()
}

//! What a game tells of itself. A recording is a [`Header`] and then events, each a line of JSON.
//!
//! Recordings outlive releases: a field may be added with a default, and none may change. `docs/debugger.md` has the format.

use crate::explain::ReportView;
use crate::persist::outline::Outline;
use crate::plan::Plan;
use crate::tree::{Detail, Home, Node, NodeId, Tree};
use crate::value::Type;
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;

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
}

/// One version of a template, with its subtrees expanded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
pub struct VariableView {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Type,
    pub home: VariableHome,
    pub sensor: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VariableHome {
    Own,
    Shared,
    /// A parameter of one use of a subtree.
    Private,
}

/// An agent as it is now.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
pub struct Frame {
    pub agent: AgentId,
    /// Rises with each of the agent's frames. One whose number has come before replaces that one.
    pub number: u64,
    pub tree: TreeId,
    /// The agent's clock, but for restores, which leave this where it is.
    pub time: f64,
    /// Whether the agent changed its mind in this tick.
    pub change: bool,
    pub doing: String,
    pub report: ReportView,
    pub explanation: String,
    /// By variable, as text. Unless the agent was watched, only those that conditions read are known.
    pub values: Vec<Option<String>>,
}

/// Totals over all agents of a tree, by node.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    pub tree: TreeId,
    pub entries: Vec<u64>,
    pub restarts: Vec<u64>,
    pub laps: Vec<u64>,
    pub nanoseconds: Vec<u64>,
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
            Home::Own | Home::Constant => VariableHome::Own,
            Home::Shared => VariableHome::Shared,
            Home::Private(_) | Home::Temporary => VariableHome::Private,
        },
        sensor: variable.sensor.as_ref().map(|sensor| sensor.name.to_string()),
    });
    views.collect()
}

/// A tree for the editor's page to draw.
pub fn compiled_nodes(tree: &Tree) -> Vec<CompiledNode> {
    let describe = |(id, node): (NodeId, &Node)| {
        let parameters = match &node.detail {
            Detail::Action { parameters, .. } => parameters.iter().map(|it| (&*it.name, &it.value)).collect(),
            Detail::SubTree { bindings, .. } => {
                bindings.iter().map(|it| (&*tree.variable(it.variable).name, &it.value)).collect()
            }
            _ => Vec::new(),
        };
        let asked = node.parent.and_then(|parent| tree.node(parent).kind.child_attribute);
        let shown = asked.map(|asked| asked.name).zip(node.rank.as_ref()).into_iter().chain(parameters);
        CompiledNode {
            kind: node.kind.name().into(),
            text: tree.text(id),
            detail: shown.map(|(name, value)| format!("{name} {}", value.text)).collect::<Vec<_>>().join(" · "),
            label: node.label.as_deref().map(str::to_owned),
            parent: node.parent,
            place: tree.sources.file_and_line(node.span),
        }
    };
    (0..).zip(&tree.nodes).map(describe).collect()
}

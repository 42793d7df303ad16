//! A checked template with its subtrees expanded and its disabled nodes gone. It never changes, and agents share it.

use super::Kind;
use crate::expression::{Expr, VariableId};
use crate::source::{Sources, Span};
use crate::value::{Type, Value};
use std::ops::Deref;
use std::sync::Arc;

/// A node's place in [`Tree::nodes`].
pub type NodeId = u32;

#[derive(Debug)]
pub struct Tree {
    pub name: String,
    pub race: Option<String>,
    /// In file order, each before its children. The first is the root.
    pub nodes: Vec<Node>,
    /// Every variable that the template sees, used or not. [`VariableId`] counts in this list.
    pub variables: Vec<Variable>,
    /// In the order they run, each template's once.
    pub scripts: Vec<Script>,
    pub sources: Sources,
}

#[derive(Debug)]
pub struct Node {
    pub kind: &'static Kind,
    pub parent: Option<NodeId>,
    /// The only child of a `SubTree` is the root of the template that it names.
    pub children: Vec<NodeId>,
    /// The element's name in its start tag.
    pub span: Span,
    /// The template in which the element is written.
    pub template: Arc<str>,
    pub id: Option<Arc<str>>,
    pub label: Option<Arc<str>>,
    /// One for each of the kind's attributes. `None` where it was left out or empty, or holds a name.
    pub attributes: Vec<Option<Formula>>,
    /// The `weight` or `score` that the parent asks of its children.
    pub rank: Option<Formula>,
    pub detail: Detail,
}

/// An expression or a literal, checked. The uses of a subtree share it wherever it reads the same variables.
#[derive(Clone, Debug)]
pub struct Formula(Arc<FormulaData>);

#[derive(Debug)]
pub struct FormulaData {
    /// As written, without braces.
    pub text: Arc<str>,
    /// The attribute's value.
    pub span: Span,
    pub expr: Expr,
    pub ty: Type,
}

/// What the kinds that name something have resolved it to.
#[derive(Debug)]
pub enum Detail {
    None,
    Action {
        behavior: Arc<str>,
        parameters: Vec<Parameter>,
    },
    /// The value is among the node's attributes.
    Set {
        variable: VariableId,
    },
    SubTree {
        template: Arc<str>,
        bindings: Vec<Binding>,
    },
}

/// An entry of an action's `params`.
#[derive(Debug)]
pub struct Parameter {
    pub name: Arc<str>,
    /// The declared type, or else the value's.
    pub ty: Type,
    pub value: Formula,
}

/// A subtree's private variable and what it is given on entry. A parameter bound to `{variable}` needs none.
#[derive(Debug)]
pub struct Binding {
    pub variable: VariableId,
    pub value: Formula,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Arc<str>,
    pub ty: Type,
    pub initial: Value,
    pub home: Home,
    pub sensor: Option<Sensor>,
    /// The declaration's name. `None` for a variable that only the game's shared blackboard declares.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// On the agent's blackboard. The main template's parameters live here too.
    Own,
    Shared,
    /// A parameter of this `SubTree` node.
    Private(NodeId),
}

#[derive(Clone, Debug)]
pub struct Sensor {
    pub name: Arc<str>,
    pub interval: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// Where to look for it, in order.
    pub paths: Vec<String>,
    /// `None` for a script directly under `<Root>`.
    pub entry: Option<String>,
    /// Whether it is the main template's, which the `update` option replaces.
    pub main: bool,
    /// The `filename` attribute's value.
    pub span: Span,
}

impl Formula {
    pub fn new(text: Arc<str>, span: Span, expr: Expr, ty: Type) -> Self {
        Self(Arc::new(FormulaData { text, span, expr, ty }))
    }
}

impl Deref for Formula {
    type Target = FormulaData;

    fn deref(&self) -> &FormulaData {
        &self.0
    }
}

impl Node {
    /// All that is written on it: its attributes, its parameters or bindings, and its rank.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let (parameters, bindings): (&[Parameter], &[Binding]) = match &self.detail {
            Detail::Action { parameters, .. } => (parameters, &[]),
            Detail::SubTree { bindings, .. } => (&[], bindings),
            Detail::None | Detail::Set { .. } => (&[], &[]),
        };
        let passed = parameters.iter().map(|it| &it.value).chain(bindings.iter().map(|it| &it.value));
        self.attributes.iter().flatten().chain(passed).chain(&self.rank)
    }
}

impl Tree {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id as usize]
    }

    /// The one of its kind's names that the file uses for a node.
    pub fn spelling(&self, id: NodeId) -> &'static str {
        let node = self.node(id);
        let written = self.sources.get(node.span.file).text.get(node.span.range()).unwrap_or_default();
        node.kind.names.iter().copied().find(|name| name.eq_ignore_ascii_case(written)).unwrap_or(node.kind.name())
    }

    /// What tells a node from others of its kind: the action, the expression, the time.
    pub fn text(&self, id: NodeId) -> String {
        let node = self.node(id);
        let written = || node.kind.attributes.iter().zip(&node.attributes).filter_map(|(a, f)| Some((a, f.as_ref()?)));
        match &node.detail {
            Detail::Action { behavior, .. } => behavior.to_string(),
            Detail::SubTree { template, .. } => template.to_string(),
            Detail::Set { variable } => {
                written().map(|(_, value)| format!("{} = {}", self.variable(*variable).name, value.text)).collect()
            }
            Detail::None => {
                let show = |(attribute, value): (&super::kind::Attribute, &Formula)| match attribute.name {
                    "expression" => value.text.to_string(),
                    name => format!("{name}={}", value.text),
                };
                written().map(show).collect::<Vec<_>>().join(" ")
            }
        }
    }
}

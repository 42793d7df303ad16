//! A checked template with its subtrees expanded and its disabled nodes gone. It never changes, and agents share it.

use super::Kind;
use super::declared::{Event, EventId, GameFunction};
use super::kind::Role;
use crate::expression::{Arithmetic, Expr, FunctionId, VariableId};
use crate::source::{Sources, Span};
use crate::value::{Type, Value, Values};
use std::ops::Deref;
use std::sync::Arc;

/// A node's place in [`Tree::nodes`].
pub type NodeId = u32;

#[derive(Debug)]
pub struct Tree {
    pub name: String,
    pub race: Option<String>,
    pub description: Option<Arc<str>>,
    /// In file order, each before its children. The first is the root.
    pub nodes: Vec<Node>,
    /// Every variable that the template sees, used or not. [`VariableId`] counts in this list.
    pub variables: Vec<Variable>,
    /// All that the load's files declare, used or not. [`EventId`] counts in this list.
    pub events: Arc<[Event]>,
    /// Likewise, for [`FunctionId`]. The game need only supply those that the tree calls.
    pub functions: Arc<[GameFunction]>,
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
    /// A chosen subtree's `template` is the expression that reads its variable.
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
    On {
        event: EventId,
        /// A private variable for each of the event's fields, in their order. Nothing else writes them.
        fields: Vec<VariableId>,
    },
    Send {
        event: EventId,
        /// The fields that the node gives.
        parameters: Vec<Parameter>,
    },
    /// The list is among the node's attributes.
    ForEach {
        /// A private variable, which holds the list while the node runs.
        list: VariableId,
        item: VariableId,
    },
    /// A Slot, or a Cooldown that has a name.
    Named {
        name: Arc<str>,
    },
    /// A chosen subtree. Its children are a `SubTree` for each candidate, in the same order.
    Choice {
        variable: VariableId,
        candidates: Vec<Arc<str>>,
    },
}

/// An entry of an action's `params`, or a field that a `Send` gives. Defaults have none.
#[derive(Debug)]
pub struct Parameter {
    pub name: Arc<str>,
    /// The declared type, or else the value's.
    pub ty: Type,
    pub value: Formula,
    pub passing: Passing,
    pub values: Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    OnEntry,
    /// Evaluated again before each later Update. A literal never is.
    Live,
    /// Read from this variable before each callback, and stored back if that changed it. The value reads the variable.
    Output(VariableId),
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
    pub values: Values,
    pub description: Option<Arc<str>>,
    /// The declaration's name. `None` for a variable that only the game's shared blackboard declares.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// On the agent's blackboard. The main template's parameters live here too.
    Own,
    Shared,
    /// A parameter of this `SubTree` node, a field of this `On`'s event, or this `ForEach`'s list.
    Private(NodeId),
    /// Nothing writes it. Its `initial` is its value, which the load's options may have given.
    Constant,
    /// Added by the plan, for a value that is on its way to or from the game. No file names it, and no save has it.
    Temporary,
}

#[derive(Clone, Debug)]
pub struct Sensor {
    pub name: Arc<str>,
    pub interval: f64,
    /// Whether its first interval is shortened by a share that follows from the agent's seed.
    pub stagger: bool,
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
    /// If there are any, it runs only while one of these candidates of a chosen subtree is the named one, and so is
    /// every candidate above that.
    pub only_under: Vec<NodeId>,
}

impl Variable {
    /// One that no file declares, with its type's default.
    pub fn plain(name: Arc<str>, ty: Type, home: Home) -> Self {
        let (initial, values) = (ty.default_value(), Values::default());
        Self { name, ty, initial, home, sensor: None, values, description: None, span: None }
    }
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
    /// Whether it keeps no state, and so compiles to tests and jumps.
    pub fn is_guard(&self) -> bool {
        match (&self.kind.role, &self.detail) {
            (Role::Priority | Role::Condition, _) => true,
            (_, Detail::SubTree { bindings, .. }) => bindings.is_empty(),
            _ => false,
        }
    }

    /// A Slot's or a Cooldown's name, and whether the squad shares it. A Slot's always is.
    pub fn shared_name(&self) -> Option<(&Arc<str>, bool)> {
        let Detail::Named { name } = &self.detail else { return None };
        let shared = self.kind.attributes.iter().position(|attribute| attribute.name == "shared");
        let is_true =
            |at: usize| self.attributes[at].as_ref().is_some_and(|it| it.expr == Expr::Literal(Value::Bool(true)));
        Some((name, shared.is_none_or(is_true)))
    }

    /// An action's parameters, or the fields that a `Send` gives.
    pub fn parameters(&self) -> &[Parameter] {
        match &self.detail {
            Detail::Action { parameters, .. } | Detail::Send { parameters, .. } => parameters,
            _ => &[],
        }
    }

    /// For a `Send`: whether its `to` is `shared`.
    pub fn sends_to_squad(&self) -> bool {
        self.attributes.iter().flatten().any(|to| to.expr == Expr::Literal(Value::Int(1)))
    }

    pub fn bindings(&self) -> &[Binding] {
        if let Detail::SubTree { bindings, .. } = &self.detail { bindings } else { &[] }
    }

    /// What is evaluated for the node itself: its attributes, and its parameters or bindings.
    pub fn own_formulas(&self) -> impl Iterator<Item = &Formula> {
        let passed = self.parameters().iter().map(|it| &it.value).chain(self.bindings().iter().map(|it| &it.value));
        self.attributes.iter().flatten().chain(passed)
    }

    /// All that is written on it, which includes the rank that its parent evaluates.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.own_formulas().chain(&self.rank)
    }
}

impl Tree {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id as usize]
    }

    pub fn event(&self, id: EventId) -> &Event {
        &self.events[id as usize]
    }

    pub fn function(&self, id: FunctionId) -> &GameFunction {
        &self.functions[id as usize]
    }

    /// The type of one of its expressions, or of a part of one. Never a trigger, which reads as a bool.
    pub fn type_of(&self, expr: &Expr) -> Type {
        let is_int = |operand: &Expr| self.type_of(operand) == Type::Int;
        let number = |is_int: bool| if is_int { Type::Int } else { Type::Float };
        match expr {
            Expr::Literal(value) => value.ty(),
            Expr::Variable(variable) => self.variable(*variable).ty.as_read(),
            Expr::GameCall(function, ..) => self.function(*function).ty,
            Expr::If(ty, _) => *ty,
            Expr::Time | Expr::Dt | Expr::Random(_) => Type::Float,
            Expr::RandomInt(_) => Type::Int,
            Expr::Not(_) | Expr::Logic(..) | Expr::Compare(..) | Expr::Same(_) => Type::Bool,
            Expr::Negate(inner) => self.type_of(inner),
            Expr::Call(function, arguments) => number(function.gives_int(arguments.iter().all(is_int))),
            Expr::Arithmetic(first, steps) => number(
                is_int(first) && steps.iter().all(|(step, operand)| *step != Arithmetic::Divide && is_int(operand)),
            ),
        }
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
        let show = |(attribute, value): (&super::kind::Attribute, &Formula)| match attribute.name {
            "expression" => value.text.to_string(),
            name => format!("{name}={}", value.text),
        };
        let after = |subject: Option<&str>, skipped: usize| {
            subject
                .map(str::to_owned)
                .into_iter()
                .chain(written().skip(skipped).map(show))
                .collect::<Vec<_>>()
                .join(" ")
        };
        match &node.detail {
            Detail::Action { behavior, .. } => behavior.to_string(),
            Detail::SubTree { template, .. } => template.to_string(),
            Detail::Choice { .. } => written().map(|(_, variable)| format!("{{{}}}", variable.text)).collect(),
            Detail::Set { variable } => {
                written().map(|(_, value)| format!("{} = {}", self.variable(*variable).name, value.text)).collect()
            }
            Detail::On { event, .. } | Detail::Send { event, .. } => after(Some(&self.event(*event).name), 0),
            Detail::ForEach { item, .. } => {
                let list = written().next().map_or("", |(_, list)| &list.text);
                after(Some(&format!("{} in {list}", self.variable(*item).name)), 1)
            }
            Detail::Named { name } => after(Some(name), 0),
            Detail::None => after(None, 0),
        }
    }
}

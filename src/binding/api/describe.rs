//! What Lua has to know of a plan to serve its requests. `lua/behavior_tree/load/program.lua` reads it.
//! Everything counts from 1 here.

use crate::expression::Expr;
use crate::plan::{Argument, GameCall, Link, Plan, Source, Store, Target};
use crate::source::Span;
use crate::tree::{self, Detail, Home, NodeId, Passing, Tree};
use crate::value::{Type, Value, Values};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Program<'a> {
    name: &'a str,
    race: Option<&'a str>,
    /// The variable of each.
    inputs: Vec<u32>,
    written: BTreeSet<u32>,
    preloaded: u8,
    scripts: Vec<Script<'a>>,
    /// These three are by node.
    links: BTreeMap<u32, Vec<Linked<'a>>>,
    callers: BTreeMap<u32, Caller<'a>>,
    candidates: BTreeMap<u32, Candidate<'a>>,
    function_calls: Vec<FunctionCall<'a>>,
    waiting: BTreeMap<&'a str, u32>,
    uses_squad: bool,
}

/// Something that has a type: a parameter, a field, or the target of a store.
#[derive(Serialize)]
struct Typed<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: Type,
    values: Option<&'a [String]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Linked<'a> {
    #[serde(flatten)]
    parameter: Typed<'a>,
    variable: u32,
    is_output: bool,
}

#[derive(Serialize, Default)]
#[serde(rename_all = "camelCase")]
struct Caller<'a> {
    event: Option<&'a str>,
    fields: Option<BTreeMap<&'a str, u32>>,
    constants: Option<BTreeMap<&'a str, Value>>,
    to_squad: Option<bool>,
    list: Option<u32>,
    item: Option<u32>,
}

#[derive(Serialize)]
struct Candidate<'a> {
    variable: u32,
    name: &'a str,
    above: Option<u32>,
}

#[derive(Serialize)]
struct FunctionCall<'a> {
    #[serde(flatten)]
    function: Typed<'a>,
    result: u32,
    arguments: Vec<Passed>,
}

#[derive(Serialize)]
struct Passed {
    variable: Option<u32>,
    constant: Option<Value>,
}

#[derive(Serialize)]
pub struct Event<'a> {
    name: &'a str,
    keep: f64,
    fields: Vec<Field<'a>>,
}

#[derive(Serialize)]
struct Field<'a> {
    #[serde(flatten)]
    typed: Typed<'a>,
    initial: Value,
}

#[derive(Serialize)]
pub struct Variable<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: Type,
    initial: Value,
    home: &'static str,
    sensor: Option<&'a str>,
    values: Option<&'a [String]>,
    /// Whether a file declares it, and not only the game's shared blackboard.
    declared: bool,
}

/// Its value is another variable's, a constant, or else the number that comes with the request.
#[derive(Serialize)]
pub struct Stored<'a> {
    pub variable: Option<u32>,
    parameter: Option<&'a str>,
    #[serde(rename = "type")]
    ty: Type,
    pub from: Option<u32>,
    constant: Option<&'a str>,
    checked: Option<Checked<'a>>,
}

/// The target of a store whose value the machine has not checked.
#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    target: Typed<'a>,
    noun: &'static str,
}

#[derive(Serialize)]
pub struct Action<'a> {
    behavior: &'a str,
    /// The parameters that are not evaluated.
    constants: Option<BTreeMap<&'a str, Value>>,
    /// The names of all that the node gives.
    given: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
pub struct Script<'a> {
    paths: &'a [String],
    entry: Option<&'a str>,
    main: bool,
    span: [u32; 3],
    under: Option<Vec<u32>>,
}

#[derive(Serialize)]
pub struct Node {
    kind: &'static str,
    text: String,
    depth: usize,
    file: String,
    line: usize,
}

fn converted(value: &Value, ty: Type) -> Value {
    match (value, ty) {
        (Value::Int(whole), Type::Float) => Value::Float(*whole as f64),
        _ => value.clone(),
    }
}

fn listed(values: &Values) -> Option<&[String]> {
    (!values.is_any()).then_some(values)
}

fn typed<'a>(name: &'a str, ty: Type, values: &'a Values) -> Typed<'a> {
    Typed { name, ty, values: listed(values) }
}

pub fn event(event: &tree::Event) -> Event<'_> {
    let fields = event
        .fields
        .iter()
        .map(|it| Field { typed: typed(&it.name, it.ty, &it.values), initial: converted(&it.initial, it.ty) });
    Event { name: &event.name, keep: event.keep, fields: fields.collect() }
}

pub fn variable(variable: &tree::Variable) -> Variable<'_> {
    Variable {
        name: &variable.name,
        ty: variable.ty,
        initial: converted(&variable.initial, variable.ty),
        home: match variable.home {
            Home::Own => "own",
            Home::Shared => "shared",
            Home::Constant => "constant",
            Home::Private(_) => "private",
            Home::Temporary => "temporary",
        },
        sensor: variable.sensor.as_ref().map(|sensor| &*sensor.name),
        values: listed(&variable.values),
        declared: variable.span.is_some(),
    }
}

pub fn script(script: &tree::Script) -> Script<'_> {
    let Span { file, start, end } = script.span;
    let under = Some(script.only_under.iter().map(|node| node + 1).collect()).filter(|all: &Vec<_>| !all.is_empty());
    Script { paths: &script.paths, entry: script.entry.as_deref(), main: script.main, span: [file, start, end], under }
}

/// The name and the noun of a store's target, if Lua has to check the value. The machine checks no string against
/// `values`, and no int that is on its way to one of the game's functions.
pub fn checked_as<'a>(tree: &'a Tree, store: &'a Store) -> Option<(&'a Arc<str>, &'static str)> {
    let (name, home) = match &store.target {
        Target::Variable(variable) => (&tree.variable(*variable).name, Some(tree.variable(*variable).home)),
        Target::Parameter(name) => (name, None),
    };
    match home {
        Some(Home::Temporary) if store.ty == Type::Int => Some((name, "argument of")),
        // A string that the file spells has been checked on load.
        _ if store.values.is_any() || matches!(store.source, Source::Text(_)) => None,
        None | Some(Home::Temporary) => Some((name, "parameter")),
        Some(_) => Some((name, "variable")),
    }
}

pub fn stored<'a>(tree: &'a Tree, store: &'a Store) -> Stored<'a> {
    let (variable, parameter) = match &store.target {
        Target::Variable(variable) => (Some(variable + 1), None),
        Target::Parameter(name) => (None, Some(&**name)),
    };
    let from = if let Source::Variable(variable) = store.source { Some(variable + 1) } else { None };
    let constant = if let Source::Text(text) = &store.source { Some(&**text) } else { None };
    let checked =
        checked_as(tree, store).map(|(name, noun)| Checked { target: typed(name, store.ty, &store.values), noun });
    Stored { variable, parameter, ty: store.ty.as_read(), from, constant, checked }
}

/// The parameters or fields that are not evaluated.
fn constants(node: &tree::Node) -> Option<BTreeMap<&str, Value>> {
    let constants = node.parameters().iter().filter_map(|parameter| match &parameter.value.expr {
        Expr::Literal(value) => Some((&*parameter.name, converted(value, parameter.ty))),
        _ => None,
    });
    Some(constants.collect::<BTreeMap<_, _>>()).filter(|all| !all.is_empty())
}

pub fn action(node: &tree::Node) -> Option<Action<'_>> {
    let Detail::Action { behavior, parameters } = &node.detail else { return None };
    let given = Some(parameters.iter().map(|parameter| &*parameter.name).collect()).filter(|_| !parameters.is_empty());
    Some(Action { behavior, constants: constants(node), given })
}

fn linked<'a>(node: &'a tree::Node, link: &Link) -> Linked<'a> {
    let tree::Parameter { name, ty, values, passing, .. } = &node.parameters()[link.parameter];
    Linked { parameter: typed(name, *ty, values), variable: link.variable + 1, is_output: *passing != Passing::Live }
}

fn caller<'a>(tree: &'a Tree, node: &'a tree::Node) -> Option<Caller<'a>> {
    let name = |event| Some(&*tree.event(event).name);
    Some(match node.detail {
        Detail::On { event, ref fields } => {
            let fields =
                tree.event(event).fields.iter().zip(fields).map(|(field, variable)| (&*field.name, variable + 1));
            Caller { event: name(event), fields: Some(fields.collect()), ..Caller::default() }
        }
        Detail::Send { event, .. } => Caller {
            event: name(event),
            constants: constants(node),
            to_squad: Some(node.sends_to_squad()),
            ..Caller::default()
        },
        Detail::ForEach { list, item } => Caller { list: Some(list + 1), item: Some(item + 1), ..Caller::default() },
        _ => return None,
    })
}

fn candidates(tree: &Tree) -> BTreeMap<u32, Candidate<'_>> {
    let mut found = BTreeMap::new();
    for (id, node) in (0..).zip(&tree.nodes) {
        let Detail::Choice { variable, candidates } = &node.detail else { continue };
        let mut upwards = std::iter::successors(Some(id), |&node: &NodeId| tree.node(node).parent).map(|node| node + 1);
        let above = upwards.find(|node| found.contains_key(node));
        for (child, name) in node.children.iter().zip(candidates) {
            found.insert(child + 1, Candidate { variable: variable + 1, name, above });
        }
    }
    found
}

fn function_call<'a>(tree: &'a Tree, call: &GameCall) -> FunctionCall<'a> {
    let function = tree.function(call.function);
    let passed = |(argument, &ty): (&Argument, &Type)| match argument {
        Argument::Literal(value) => Passed { variable: None, constant: Some(converted(value, ty)) },
        Argument::Variable(variable) => Passed { variable: Some(variable + 1), constant: None },
    };
    let arguments = call.arguments.iter().zip(&function.takes).map(passed).collect();
    FunctionCall {
        function: Typed { name: &function.name, ty: function.ty, values: None },
        result: call.result + 1,
        arguments,
    }
}

/// The variables that a tick may write, from 0.
fn written(plan: &Plan) -> impl Iterator<Item = u32> {
    let stored = plan.stores.iter().filter_map(|it| if let Target::Variable(id) = it.target { Some(id) } else { None });
    let items = plan.tree.nodes.iter().map(|node| &node.detail);
    let items = items.filter_map(|detail| if let Detail::ForEach { item, .. } = detail { Some(*item) } else { None });
    stored.chain(items).chain(plan.links.values().flatten().map(|link| link.variable))
}

pub fn program(plan: &Plan) -> Program<'_> {
    let tree = &plan.tree;
    let links = |(&node, links): (&NodeId, &Vec<Link>)| {
        (node + 1, links.iter().map(|link| linked(tree.node(node), link)).collect())
    };
    Program {
        name: &tree.name,
        race: tree.race.as_deref(),
        inputs: plan.inputs.iter().map(|input| input.variable + 1).collect(),
        written: written(plan).map(|variable| variable + 1).collect(),
        preloaded: plan.preloaded,
        scripts: tree.scripts.iter().map(script).collect(),
        links: plan.links.iter().map(links).collect(),
        callers: (1..).zip(&tree.nodes).filter_map(|(id, node)| Some((id, caller(tree, node)?))).collect(),
        candidates: candidates(tree),
        function_calls: plan.calls.iter().map(|call| function_call(tree, call)).collect(),
        waiting: plan.waiting.iter().map(|(&event, count)| (&*tree.event(event).name, count + 1)).collect(),
        uses_squad: !plan.squad_blocks.is_empty(),
    }
}

pub fn nodes(plan: &Plan) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    for (id, node) in (0..).zip(&plan.tree.nodes) {
        let depth = node.parent.map_or(0, |parent| nodes[parent as usize].depth + 1);
        let text = node.label.as_ref().map_or_else(|| plan.tree.text(id), |label| label.to_string());
        let source = plan.tree.sources.get(node.span.file);
        let (file, line) = (source.path.clone(), source.line_at(node.span.start).0);
        nodes.push(Node { kind: node.kind.name(), text, depth, file, line });
    }
    nodes
}

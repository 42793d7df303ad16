//! What Lua has to know of a plan to serve its requests. `lua/behavior_tree/load/program.lua` reads it.
//! Everything counts from 1 here.

use super::parts::{Typed, constants, converted, typed};
use crate::plan::{Argument, GameCall, Link, Plan, Target};
use crate::source::Span;
use crate::tree::{self, Detail, NodeId, Passing, Tree};
use crate::value::{Type, Value};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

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
pub struct Caller<'a> {
    event: Option<&'a str>,
    fields: Option<BTreeMap<&'a str, u32>>,
    constants: Option<BTreeMap<&'a str, Value>>,
    to_squad: Option<bool>,
    list: Option<u32>,
    item: Option<u32>,
}

#[derive(Serialize)]
pub struct Candidate<'a> {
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

pub fn script(script: &tree::Script) -> Script<'_> {
    let Span { file, start, end } = script.span;
    let under = Some(script.only_under.iter().map(|node| node + 1).collect()).filter(|all: &Vec<_>| !all.is_empty());
    Script { paths: &script.paths, entry: script.entry.as_deref(), main: script.main, span: [file, start, end], under }
}

/// A script's text. Without a byte order mark, or with UTF-8's, its bytes stay as they are, as Lua would have them.
pub fn script_text(bytes: &[u8]) -> Vec<u8> {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding == encoding_rs::UTF_8 => bytes[length..].into(),
        Some((encoding, _)) => encoding.decode(bytes).0.as_bytes().into(),
        None => bytes.into(),
    }
}

fn linked<'a>(node: &'a tree::Node, link: &Link) -> Linked<'a> {
    let tree::Parameter { name, ty, values, passing, .. } = &node.parameters()[link.parameter];
    Linked { parameter: typed(name, *ty, values), variable: link.variable + 1, is_output: *passing != Passing::Live }
}

/// What a node that works on events or lists names.
pub fn caller<'a>(tree: &'a Tree, node: &'a tree::Node) -> Option<Caller<'a>> {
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

/// The candidates of its chosen subtrees, by node.
pub fn candidates(tree: &Tree) -> BTreeMap<u32, Candidate<'_>> {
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
    FunctionCall { function: Typed::plain(&function.name, function.ty), result: call.result + 1, arguments }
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

pub fn nodes(tree: &Tree) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    for (id, node) in (0..).zip(&tree.nodes) {
        let depth = node.parent.map_or(0, |parent| nodes[parent as usize].depth + 1);
        let text = node.label.as_ref().map_or_else(|| tree.text(id), |label| label.to_string());
        let source = tree.sources.get(node.span.file);
        let (file, line) = (source.path.clone(), source.line_at(node.span.start).0);
        nodes.push(Node { kind: node.kind.name(), text, depth, file, line });
    }
    nodes
}

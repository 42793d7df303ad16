//! What Lua has to know of a plan to serve its requests. `lua/behavior_tree/load/program.lua` reads it.
//! Everything counts from 1 here.

use crate::expression::Expr;
use crate::plan::{Plan, Store, Target};
use crate::source::Span;
use crate::tree::{self, Detail, Home};
use crate::value::{Type, Value};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Program<'a> {
    name: &'a str,
    race: Option<&'a str>,
    /// The variable of each.
    inputs: Vec<u32>,
    preloaded: u8,
    scripts: Vec<Script<'a>>,
}

#[derive(Serialize)]
pub struct Variable<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: Type,
    initial: Value,
    home: &'static str,
    sensor: Option<&'a str>,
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
}

#[derive(Serialize)]
pub struct Action<'a> {
    behavior: &'a str,
    /// The parameters that are not evaluated.
    constants: Option<BTreeMap<&'a str, Value>>,
}

#[derive(Serialize)]
pub struct Script<'a> {
    paths: &'a [String],
    entry: Option<&'a str>,
    main: bool,
    span: [u32; 3],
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
        },
        sensor: variable.sensor.as_ref().map(|sensor| &*sensor.name),
        declared: variable.span.is_some(),
    }
}

pub fn script(script: &tree::Script) -> Script<'_> {
    let Span { file, start, end } = script.span;
    Script { paths: &script.paths, entry: script.entry.as_deref(), main: script.main, span: [file, start, end] }
}

pub fn stored(store: &Store) -> Stored<'_> {
    let (variable, parameter) = match &store.target {
        Target::Variable(variable) => (Some(variable + 1), None),
        Target::Parameter(name) => (None, Some(&**name)),
    };
    let (from, constant) = match &store.value.expr {
        Expr::Variable(variable) if matches!(store.ty, Type::String | Type::Object) => (Some(variable + 1), None),
        Expr::Literal(Value::String(text)) => (None, Some(text.as_str())),
        _ => (None, None),
    };
    Stored { variable, parameter, ty: store.ty.as_read(), from, constant }
}

pub fn action(node: &tree::Node) -> Option<Action<'_>> {
    let Detail::Action { behavior, parameters } = &node.detail else { return None };
    let constants = parameters.iter().filter_map(|parameter| match &parameter.value.expr {
        Expr::Literal(value) => Some((&*parameter.name, converted(value, parameter.ty))),
        _ => None,
    });
    Some(Action { behavior, constants: Some(constants.collect::<BTreeMap<_, _>>()).filter(|all| !all.is_empty()) })
}

pub fn program(plan: &Plan) -> Program<'_> {
    let tree = &plan.tree;
    Program {
        name: &tree.name,
        race: tree.race.as_deref(),
        inputs: plan.inputs.iter().map(|input| input.variable + 1).collect(),
        preloaded: plan.preloaded,
        scripts: tree.scripts.iter().map(script).collect(),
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

//! One tree, as a function that makes its description for `lua/behavior_tree/load/program.lua`.

use super::expression::Compiler;
use super::scripts::Scripts;
use super::{lua, nodes};
use behavior_tree::describe::{self, parts};
use behavior_tree::expression::{Expr, VariableId};
use behavior_tree::persist::Shape;
use behavior_tree::source::Span;
use behavior_tree::tree::{Detail, Home, Node, Passing, Tree, Variable, kinds};
use behavior_tree::value::Type;
use std::collections::{BTreeMap, BTreeSet};

/// What compiled code takes from `helpers` in `lua/exported/stand_ins/loader.lua`.
pub const HELPERS: [&str; 22] = [
    "merge",
    "read",
    "sense",
    "call",
    "whole",
    "LOCALS",
    "random",
    "between",
    "wholeBetween",
    "remainder",
    "abs",
    "floor",
    "min",
    "max",
    "clamp",
    "sqrt",
    "pow",
    "exp",
    "ceil",
    "round",
    "lerp",
    "smoothstep",
];

pub fn variable(variable: &Variable) -> String {
    let node = if let Home::Private(node) = variable.home { Some(("node", (node + 1).to_string())) } else { None };
    lua::with(&parts::variable(variable), node)
}

/// Where something is declared that the game has to supply.
fn place(tree: &Tree, span: Span) -> (&'static str, String) {
    ("place", lua::string(&tree.sources.file_and_line(span)))
}

fn numbers(variables: &BTreeSet<VariableId>) -> String {
    lua::list(variables.iter().map(|variable| (variable + 1).to_string()))
}

/// The variables that a node reads, apart from outputs, which are only copied.
fn read_by(node: &Node) -> impl Iterator<Item = VariableId> {
    let outputs = node.parameters().iter().filter(|it| matches!(it.passing, Passing::Output(_)));
    let outputs = Vec::from_iter(outputs.map(|it| it.value.span));
    node.formulas().filter(move |it| !outputs.contains(&it.span)).flat_map(|it| it.expr.variables())
}

fn written_by(node: &Node) -> Vec<VariableId> {
    match node.detail {
        Detail::Set { variable } | Detail::ForEach { item: variable, .. } => vec![variable],
        _ => Vec::new(),
    }
}

pub fn source<'a>(tree: &'a Tree, scripts: &mut Scripts) -> Result<String, String> {
    let read = BTreeSet::from_iter(tree.nodes.iter().flat_map(read_by));
    let mut compiler =
        Compiler::new(tree, read.iter().copied().filter(|&id| tree.variable(id).sensor.is_some()).collect());
    let (mut variables, mut waiting) = (Vec::from_iter(tree.variables.iter().map(variable)), BTreeMap::new());
    for node in &tree.nodes {
        if let Detail::On { event, .. } = node.detail {
            waiting.entry(event).or_insert_with(|| {
                variables.push(variable(&Variable::plain(tree.event(event).name.clone(), Type::Int, Home::Temporary)));
                variables.len() as VariableId - 1
            });
        }
    }
    let compiled = compiled(&mut compiler, &waiting);
    let calls = compiler.called.iter().map(|&id| tree.function(id));
    let calls = calls.map(|it| {
        lua::with(&parts::Typed::plain(&it.name, it.ty), [("arguments", "{}".to_owned()), place(tree, it.span)])
    });
    let sensor_place = |it: &'a Variable| Some((&*it.sensor.as_ref()?.name, place(tree, it.span?).1));
    let description = lua::record([
        ("name", lua::string(&tree.name)),
        ("race", lua::data(&tree.race)),
        ("variables", lua::list(variables)),
        ("inputs", numbers(&read)),
        ("written", numbers(&tree.nodes.iter().flat_map(written_by).collect())),
        ("scripts", scripts.describe(&tree.scripts, &tree.sources)?),
        ("candidates", lua::numbered(describe::candidates(tree).iter().map(|(&node, it)| (node, lua::data(it))))),
        ("sensorPlaces", lua::record(tree.variables.iter().filter_map(sensor_place))),
        ("functionCalls", lua::list(calls)),
        ("waiting", lua::record(waiting.iter().map(|(&event, id)| (&*tree.event(event).name, (id + 1).to_string())))),
        ("usesSquad", tree.nodes.iter().filter_map(Node::shared_name).any(|(_, is_squads)| is_squads).to_string()),
        ("actions", "{}".into()),
        ("links", "{}".into()),
        ("callers", "{}".into()),
        ("compiled", compiled),
    ]);
    let functions = lua::list(compiler.functions);
    Ok(format!("function()\nlocal K, F = {{}}, nil\nF = {functions}\nreturn {description}\nend"))
}

fn compiled(compiler: &mut Compiler, waiting: &BTreeMap<u32, VariableId>) -> String {
    let tree = compiler.tree;
    let sensors = compiler.sensed.iter().filter_map(|&id| {
        let (variable, sensor) = (tree.variable(id), tree.variable(id).sensor.as_ref()?);
        let timing = [("interval", lua::number(sensor.interval)), ("stagger", sensor.stagger.to_string())];
        Some(lua::record(
            [("variable", (id + 1).to_string()), ("name", lua::string(&variable.name))].into_iter().chain(timing),
        ))
    });
    let sensors = lua::list(sensors);
    let timers = tree.nodes.iter().filter_map(Node::shared_name).filter(|(_, is_squads)| !is_squads);
    let cools_with_squad =
        |node: &Node| *node.kind == kinds::cooldown::KIND && node.shared_name().is_some_and(|it| it.1);
    let reads_dt = |node: &Node| node.formulas().flat_map(|it| it.expr.parts()).any(|part| *part == Expr::Dt);
    lua::record([
        ("constants", "K".into()),
        ("shape", lua::string(&Shape::of(tree).text)),
        ("sensors", sensors),
        ("timers", lua::list(BTreeSet::from_iter(timers.map(|(name, _)| name)).iter().map(|name| lua::string(name)))),
        ("movesSquadClock", tree.nodes.iter().any(|node| cools_with_squad(node) || reads_dt(node)).to_string()),
        ("nodes", nodes::nodes(compiler, waiting)),
    ])
}

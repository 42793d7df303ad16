//! Each node as `lua/exported/load/tree.lua` takes it. Nodes and variables count from 1 there.

use super::expression::Compiler;
use super::{guards, lua};
use behavior_tree::describe::{self, parts};
use behavior_tree::expression::{Expr, VariableId, guess_value, read_value};
use behavior_tree::tree::kind::{Absent, Attribute, Holds, Timing};
use behavior_tree::tree::{Detail, EventId, Formula, Home, Node, NodeId, Parameter, Tree, kinds};
use behavior_tree::value::{Type, Value, Values};
use std::collections::BTreeMap;

type Entries = Vec<(&'static str, String)>;

/// What each kind's rule is given, by the rule's name.
pub fn kinds() -> String {
    let attribute = |attribute: &Attribute| {
        let timing = match attribute.timing {
            Timing::Never => return None,
            Timing::OnRequest => "request",
            Timing::OnEntry => "entry",
            Timing::EveryTick => "tick",
        };
        let name = lua::string(attribute.name);
        Some(lua::record([("name", name), ("holds", lua::data(&attribute.holds)), ("timing", lua::string(timing))]))
    };
    let named = kinds::ALL.iter().map(|&kind| (kind.name(), kind)).chain([("ChosenSubTree", &kinds::CHOSEN_SUBTREE)]);
    lua::record(named.map(|(name, kind)| {
        let of_children = kind.child_attribute.as_ref().and_then(attribute).map(|it| ("ofChildren", it));
        let own = ("attributes", lua::list(kind.attributes.iter().filter_map(attribute)));
        (name, lua::record([own].into_iter().chain(of_children)))
    }))
}

/// `waiting` has, for each event that an On takes, the variable that says how many wait.
pub fn nodes(compiler: &mut Compiler, waiting: &BTreeMap<EventId, VariableId>) -> String {
    let tree = compiler.tree;
    let describe = |(id, shown): (NodeId, _)| {
        let node = tree.node(id);
        let mut entries = detail(compiler, id);
        if !node.is_guard() || node.parent.is_some_and(|parent| tree.node(parent).kind.child_attribute.is_some()) {
            entries.push(("values", values(compiler, id, waiting)));
        }
        if node.is_guard() && node.parent.is_some_and(|parent| tree.node(parent).is_guard()) {
            entries.push(("isInGroup", "true".into()));
            entries.extend(node.attributes.iter().flatten().map(|test| ("test", compiler.function(id, &test.expr))));
        } else if node.is_guard() {
            entries.push(("choose", guards::choose(compiler, id)));
        }
        // A group's top comes before the Conditions in it, so theirs are known by now too.
        let floats = compiler.floats.get(&id).map(|all| lua::list(all.iter().map(|id| (id + 1).to_string())));
        lua::with(&shown, entries.into_iter().chain(floats.map(|list| ("floats", list))))
    };
    lua::list(Vec::from_iter((0..).zip(describe::nodes(tree)).map(describe)))
}

fn values(compiler: &mut Compiler, id: NodeId, waiting: &BTreeMap<EventId, VariableId>) -> String {
    let node = compiler.tree.node(id);
    let own = node.kind.attributes.iter().zip(&node.attributes).filter(|_| !node.is_guard());
    let asked = node.parent.and_then(|parent| compiler.tree.node(parent).kind.child_attribute.as_ref());
    let value = |(attribute, formula): (&Attribute, &Option<Formula>)| {
        let value = match (attribute.holds, &node.detail, formula.as_ref().map(|it| &it.expr), attribute.absent) {
            (Holds::Event, Detail::On { event, .. }, ..) => {
                format!("function(agent) return agent[LOCALS][{}] + 0.0 end", waiting[event] + 1)
            }
            (Holds::Value | Holds::List | Holds::Name, ..) | (.., None, Absent::Refused) => return None,
            (.., Some(Expr::Literal(Value::Bool(flag))), _) => lua::number(f64::from(*flag)),
            (.., Some(expr @ Expr::Literal(_)), _) => compiler.code(id, expr),
            (.., Some(expr), _) => compiler.function(id, expr),
            (.., None, Absent::Means { value, .. }) => lua::number(value),
        };
        Some((attribute.name, value))
    };
    lua::record(Vec::from_iter(own.chain(asked.map(|attribute| (attribute, &node.rank))).filter_map(value)))
}

fn detail(compiler: &mut Compiler, id: NodeId) -> Entries {
    let (tree, node) = (compiler.tree, compiler.tree.node(id));
    let mut entries = Entries::from_iter(describe::caller(tree, node).map(|caller| ("caller", lua::data(&caller))));
    let first = || node.attributes.iter().flatten().take(1);
    let mut store = |all: Vec<(VariableId, &Formula)>| {
        let given = all.into_iter().map(|(variable, value)| {
            let target = tree.variable(variable);
            given(
                compiler,
                id,
                value,
                (&target.name, target.ty, &target.values),
                ("variable", (variable + 1).to_string()),
            )
        });
        ("given", lua::list(Vec::from_iter(given)))
    };
    match &node.detail {
        Detail::None => {}
        Detail::Set { variable } | Detail::ForEach { list: variable, .. } => {
            entries.push(store(first().map(|value| (*variable, value)).collect()));
        }
        Detail::SubTree { bindings, .. } if bindings.is_empty() => {}
        Detail::SubTree { bindings, .. } => {
            entries.push(store(bindings.iter().map(|it| (it.variable, &it.value)).collect()))
        }
        Detail::Send { parameters, .. } => {
            let evaluated = parameters.iter().filter(|field| !matches!(field.value.expr, Expr::Literal(_)));
            let noun = || ("noun", lua::string("parameter"));
            let fields = evaluated.map(|it| given(compiler, id, &it.value, (&it.name, it.ty, &it.values), noun()));
            entries.push(("given", lua::list(Vec::from_iter(fields))));
        }
        Detail::Action { behavior, parameters } => {
            entries.push(("behavior", lua::string(behavior)));
            let written = Vec::from_iter(parameters.iter().map(|it| parameter(compiler, id, it)));
            entries.extend((!written.is_empty()).then(|| ("parameters", lua::list(written))));
        }
        Detail::On { .. } => entries.push(("hasBest", has(node, "best").to_string())),
        Detail::Named { name } => entries.push(("name", lua::string(name))),
        Detail::Choice { candidates, .. } => {
            entries.extend([
                ("isChosen", "true".into()),
                ("candidates", lua::list(candidates.iter().map(|it| lua::string(it)))),
            ]);
        }
    }
    entries
}

fn has(node: &Node, name: &str) -> bool {
    node.kind.attributes.iter().zip(&node.attributes).any(|(attribute, it)| attribute.name == name && it.is_some())
}

fn given(
    compiler: &mut Compiler,
    id: NodeId,
    value: &Formula,
    (name, ty, values): (&str, Type, &Values),
    more: (&'static str, String),
) -> String {
    let target = lua::data(&parts::typed(name, ty.as_read(), values));
    let ty = lua::data(&compiler.tree.type_of(&value.expr));
    lua::record([("evaluate", compiler.function(id, &value.expr)), ("type", ty), ("target", target), more])
}

/// What the action declares is known only when the game loads the tree, so this serves for any declaration.
fn parameter(compiler: &mut Compiler, id: NodeId, Parameter { name, value, .. }: &Parameter) -> String {
    let tree = compiler.tree;
    let mut entries = vec![("name", lua::string(name)), ("text", lua::string(&value.text))];
    if let Expr::Literal(literal) = &value.expr {
        let read_as = |ty: Type| Some((ty.name(), lua::value(&literal_as(tree, value, literal, ty)?)));
        entries.push(("as", lua::record(Type::ALL.into_iter().filter(|&ty| ty != Type::Trigger).filter_map(read_as))));
        return lua::record(entries);
    }
    entries.extend([("evaluate", compiler.function(id, &value.expr)), ("type", lua::data(&tree.type_of(&value.expr)))]);
    if let Expr::Variable(variable) = value.expr
        && tree.variable(variable).home != Home::Constant
    {
        entries.push(("variable", (variable + 1).to_string()));
    }
    if value.expr.parts().any(|part| matches!(part, Expr::Random(_) | Expr::RandomInt(_))) {
        entries.push(("isRandom", "true".into()));
    }
    lua::record(entries)
}

/// What a parameter that needs no evaluating gives an action that declares this type for it.
fn literal_as(tree: &Tree, formula: &Formula, literal: &Value, ty: Type) -> Option<Value> {
    let written = tree.sources.get(formula.span.file).text[formula.span.range()].trim_ascii();
    if written.starts_with('{') && written.ends_with('}') {
        return ty.accepts(literal.ty()).then(|| parts::converted(literal, ty));
    }
    let text = if let Value::String(text) = literal { text } else { &*formula.text };
    if ty == Type::Object { Some(guess_value(text)) } else { read_value(text, ty).ok() }
}

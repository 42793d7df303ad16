//! What Lua has to know of the parts that a load's programs have in common: variables, stores, actions and events.
//! Everything counts from 1 here.

use crate::expression::Expr;
use crate::plan::{Source, Store, Target};
use crate::tree::{self, Detail, Home, Tree};
use crate::value::{Type, Value, Values};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Something that has a type: a parameter, a field, or the target of a store.
#[derive(Serialize)]
pub struct Typed<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: Type,
    values: Option<&'a [String]>,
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

pub fn converted(value: &Value, ty: Type) -> Value {
    match (value, ty) {
        (Value::Int(whole), Type::Float) => Value::Float(*whole as f64),
        _ => value.clone(),
    }
}

fn listed(values: &Values) -> Option<&[String]> {
    (!values.is_any()).then_some(values)
}

pub fn typed<'a>(name: &'a str, ty: Type, values: &'a Values) -> Typed<'a> {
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
pub fn constants(node: &tree::Node) -> Option<BTreeMap<&str, Value>> {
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

impl<'a> Typed<'a> {
    pub fn plain(name: &'a str, ty: Type) -> Self {
        Self { name, ty, values: None }
    }
}

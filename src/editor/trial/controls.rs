//! What the designer can set in a trial, for the page to offer.

use crate::trial::inputs::outputs;
use crate::trial::squad::slot_names;
use crate::trial::values::spell;
use crate::trial::variables::settable;
use behavior_tree::expression::VariableId;
use behavior_tree::plan::Plan;
use behavior_tree::tree::{self, Detail, Home, NodeId};
use behavior_tree::value::Type;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialControls"))]
#[serde(rename_all = "camelCase")]
pub struct Controls {
    variables: Vec<Variable>,
    actions: BTreeSet<String>,
    /// By action.
    outputs: BTreeMap<String, Vec<Input>>,
    /// Those that an On takes.
    events: Vec<Event>,
    /// Those that the tree calls, each with its result's type.
    functions: Vec<Input>,
    slots: Vec<String>,
    has_lists: bool,
}

/// Something that takes a value.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialInput"))]
struct Input {
    name: String,
    #[serde(rename = "type")]
    ty: Type,
    /// The strings that it allows. Empty if it allows any.
    values: Vec<String>,
    description: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialVariable"))]
struct Variable {
    #[serde(flatten)]
    input: Input,
    id: VariableId,
    shared: bool,
    sensor: Option<String>,
    interval: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialEvent"))]
struct Event {
    name: String,
    description: Option<String>,
    /// Each with its default.
    fields: Vec<(Input, String)>,
}

fn input(name: &str, ty: Type, values: &[String], description: Option<&str>) -> Input {
    Input { name: name.into(), ty, values: values.to_vec(), description: description.map(Into::into) }
}

fn variable((id, variable): (VariableId, &tree::Variable)) -> Variable {
    Variable {
        input: input(&variable.name, variable.ty, &variable.values, variable.description.as_deref()),
        id,
        shared: variable.home == Home::Shared,
        sensor: variable.sensor.as_ref().map(|sensor| sensor.name.to_string()),
        interval: variable.sensor.as_ref().map_or(0.0, |sensor| sensor.interval),
    }
}

fn event(event: &tree::Event) -> Event {
    let field = |it: &tree::Field| (input(&it.name, it.ty, &it.values, it.description.as_deref()), spell(&it.initial));
    let (name, description) = (event.name.to_string(), event.description.as_deref().map(Into::into));
    Event { name, description, fields: event.fields.iter().map(field).collect() }
}

pub fn controls(plan: &Plan) -> Controls {
    let tree = &plan.tree;
    let called =
        BTreeSet::from_iter(plan.calls.iter().map(|call| call.function)).into_iter().map(|id| tree.function(id));
    let outputs = outputs(tree).into_iter().map(|(action, outputs)| {
        (action.to_owned(), outputs.into_values().map(|it| input(&it.name, it.ty, &it.values, None)).collect())
    });
    Controls {
        variables: settable(tree).map(variable).collect(),
        actions: (0..tree.nodes.len() as NodeId).filter_map(|node| Some(plan.behavior(node)?.to_string())).collect(),
        outputs: outputs.collect(),
        events: plan.waiting.keys().map(|&id| event(tree.event(id))).collect(),
        functions: called.map(|it| input(&it.name, it.ty, &[], it.description.as_deref())).collect(),
        slots: slot_names(tree).into_iter().map(|name| name.to_string()).collect(),
        has_lists: tree.nodes.iter().any(|node| matches!(node.detail, Detail::ForEach { .. })),
    }
}

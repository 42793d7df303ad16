//! A trial as the page gets it.

use super::simulator::{Entry, Run, Trial};
use super::variables::{settable, spell};
use behavior_tree::debug::format::{CompiledNode, compiled_nodes};
use behavior_tree::explain::ReportView;
use behavior_tree::expression::VariableId;
use behavior_tree::tree::{Home, NodeId, Status};
use behavior_tree::value::{Type, Value};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// The tree, and what can be set in it.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialStart"))]
pub struct Start {
    trial: u64,
    nodes: Vec<CompiledNode>,
    variables: Vec<Variable>,
    actions: BTreeSet<String>,
    #[cfg_attr(feature = "page-types", ts(skip))]
    values: Vec<Value>,
    /// After the steps that it was started with.
    frame: Frame,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialVariable"))]
struct Variable {
    id: VariableId,
    name: String,
    #[serde(rename = "type")]
    ty: Type,
    shared: bool,
    sensor: Option<String>,
    interval: f64,
}

/// The trial after a tick.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialFrame"))]
pub struct Frame {
    /// The root's result, or `None` after a `fault`.
    status: Option<Status>,
    fault: Option<String>,
    report: ReportView,
    /// By variable, as a step would spell it.
    texts: Vec<String>,
    /// What the tree still has of each variable whose sensor would now give something else.
    unsensed: BTreeMap<VariableId, String>,
    /// The running actions, in file order.
    runs: Vec<Call>,
    /// The latest starts and ends of actions, oldest first.
    log: Vec<LogEntry>,
    /// The same as `texts`, `runs` and this tick's part of `log`, in the short forms that scripts read.
    #[cfg_attr(feature = "page-types", ts(skip))]
    values: Vec<Value>,
    #[cfg_attr(feature = "page-types", ts(skip))]
    running: Vec<String>,
    #[cfg_attr(feature = "page-types", ts(skip))]
    events: Vec<(String, Option<Status>)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialCall"))]
struct Call {
    name: String,
    parameters: BTreeMap<String, String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct LogEntry {
    clock: f64,
    call: Call,
    /// `None` for a start.
    status: Option<Status>,
}

pub fn start(number: u64, trial: &Trial) -> Start {
    let plan = trial.agent.plan();
    let variables = settable(&plan.tree).map(|(id, variable)| Variable {
        id,
        name: variable.name.to_string(),
        ty: variable.ty,
        shared: variable.home == Home::Shared,
        sensor: variable.sensor.as_ref().map(|sensor| sensor.name.to_string()),
        interval: variable.sensor.as_ref().map_or(0.0, |sensor| sensor.interval),
    });
    let actions = (0..plan.tree.nodes.len() as NodeId).filter_map(|node| Some(plan.behavior(node)?.to_string()));
    let frame = frame(trial);
    Start {
        trial: number,
        nodes: compiled_nodes(&plan.tree),
        variables: variables.collect(),
        actions: actions.collect(),
        values: frame.values.clone(),
        frame,
    }
}

pub fn frame(trial: &Trial) -> Frame {
    let Trial { agent, variables, outcome, log, fresh, .. } = trial;
    let tree = &agent.plan().tree;
    let current = |id: VariableId| &variables.current[id as usize];
    let text = |id| if let Value::String(text) = current(id) { Some(text.clone()) } else { None };
    let values: Vec<_> = (0..tree.variables.len() as VariableId).map(|id| variables.latest(id).clone()).collect();
    let unsensed = settable(tree).filter(|(id, it)| it.sensor.is_some() && current(*id) != variables.latest(*id));
    let entry = |Entry { clock, run, status }: &Entry| LogEntry { clock: *clock, call: call(run), status: *status };
    Frame {
        status: outcome.clone().and_then(Result::ok),
        fault: outcome.clone().and_then(Result::err),
        report: agent.report(&text).view(),
        texts: values.iter().map(spell).collect(),
        unsensed: unsensed.map(|(id, _)| (id, spell(current(id)))).collect(),
        runs: trial.running().map(|(_, run)| call(run)).collect(),
        log: log.iter().map(entry).collect(),
        values,
        running: trial.running().map(|(_, run)| run.action.to_string()).collect(),
        events: log.range(log.len() - fresh..).map(|it| (it.run.action.to_string(), it.status)).collect(),
    }
}

fn call(Run { action, parameters, .. }: &Run) -> Call {
    let parameters = parameters.iter().map(|(name, value)| (name.to_string(), spell(value))).collect();
    Call { name: action.to_string(), parameters }
}

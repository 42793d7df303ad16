//! A trial as the page gets it.

use super::controls::{Controls, controls};
use crate::trial::Trial;
use crate::trial::log::{Entry, EventStage, Happening};
use crate::trial::squad::slot_names;
use crate::trial::values::{Named, spell};
use crate::trial::variables::settable;
use behavior_tree::debug::format::{CompiledNode, compiled_nodes};
use behavior_tree::explain::ReportView;
use behavior_tree::expression::VariableId;
use behavior_tree::tree::{Home, Status};
use behavior_tree::value::Value;
use serde::Serialize;
use std::collections::BTreeMap;

/// The tree, and what can be set in it.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "TrialStart"))]
pub struct Start {
    trial: u64,
    nodes: Vec<CompiledNode>,
    #[serde(flatten)]
    controls: Controls,
    #[cfg_attr(feature = "page-types", ts(skip))]
    values: Vec<Value>,
    /// After the steps that it was started with.
    frame: Frame,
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
    /// By function, what it gives. By call, for those just made and those with a result of their own, that result.
    results: BTreeMap<String, Option<String>>,
    /// By event, how many wait for the next tick.
    waiting: BTreeMap<String, usize>,
    /// By Slot, how many others hold it.
    holders: BTreeMap<String, usize>,
    /// The latest starts and ends of actions, and what became of events, oldest first.
    log: Vec<LogEntry>,
    /// The same as `texts`, `runs` and this tick's actions in `log`, in the short forms that scripts read.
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
    /// `None` for a start, and for an event.
    status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(optional))]
    event: Option<EventStage>,
}

pub fn start(number: u64, trial: &Trial) -> Start {
    let (plan, frame) = (trial.agent.plan(), frame(trial));
    let (nodes, values) = (compiled_nodes(&plan.tree), frame.values.clone());
    Start { trial: number, nodes, controls: controls(plan), values, frame }
}

pub fn frame(trial: &Trial) -> Frame {
    let Trial { agent, variables, inbox, others, outcome, log, .. } = trial;
    let (plan, tree) = (agent.plan(), &agent.plan().tree);
    let current = |id: VariableId| &variables.current[id as usize];
    let declared = (0..).zip(&tree.variables).take_while(|(_, variable)| variable.home != Home::Temporary);
    let values: Vec<_> = declared.map(|(id, _)| variables.latest(id).clone()).collect();
    let unsensed = settable(tree).filter(|(id, it)| it.sensor.is_some() && current(*id) != variables.latest(*id));
    let actions = log.entries.range(log.last_tick..).filter_map(|entry| match entry.what {
        Happening::Action(status) => Some((entry.name.to_string(), status)),
        Happening::Event(_) => None,
    });
    Frame {
        status: outcome.clone().and_then(Result::ok),
        fault: outcome.clone().and_then(Result::err),
        report: agent.report(&|id| trial.text_of(id)).view(),
        texts: values.iter().map(spell).collect(),
        unsensed: unsensed.map(|(id, _)| (id, spell(current(id)))).collect(),
        runs: trial.running().map(|(_, run)| call(&run.action, &run.parameters)).collect(),
        results: results(trial),
        waiting: plan.waiting.keys().map(|&id| (tree.event(id).name.to_string(), inbox.count_left(tree, id))).collect(),
        holders: slot_names(tree).into_iter().map(|name| (name.to_string(), others.holders(name))).collect(),
        log: log.entries.iter().map(log_entry).collect(),
        values,
        running: trial.running().map(|(_, run)| run.action.to_string()).collect(),
        events: actions.collect(),
    }
}

fn results(Trial { agent, functions, .. }: &Trial) -> BTreeMap<String, Option<String>> {
    let usual = agent.plan().tree.functions.iter().map(|it| (it.name.to_string(), Some(spell(&functions.usual(it)))));
    let called = functions.called.iter().map(|call| (call.clone(), None));
    usual.chain(called).chain(functions.given.iter().map(|(key, result)| (key.clone(), Some(spell(result))))).collect()
}

fn log_entry(Entry { clock, name, values, what }: &Entry) -> LogEntry {
    let (status, event) = match *what {
        Happening::Action(status) => (status, None),
        Happening::Event(stage) => (None, Some(stage)),
    };
    LogEntry { clock: *clock, call: call(name, values), status, event }
}

fn call(name: &str, values: &Named) -> Call {
    Call {
        name: name.into(),
        parameters: values.iter().map(|(name, value)| (name.to_string(), spell(value))).collect(),
    }
}

//! All that a trial has: the agent, and what stands in for the game around it.

use super::activity::{Activity, Verb};
use super::functions::Functions;
use super::inbox::Inbox;
use super::log::{Entry, Happening, Log};
use super::squad::Others;
use super::values::{Named, spell};
use super::variables::Variables;
use behavior_tree::expression::{Expr, VariableId};
use behavior_tree::machine::{Agent, RunId};
use behavior_tree::tree::{Node, NodeId, Offer, Status};
use behavior_tree::value::{Value, show_rounded};
use std::collections::{BTreeMap, HashMap};
use std::mem::take;
use std::sync::Arc;

pub struct Trial {
    pub agent: Agent,
    pub variables: Variables,
    pub inbox: Inbox,
    pub functions: Functions,
    pub others: Others,
    pub log: Log,
    /// The last tick's result, or its error. `None` before the first.
    pub outcome: Option<Result<Status, String>>,
    /// What ran in the last tick.
    pub ran: Vec<Activity>,
    pub actions: Arc<BTreeMap<String, Offer>>,
    pub runs: HashMap<RunId, Run>,
    /// Those evaluated so far for the action that is about to start, or the event that is about to be sent.
    pub parameters: Named,
    /// What an On's variables held before it began to look through the events.
    pub taken_fields: Vec<Value>,
}

pub struct Run {
    pub action: Arc<str>,
    pub parameters: Named,
    pub node: NodeId,
    /// What its next Update returns in this tick.
    pub ending: Option<Status>,
}

impl Trial {
    /// In file order.
    pub fn running(&self) -> impl Iterator<Item = (RunId, &Run)> {
        self.agent.running().into_iter().map(|(id, _)| (id, &self.runs[&id]))
    }

    /// A variable's value, for the machine's explanations.
    pub fn text_of(&self, variable: VariableId) -> Option<String> {
        Some(match self.variables.current.get(variable as usize)? {
            Value::Float(number) => show_rounded(*number),
            other => spell(other),
        })
    }

    /// Those that the node spells out, and those that have just been evaluated.
    pub fn take_parameters(&mut self, node: &Node) -> Named {
        let literals = node.parameters().iter().filter_map(|parameter| match &parameter.value.expr {
            Expr::Literal(value) => Some((parameter.name.clone(), value.clone())),
            _ => None,
        });
        literals.chain(take(&mut self.parameters)).collect()
    }

    pub fn note_run(&mut self, id: RunId, status: Option<Status>) {
        let Run { action, parameters, .. } = &self.runs[&id];
        self.note(action.clone(), parameters.clone(), Happening::Action(status));
    }

    pub fn note_update(&mut self, id: RunId, status: Status, has_started: bool) {
        let Run { action, parameters, .. } = &self.runs[&id];
        let is_exit =
            |it: &Entry| it.name == *action && matches!(it.what, Happening::Action(Some(Status::Interrupted)));
        let verb = match status {
            Status::Success => Verb::Succeeds,
            Status::Failure => Verb::Fails,
            _ if has_started && self.log.entries.range(self.log.last_tick..).any(is_exit) => Verb::Restarts,
            _ => Verb::Runs,
        };
        self.ran.push(Activity::new(action, parameters, verb));
    }

    /// The nodes that the last tick reached, in file order.
    pub fn reached(&self) -> Vec<NodeId> {
        self.agent.report(&|_| None).nodes.iter().filter(|it| it.status.is_some()).map(|it| it.node).collect()
    }

    pub fn note(&mut self, name: Arc<str>, values: Named, what: Happening) {
        self.log.entries.push_back(Entry { clock: self.agent.clock(), name, values, what });
    }
}

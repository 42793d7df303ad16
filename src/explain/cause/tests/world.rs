//! A host whose every answer is given beforehand, so that a tick can be played again with one of them changed.

use crate::expression::VariableId;
use crate::machine::{Agent, Request, Values};
use crate::plan::Target;
use crate::random::Random;
use crate::tree::{Detail, Home, NodeId, Status};
use crate::value::{Type, Value};
use std::collections::BTreeMap;

/// All that a tick depends on besides its agent.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub dt: f64,
    pub values: Vec<Value>,
    /// The actions that are not listed keep running.
    pub results: BTreeMap<NodeId, Status>,
    /// Variables that have been put back, which no Set changes.
    pub pinned: Vec<VariableId>,
}

impl World {
    /// The agent after one more tick, unless that tick has a fault.
    pub fn tick(&mut self, agent: &Agent) -> Option<Agent> {
        let (plan, mut agent) = (agent.plan(), agent.clone());
        let mut request = agent.begin(self.dt, &mut Values(plan, &self.values));
        loop {
            let mut status = Status::Running;
            match request {
                Request::Done(_) => return Some(agent),
                Request::Unread { .. } | Request::Fault => return None,
                Request::Start { last, .. } | Request::Update { last, .. } => {
                    status = self.results.get(&agent.acting_node()?).copied().unwrap_or(status);
                    if last && status == Status::Running {
                        return Some(agent);
                    }
                }
                Request::Store { store, value } => {
                    let store = &plan.stores[store as usize];
                    if let Target::Variable(variable) = store.target
                        && !self.pinned.contains(&variable)
                    {
                        self.values[variable as usize] = store.value(value, &self.values);
                    }
                }
                // Every list has two items, and as many events wait as the tick began with.
                Request::Call { node, index, .. } => {
                    let count = match &plan.tree.node(node).detail {
                        Detail::On { event, .. } => self.values[plan.waiting[event] as usize].clone(),
                        _ => Value::Int(2),
                    };
                    let has_one = matches!(count, Value::Int(count) if i64::from(index) < count);
                    status = if has_one { Status::Success } else { Status::Failure };
                }
                _ => {}
            }
            request = agent.resume(status, &mut Values(plan, &self.values));
        }
    }

    pub fn texts(&self) -> impl Fn(VariableId) -> Option<String> {
        |variable| if let Value::String(text) = &self.values[variable as usize] { Some(text.clone()) } else { None }
    }

    /// Changes several things at once, so that most of what differs between two ticks is not the cause.
    pub fn vary(&mut self, agent: &Agent, random: &mut Random) {
        let tree = &agent.plan().tree;
        for (id, (value, variable)) in (0..).zip(self.values.iter_mut().zip(&tree.variables)) {
            let (is_changed, roll) = (random.word().is_multiple_of(4), random.word());
            let is_result = agent.plan().calls.iter().any(|call| call.result == id);
            if agent.plan().waiting.values().any(|&count| count == id) {
                *value = Value::Int(is_changed.into());
            } else if is_changed && (is_result || matches!(variable.home, Home::Own | Home::Shared)) {
                *value = match variable.ty {
                    Type::Bool | Type::Trigger => Value::Bool(roll % 2 == 0),
                    Type::Int => Value::Int(roll as i64 & 3),
                    Type::Float => Value::Float((roll % 7) as f64 / 2.0),
                    Type::String if !variable.values.is_any() => {
                        Value::String(variable.values[roll as usize % 2].clone())
                    }
                    Type::String => Value::String(["a", "b", "c"][roll as usize % 3].into()),
                    Type::Object => [Value::Nil, Value::Int(1)][roll as usize % 2].clone(),
                };
            }
        }
        let result = |node| Some((node, *[Status::Success, Status::Failure].get(random.word() as usize % 10)?));
        self.results = (0..tree.nodes.len() as NodeId).filter_map(result).collect();
    }
}

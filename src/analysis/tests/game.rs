//! A host for the real machine, in which anything that may write the blackboard sometimes does.

use super::generate::{Generator, values};
use crate::expression::VariableId;
use crate::machine::{Agent, Machine, Request, Values};
use crate::plan::Target;
use crate::tree::rule::Call;
use crate::tree::{Detail, Home, NodeId, Status};
use crate::value::{Type, Value};
use std::sync::Arc;

/// The items of every list, and the events that wait if any do.
const ITEMS: u32 = 2;

pub struct Game {
    machine: Arc<Machine>,
    agent: Agent,
    board: Vec<Value>,
    chance: Generator,
    /// How an action may end.
    results: &'static [Status],
}

impl Game {
    pub fn new(machine: &Arc<Machine>, seed: u32, results: &'static [Status]) -> Self {
        let board = machine.plan.tree.variables.iter().map(|variable| variable.initial.clone()).collect();
        let mut agent = Agent::new(machine.clone(), seed.into());
        agent.join(&Arc::default());
        Self { machine: machine.clone(), agent, board, chance: Generator::new(seed, false), results }
    }

    /// Gives the status of each node that the tick reached.
    pub fn tick(&mut self) -> Vec<(NodeId, Status)> {
        self.scramble(false);
        for &count in self.machine.plan.waiting.values() {
            self.board[count as usize] = Value::Int(self.chance.pick(&[0, ITEMS]).into());
        }
        let mut request = self.agent.begin(0.25, &mut Values(&self.machine.plan, &self.board));
        while let Some(status) = self.answer(request) {
            request = self.agent.resume(status, &mut Values(&self.machine.plan, &self.board));
        }
        self.agent.report(&|_| None).nodes.iter().filter_map(|node| Some((node.node, node.status?))).collect()
    }

    /// `None` once the tick is over.
    fn answer(&mut self, request: Request) -> Option<Status> {
        match request {
            Request::Done(_) => return None,
            Request::Unread { .. } | Request::Fault => panic!("{request:?}"),
            Request::Store { store, value } => {
                let store = &self.machine.plan.stores[store as usize];
                if let Target::Variable(id) = store.target {
                    self.board[id as usize] = store.value(value, &self.board);
                }
            }
            Request::Call { call, node, index } => {
                self.fill(call, node);
                return Some(if index < ITEMS { Status::Success } else { Status::Failure });
            }
            Request::Function { call } => {
                self.scramble(true);
                self.set_at_random(self.machine.plan.calls[call as usize].result);
            }
            _ => self.scramble(true),
        }
        Some(self.chance.pick(self.results))
    }

    /// Gives an event its fields, or a ForEach its item.
    fn fill(&mut self, call: Call, node: NodeId) {
        match self.machine.clone().plan.tree.node(node).detail {
            Detail::On { ref fields, .. } => fields.iter().for_each(|&field| self.set_at_random(field)),
            Detail::ForEach { item, .. } if call == Call::PutItem => self.set_at_random(item),
            _ => {}
        }
    }

    /// Triggers hold for a whole tick.
    fn scramble(&mut self, mid_tick: bool) {
        for (id, variable) in (0..).zip(&self.machine.clone().plan.tree.variables) {
            let is_writable = variable.home == Home::Own && !(mid_tick && variable.ty == Type::Trigger);
            if is_writable && self.chance.below(2) == 0 {
                self.set_at_random(id);
            }
        }
    }

    fn set_at_random(&mut self, id: VariableId) {
        self.board[id as usize] = self.chance.pick(&values(self.machine.plan.tree.variable(id)));
    }
}

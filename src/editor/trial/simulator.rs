//! Plays steps on one agent, answering the machine's requests as the Lua module would.

use super::scenario::{Ending, Scenario, Step};
use super::variables::{self, Variables};
use behavior_tree::expression::Expr;
use behavior_tree::machine::{Agent, Machine, Request, RunId, Values};
use behavior_tree::plan::Target;
use behavior_tree::tree::{Detail, NodeId, Status, Tree};
use behavior_tree::value::Value;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::mem::take;
use std::sync::Arc;

/// How many of the latest calls a trial remembers.
const MAX_LOGGED: usize = 200;

pub struct Trial {
    pub agent: Agent,
    pub variables: Variables,
    /// The last tick's result, or its error. `None` before the first.
    pub outcome: Option<Result<Status, String>>,
    /// Oldest first. It has all of the last tick, however much that is.
    pub log: VecDeque<Entry>,
    /// How many entries at the end of `log` are the last tick's.
    pub fresh: usize,
    runs: HashMap<RunId, Run>,
    /// Those evaluated so far for the action that is about to start.
    parameters: BTreeMap<Arc<str>, Value>,
}

#[derive(Clone)]
pub struct Run {
    pub action: Arc<str>,
    pub parameters: BTreeMap<Arc<str>, Value>,
    /// What its next Update returns in this tick.
    ending: Option<Status>,
}

/// An action's start, or its end.
pub struct Entry {
    pub clock: f64,
    pub run: Run,
    pub status: Option<Status>,
}

impl Trial {
    pub fn play(tree: Tree, scenario: &Scenario) -> Result<Self, String> {
        let machine = Machine::new(tree);
        let mut trial = Self {
            variables: Variables::new(&machine.plan.tree),
            agent: Agent::new(machine, scenario.seed),
            outcome: None,
            log: VecDeque::new(),
            fresh: 0,
            runs: HashMap::new(),
            parameters: BTreeMap::new(),
        };
        for (number, step) in (1..).zip(&scenario.steps) {
            trial.step(step).map_err(|message| format!("in step {number}, {message}"))?;
        }
        Ok(trial)
    }

    /// A step that is refused changes nothing.
    pub fn step(&mut self, step: &Step) -> Result<(), String> {
        if !(step.dt >= 0.0 && step.dt.is_finite()) {
            return Err("a step takes a number of seconds, 0 or more".into());
        }
        let tree = &self.agent.plan().tree;
        let writes = step.writes.iter().map(|(name, text)| variables::resolve(tree, name, text));
        let writes = writes.collect::<Result<Vec<_>, _>>()?;
        let endings = step.endings.iter().map(|ending| Ok((self.run_to_end(ending)?, ending.status)));
        let endings = endings.collect::<Result<HashMap<_, _>, String>>()?;

        writes.into_iter().for_each(|(id, value)| self.variables.write(id, value));
        self.runs.iter_mut().for_each(|(id, run)| run.ending = endings.get(id).copied());
        self.log.drain(..self.log.len().saturating_sub(MAX_LOGGED));
        self.fresh = 0;
        let outcome = self.tick(step);
        if outcome.is_err() {
            self.give_up();
        }
        self.outcome = Some(outcome);
        Ok(())
    }

    /// In file order.
    pub fn running(&self) -> impl Iterator<Item = (RunId, &Run)> {
        self.agent.running().into_iter().map(|(id, _)| (id, &self.runs[&id]))
    }

    fn run_to_end(&self, Ending { action, index, .. }: &Ending) -> Result<RunId, String> {
        let found = self.running().filter(|(_, run)| *run.action == **action).nth(*index);
        found.map(|(id, _)| id).ok_or_else(|| format!("`{action}` is not running, so it cannot be ended"))
    }

    fn tick(&mut self, step: &Step) -> Result<Status, String> {
        let machine = self.agent.machine().clone();
        let plan = &machine.plan;
        self.variables.take_triggers(&plan.tree);
        let mut request = self.agent.begin(step.dt, &mut Values(plan, &self.variables.current));
        loop {
            let mut status = Status::Running;
            match request {
                Request::Done(status) => return Ok(status),
                Request::Start { run, node, .. } => {
                    self.start(run, node);
                    status = self.update(run, step);
                }
                Request::Update { run, .. } => status = self.update(run, step),
                Request::Exit { run } => self.note(run, Some(Status::Interrupted)),
                Request::Store { store, value } => {
                    let store = &plan.stores[store as usize];
                    let value = self.variables.stored(store, value);
                    match &store.target {
                        Target::Variable(id) => self.variables.assign(&plan.tree, *id, value),
                        Target::Parameter(name) => drop(self.parameters.insert(name.clone(), value)),
                    }
                }
                Request::Sense { variable } => self.variables.sense(variable),
                Request::Function { .. } => {}
                Request::Call { .. } => status = Status::Failure,
                Request::Unread { .. } | Request::Fault => return Err(self.agent.fault(&|_| None).unwrap_or_default()),
            }
            request = self.agent.resume(status, &mut Values(plan, &self.variables.current));
        }
    }

    fn start(&mut self, run: RunId, node: NodeId) {
        let Detail::Action { behavior, parameters: written } = &self.agent.plan().tree.node(node).detail else {
            return;
        };
        let mut parameters = take(&mut self.parameters);
        for parameter in written {
            if let Expr::Literal(value) = &parameter.value.expr {
                parameters.insert(parameter.name.clone(), value.clone());
            }
        }
        self.runs.insert(run, Run { action: behavior.clone(), parameters, ending: None });
        self.note(run, None);
    }

    fn update(&mut self, id: RunId, step: &Step) -> Status {
        let run = &self.runs[&id];
        match run.ending.or_else(|| step.results.get(&*run.action).copied()) {
            Some(status @ (Status::Success | Status::Failure)) => {
                self.note(id, Some(status));
                status
            }
            _ => Status::Running,
        }
    }

    /// After an error, all that runs gets its Exit.
    fn give_up(&mut self) {
        self.parameters.clear();
        self.agent.interrupt();
        while let Some(run) = self.agent.next_exit() {
            self.note(run, Some(Status::Interrupted));
        }
    }

    fn note(&mut self, run: RunId, status: Option<Status>) {
        self.log.push_back(Entry { clock: self.agent.clock(), run: self.runs[&run].clone(), status });
        self.fresh += 1;
    }
}

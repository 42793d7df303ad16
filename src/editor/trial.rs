//! "Try it": the real machine, with the designer in place of the game's actions, sensors and scripts.

use super::json::{read, write};
use super::workspace::Id;
use behavior_tree::debug::format::{CompiledNode, compiled_nodes};
use behavior_tree::explain::Report;
use behavior_tree::expression::{Expr, VariableId, read_value};
use behavior_tree::machine::{Agent, Machine, Request, RunId, Values};
use behavior_tree::plan::Target;
use behavior_tree::tree::{Home, NodeId, Status, Tree};
use behavior_tree::value::{Type, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Each page has a trial of its own. The oldest gives way to a new one.
const MAX_TRIALS: usize = 16;

#[derive(Default)]
pub struct Trials(BTreeMap<u64, Trial>);

struct Trial {
    agent: Agent,
    /// What the designer and `Set` nodes have written. For a sensed variable, what its sensor would say.
    world: Vec<Value>,
    /// What expressions see: sensed variables lag behind `world`, and triggers last one tick.
    board: Vec<Value>,
    /// The action that each run carries out.
    runs: HashMap<RunId, Arc<str>>,
}

#[derive(Serialize)]
pub struct Start {
    trial: u64,
    nodes: Vec<CompiledNode>,
    variables: Vec<Variable>,
    actions: Vec<String>,
    values: Vec<Value>,
}

#[derive(Serialize)]
struct Variable {
    id: VariableId,
    name: String,
    #[serde(rename = "type")]
    ty: Type,
    shared: bool,
    sensor: Option<String>,
    interval: f64,
}

#[derive(Deserialize)]
pub struct Step {
    trial: u64,
    dt: f64,
    /// Values as a file would spell them. An object is `true` for something and `false` for nil.
    writes: BTreeMap<VariableId, String>,
    /// What each action's Update returns. Those left out keep running.
    results: HashMap<String, Status>,
}

#[derive(Serialize)]
pub struct Frame {
    /// The root's result, or `None` after a `fault`.
    status: Option<Status>,
    fault: Option<String>,
    report: Report,
    values: Vec<Value>,
    running: Vec<String>,
    /// Each action that started or ended in this tick, with its status if it ended.
    events: Vec<(String, Option<Status>)>,
}

#[derive(Deserialize)]
struct Template {
    id: Id,
}

/// Gives the template that has an id as it is being edited, ready to run.
type Compile<'a> = &'a dyn Fn(Id) -> Result<Tree, String>;

impl Trials {
    /// Answers a request below `try/`.
    pub fn answer(&mut self, route: &str, body: &[u8], compile: Compile) -> Result<String, String> {
        match route {
            "start" => write(&self.start(compile(read::<Template>(body)?.id)?)),
            "step" => write(&self.step(read(body)?)?),
            _ => Err("there is no such request".into()),
        }
    }

    fn start(&mut self, tree: Tree) -> Start {
        let machine = Machine::new(tree);
        let plan = &machine.plan;
        let tree = &plan.tree;
        let values: Vec<_> = tree.variables.iter().map(|variable| variable.initial.clone()).collect();
        let settable = (0..).zip(&tree.variables).filter(|(_, variable)| !matches!(variable.home, Home::Private(_)));
        let variables = settable.map(|(id, variable)| {
            let (sensor, interval) = variable.sensor.as_ref().map(|it| (it.name.to_string(), it.interval)).unzip();
            Variable {
                id,
                name: variable.name.to_string(),
                ty: variable.ty,
                shared: variable.home == Home::Shared,
                sensor,
                interval: interval.unwrap_or(0.0),
            }
        });
        let named = (0..tree.nodes.len() as NodeId).filter_map(|node| plan.behavior(node));
        let mut actions: Vec<_> = named.map(|name| name.to_string()).collect();
        actions.sort();
        actions.dedup();
        let trial = self.0.last_key_value().map_or(1, |(last, _)| last + 1);
        let start = Start {
            trial,
            nodes: compiled_nodes(tree),
            variables: variables.collect(),
            actions,
            values: values.clone(),
        };
        let agent = Agent::new(machine.clone(), trial as f64);
        self.0.insert(trial, Trial { agent, world: values.clone(), board: values, runs: HashMap::new() });
        if self.0.len() > MAX_TRIALS {
            self.0.pop_first();
        }
        start
    }

    fn step(&mut self, step: Step) -> Result<Frame, String> {
        let trial = self.0.get_mut(&step.trial).ok_or("this trial has ended; start it again")?;
        if !(step.dt >= 0.0 && step.dt.is_finite()) {
            return Err("a step takes a number of seconds, 0 or more".into());
        }
        step.writes.iter().try_for_each(|(&variable, text)| trial.write(variable, text))?;
        Ok(trial.tick(step.dt, &step.results))
    }
}

impl Trial {
    fn write(&mut self, id: VariableId, text: &str) -> Result<(), String> {
        let variable = self.agent.plan().tree.variables.get(id as usize).ok_or("there is no such variable")?;
        self.world[id as usize] = match variable.ty {
            Type::Object if text == "true" => Value::Bool(true),
            Type::Object => Value::Nil,
            ty => read_value(text, ty).map_err(|message| format!("`{}`: {message}", variable.name))?,
        };
        Ok(())
    }

    fn tick(&mut self, dt: f64, results: &HashMap<String, Status>) -> Frame {
        let machine = self.agent.machine().clone();
        let plan = &machine.plan;
        for (id, variable) in plan.tree.variables.iter().enumerate().filter(|(_, it)| it.sensor.is_none()) {
            self.board[id] = self.world[id].clone();
            if variable.ty == Type::Trigger {
                self.world[id] = Value::Bool(false);
            }
        }
        let mut events = Vec::new();
        let mut request = self.agent.begin(dt, &mut Values(plan, &self.board));
        let outcome = loop {
            let mut status = Status::Running;
            match request {
                Request::Done(status) => break Ok(status),
                Request::Start { run, node, .. } => {
                    self.runs.extend(plan.behavior(node).map(|name| (run, name.clone())));
                    events.push((self.runs[&run].to_string(), None));
                    status = self.update(run, results, &mut events);
                }
                Request::Update { run, .. } => status = self.update(run, results, &mut events),
                Request::Exit { run } => events.push((self.runs[&run].to_string(), Some(Status::Interrupted))),
                Request::Store { store, value } => self.store(store, value),
                Request::Sense { variable } => self.board[variable as usize] = self.world[variable as usize].clone(),
                Request::Unread { .. } | Request::Fault => break Err(self.agent.fault().unwrap_or_default()),
            }
            request = self.agent.resume(status, &mut Values(plan, &self.board));
        };
        if outcome.is_err() {
            self.agent.interrupt();
            let exits = std::iter::from_fn(|| self.agent.next_exit());
            events.extend(exits.map(|run| (self.runs[&run].to_string(), Some(Status::Interrupted))));
        }
        self.frame(outcome, events)
    }

    fn update(
        &self,
        run: RunId,
        results: &HashMap<String, Status>,
        events: &mut Vec<(String, Option<Status>)>,
    ) -> Status {
        let name = &*self.runs[&run];
        let ending = results.get(name).copied().filter(|status| matches!(status, Status::Success | Status::Failure));
        events.extend(ending.map(|status| (name.to_owned(), Some(status))));
        ending.unwrap_or(Status::Running)
    }

    fn store(&mut self, store: u32, number: f64) {
        let store = &self.agent.plan().stores[store as usize];
        let Target::Variable(id) = store.target else { return };
        let value = match (&store.value.expr, if store.ty == Type::Object { store.value.ty } else { store.ty }) {
            (_, Type::Bool | Type::Trigger) => Value::Bool(number != 0.0),
            (_, Type::Int) => Value::Int(number as i64),
            (_, Type::Float) => Value::Float(number),
            (Expr::Variable(source), _) => self.board[*source as usize].clone(),
            (Expr::Literal(value), _) => value.clone(),
            _ => Value::Nil,
        };
        if self.agent.plan().tree.variable(id).ty != Type::Trigger {
            self.board[id as usize] = value.clone();
        }
        self.world[id as usize] = value;
    }

    fn frame(&self, outcome: Result<Status, String>, events: Vec<(String, Option<Status>)>) -> Frame {
        let text =
            |id: VariableId| if let Value::String(text) = &self.board[id as usize] { Some(text.clone()) } else { None };
        Frame {
            status: outcome.as_ref().ok().copied(),
            fault: outcome.err(),
            report: self.agent.report(&text),
            values: self.world.clone(),
            running: self.agent.running().iter().map(|(run, _)| self.runs[run].to_string()).collect(),
            events,
        }
    }
}

//! Plays steps on one agent, answering the machine's requests as the Lua module would.

use super::activity::Activity;
use super::inputs::Inputs;
use super::log::EventStage;
use super::scenario::{Ending, Scenario, Step};
use super::squad::Others;
use super::state::Trial;
use super::values::{self, Named};
use super::variables::Variables;
use crate::project::runnable::Runnable;
use behavior_tree::machine::{Agent, Request, RunId, Values};
use behavior_tree::plan::{Plan, Source, Store, Target};
use behavior_tree::tree::Status;
use behavior_tree::value::{Type, fits_int, show_number};
use std::collections::{BTreeMap, HashMap};

impl Trial {
    pub fn new(Runnable { machine, actions }: &Runnable, seed: f64) -> Self {
        let (others, actions) = (Others::default(), actions.clone());
        let (variables, mut agent) = (Variables::new(&machine.plan.tree), Agent::new(machine.clone(), seed));
        agent.join(&others.squad);
        let (inbox, functions, log, outcome, ran, runs, parameters, taken_fields) = Default::default();
        Self { agent, variables, inbox, functions, others, log, outcome, ran, actions, runs, parameters, taken_fields }
    }

    pub fn play(runnable: &Runnable, scenario: &Scenario) -> Result<Self, String> {
        let mut trial = Self::new(runnable, scenario.seed);
        for (number, step) in (1..).zip(&scenario.steps) {
            trial.step(step).map_err(|message| format!("in step {number}, {message}"))?;
        }
        Ok(trial)
    }

    /// Why [`Trial::step`] would refuse a step.
    pub fn check(&self, step: &Step) -> Result<(), String> {
        Inputs::of(step, &self.agent.plan().tree)?;
        step.endings.iter().try_for_each(|ending| self.run_to_end(ending).map(drop))
    }

    /// A step that is refused changes nothing.
    pub fn step(&mut self, step: &Step) -> Result<(), String> {
        let machine = self.agent.machine().clone();
        let Inputs { writes, events, functions, holders, outputs } = Inputs::of(step, &machine.plan.tree)?;
        let endings = step.endings.iter().map(|ending| Ok((self.run_to_end(ending)?, ending.status)));
        let endings = endings.collect::<Result<HashMap<_, _>, String>>()?;

        self.log.begin_tick();
        self.ran.clear();
        writes.into_iter().for_each(|(id, value)| self.variables.write(id, value));
        events.into_iter().for_each(|(event, fields)| self.send(event, fields, EventStage::Received));
        functions.into_iter().for_each(|(key, result)| self.functions.set(key, result));
        holders.into_iter().for_each(|(name, count)| self.others.set_holders(name, count));
        self.runs.iter_mut().for_each(|(id, run)| run.ending = endings.get(id).copied());
        let outcome = self.tick(&machine.plan, step, &outputs);
        if outcome.is_err() {
            self.give_up();
            self.ran.push(Activity::ERROR);
        }
        self.outcome = Some(outcome);
        Ok(())
    }

    fn run_to_end(&self, Ending { action, index, .. }: &Ending) -> Result<RunId, String> {
        let found = self.running().filter(|(_, run)| *run.action == **action).nth(*index);
        found.map(|(id, _)| id).ok_or_else(|| format!("`{action}` is not running, so it cannot be ended"))
    }

    fn tick(&mut self, plan: &Plan, step: &Step, outputs: &BTreeMap<String, Named>) -> Result<Status, String> {
        self.functions.called.clear();
        self.variables.take_triggers(&plan.tree);
        self.inbox.begin_tick(&plan.tree, step.dt);
        plan.waiting.keys().for_each(|&event| self.show_count(plan, event));
        let mut request = self.agent.begin(step.dt, &mut Values(plan, &self.variables.current));
        loop {
            let status = match request {
                Request::Done(status) => return Ok(status),
                Request::Unread { .. } | Request::Fault => {
                    return Err(self.agent.fault(&|variable| self.text_of(variable)).unwrap_or_default());
                }
                Request::Start { run, node, .. } => {
                    self.start(plan, run, node);
                    self.update(plan, run, step, outputs).inspect(|&status| self.note_update(run, status, true))
                }
                Request::Update { run, .. } => {
                    self.update(plan, run, step, outputs).inspect(|&status| self.note_update(run, status, false))
                }
                Request::Call { call, node, index } => self.call(plan, call, node, index as usize),
                Request::Store { store, value } => self.store(plan, &plan.stores[store as usize], value),
                Request::Exit { run } => {
                    self.note_run(run, Some(Status::Interrupted));
                    Ok(Status::Running)
                }
                Request::Sense { variable } => {
                    self.variables.sense(variable);
                    Ok(Status::Running)
                }
                Request::Function { call } => {
                    let call = &plan.calls[call as usize];
                    let result = self.functions.call(&plan.tree, call, &self.variables.current);
                    self.variables.assign(&plan.tree, call.result, result);
                    Ok(Status::Running)
                }
            };
            let placed = |problem| Vec::from_iter(self.agent.context().into_iter().chain([problem])).join(": ");
            request = self.agent.resume(status.map_err(placed)?, &mut Values(plan, &self.variables.current));
        }
    }

    fn store(&mut self, plan: &Plan, store: &Store, number: f64) -> Result<Status, String> {
        let name = match &store.target {
            Target::Variable(id) => &plan.tree.variable(*id).name,
            Target::Parameter(name) => name,
        };
        if matches!(store.source, Source::Computed) && store.ty == Type::Int && !fits_int(number) {
            return Err(format!("`{name}` needs an int, but is given {}", show_number(number)));
        }
        let value = store.value(number, &self.variables.current);
        values::check(name, &value, &store.values)?;
        match store.target {
            Target::Variable(id) => self.variables.assign(&plan.tree, id, value),
            Target::Parameter(_) => drop(self.parameters.insert(name.clone(), value)),
        }
        Ok(Status::Running)
    }

    /// After an error, all that runs gets its Exit.
    fn give_up(&mut self) {
        self.parameters.clear();
        self.agent.interrupt();
        while let Some(run) = self.agent.next_exit() {
            self.note_run(run, Some(Status::Interrupted));
        }
    }
}

//! What the fuzz targets share: loading from text, and a game that holds the machine to its promises.

use behavior_tree::expression::evaluate;
use behavior_tree::machine::{Agent, Request, RunId, Target, Values};
use behavior_tree::random::Random;
use behavior_tree::tree::{Compiled, Options, Project, Select, Status};
use behavior_tree::value::Value;
use std::collections::BTreeSet;

pub const ANY: Options = Options { catalog: None, scripts: true };

/// Compiles a file's first template, and renders its problems.
pub fn load(xml: &str) -> Compiled {
    let mut project = Project::new();
    let file = project.open_text("t.xml", xml.as_bytes());
    let compiled = project.compile(Select::One { file, name: None }, &ANY);
    compiled.diagnostics.iter().for_each(|diagnostic| _ = diagnostic.render(project.sources()));
    compiled
}

#[derive(Clone)]
pub struct Game {
    pub agent: Agent,
    pub values: Vec<Value>,
    /// The runs that have had their Execute and not yet their Exit.
    pub open: BTreeSet<RunId>,
    /// Decides how actions end.
    pub random: Random,
}

impl Game {
    pub fn new(agent: Agent) -> Self {
        let values = agent.plan().tree.variables.iter().map(|variable| variable.initial.clone()).collect();
        Self { agent, values, open: BTreeSet::new(), random: Random(0) }
    }

    /// Gives what the host was asked to do, without the runs' numbers, which a restore may change.
    pub fn tick(&mut self) -> Vec<String> {
        let plan = self.agent.plan().clone();
        let mut calls = Vec::new();
        let mut request = self.agent.begin(0.25, &mut Values(&plan, &self.values));
        while let Some(status) = self.answer(request, &mut calls) {
            assert!(calls.len() < 1_000_000, "the tick does not end");
            request = self.agent.resume(status, &mut Values(&plan, &self.values));
        }
        let running: BTreeSet<_> = self.agent.running().into_iter().map(|(run, _)| run).collect();
        assert_eq!(running, self.open, "an action has lost its Exit");
        self.agent.report(&|_| None).explain(&plan);
        calls
    }

    /// `None` once the tick is over.
    fn answer(&mut self, request: Request, calls: &mut Vec<String>) -> Option<Status> {
        calls.push(match request {
            Request::Start { node, .. } => format!("start {node}"),
            Request::Update { .. } => "update".into(),
            Request::Exit { .. } => "exit".into(),
            other => format!("{other:?}"),
        });
        match request {
            Request::Done(_) => return None,
            Request::Start { run, last, .. } => {
                assert!(self.open.insert(run), "a run is started twice");
                return self.update(run, last);
            }
            Request::Update { run, last } => return self.update(run, last),
            Request::Exit { run } => assert!(self.open.remove(&run), "an Exit without an Execute"),
            Request::Store { store, .. } => self.store(store),
            Request::Sense { .. } => {}
            Request::Unread { .. } | Request::Fault => {
                self.agent.fault();
                self.stop();
                return None;
            }
        }
        Some(Status::Running)
    }

    fn update(&mut self, run: RunId, last: bool) -> Option<Status> {
        assert!(self.open.contains(&run), "an Update without an Execute");
        let status = [Status::Success, Status::Failure].get(self.random.word() as usize % 5).copied();
        if status.is_some() {
            self.open.remove(&run);
        }
        status.or((!last).then_some(Status::Running))
    }

    fn store(&mut self, store: u32) {
        let store = &self.agent.plan().stores[store as usize];
        if let Target::Variable(variable) = store.target
            && let Some(value) = evaluate(&store.value.expr, &|read| self.values.get(read as usize).cloned())
        {
            self.values[variable as usize] = value;
        }
    }

    /// Interrupts the agent, which then owes no Exit.
    pub fn stop(&mut self) {
        self.agent.interrupt();
        while let Some(run) = self.agent.next_exit() {
            assert!(self.open.remove(&run), "an Exit without an Execute");
        }
        assert!(self.open.is_empty(), "an action has lost its Exit");
    }
}

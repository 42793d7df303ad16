//! A host that holds the machine to its promises, and whose callbacks end actions and write variables at random.

use crate::expression::VariableId;
use crate::machine::{Agent, Board, Machine, Progress, Request, RunId, Values};
use crate::persist::Shape;
use crate::plan::flat::{AfterBools, Bools};
use crate::plan::{Preload, Target, Tuning};
use crate::random::Random;
use crate::tree::rule::Call;
use crate::tree::{Detail, Home, NodeId, Status, Tree};
use crate::value::{Type, Value};
use std::collections::BTreeSet;
use std::convert::identity;
use std::sync::Arc;

/// A machine with every shortcut, as the Lua module has it.
pub fn machine(tree: Tree) -> Arc<Machine> {
    Machine::tuned(tree, Tuning { preload: Some(Preload::ALL), no_shortcuts: false })
}

/// The board for a tick's first crossing, which has copies of the preloaded inputs.
struct Preloaded<'a>(Values<'a>, Vec<Option<f64>>);

impl Board for Preloaded<'_> {
    fn read(&mut self, input: u32) -> Option<f64> {
        assert!(input as usize >= self.1.len(), "a preloaded input is looked up");
        self.0.read(input)
    }

    fn preloaded(&self) -> u8 {
        self.1.len() as u8
    }

    fn take(&self, input: u8, _ty: Type) -> Option<f64> {
        self.1[usize::from(input)]
    }
}

impl crate::machine::Preloaded for &Preloaded<'_> {
    fn number(self, input: u8) -> f64 {
        self.1.get(usize::from(input)).copied().flatten().unwrap_or(0.0)
    }

    fn bools(self) -> Bools {
        let bools = self.0.0.inputs.iter().zip(&self.1).filter(|(input, _)| input.ty.as_read() == Type::Bool);
        (0..AfterBools::COUNT).zip(bools).map(|(bit, (_, &value))| Bools::from(value == Some(1.0)) << bit).sum()
    }
}

#[derive(Clone)]
pub struct Game {
    pub agent: Agent,
    pub values: Vec<Value>,
    /// The runs that have had their Execute and not yet their Exit.
    pub open: BTreeSet<RunId>,
    /// Decides how actions end, and what callbacks write.
    pub random: Random,
    /// A callback writes a variable once in so many calls, and an action ends twice. 0 for never.
    pub calm: u64,
}

impl Game {
    pub fn new(mut agent: Agent) -> Self {
        agent.join(&Arc::default());
        let values = agent.plan().tree.variables.iter().map(|variable| variable.initial.clone()).collect();
        Self { agent, values, open: BTreeSet::new(), random: Random(0), calm: 5 }
    }

    /// Gives what the host was asked to do, without the runs' numbers, which a restore may change.
    pub fn tick(&mut self) -> Vec<String> {
        let machine = self.agent.machine().clone();
        self.scribble();
        for &count in machine.plan.waiting.values() {
            self.values[count as usize] = Value::Int((self.random.word() % 6).saturating_sub(3) as i64);
        }
        let mut values = Values(&machine.plan, &self.values);
        let copies = (0..machine.plan.preloaded).map(|input| values.read(input.into())).collect();
        let (mut board, mut calls) = (Preloaded(values, copies), Vec::new());
        // The FFI bridge begins a steady tick in the first way, unless a value has the wrong type.
        let is_tried = !board.1.contains(&None) && !self.agent.ticks().is_multiple_of(5);
        let mut progress =
            if is_tried { self.agent.begin_preloaded::<false, _>(0.25, &board, identity) } else { Progress::NotBegun };
        if let Progress::NewBools = progress {
            progress = self.agent.begin_preloaded::<true, _>(0.25, &board, identity);
        }
        let mut request = match progress {
            Progress::Replied(request) => request,
            Progress::Begun => self.agent.resume(Status::Running, &mut board),
            Progress::NewBools | Progress::NotBegun => self.agent.begin(0.25, &mut board),
        };
        while let Some(status) = self.answer(request, &mut calls) {
            assert!(calls.len() < 1_000_000, "the tick does not end");
            request = self.agent.resume(status, &mut Values(&machine.plan, &self.values));
        }
        let running: BTreeSet<_> = self.agent.running().into_iter().map(|(run, _)| run).collect();
        assert_eq!(running, self.open, "an action has lost its Exit");
        self.agent.report(&|_| None).explain(&machine.plan);
        calls
    }

    /// `None` once the tick is over.
    fn answer(&mut self, request: Request, calls: &mut Vec<String>) -> Option<Status> {
        calls.push(match request {
            Request::Start { node, .. } => format!("start {node}"),
            Request::Update { .. } => format!("update {:?}", self.agent.acting_node()),
            Request::Exit { .. } => "exit".into(),
            other => format!("{other:?}"),
        });
        match request {
            Request::Done(_) => return None,
            Request::Start { run, last, .. } => {
                assert!(self.open.insert(run), "a run is started twice");
                return self.update(run, last, calls);
            }
            Request::Update { run, last } => return self.update(run, last, calls),
            Request::Exit { run } => assert!(self.open.remove(&run), "an Exit without an Execute"),
            Request::Store { store, value } => self.store(store, value),
            Request::Sense { .. } => self.scribble(),
            Request::Function { call } => {
                self.scribble();
                self.set_at_random(self.agent.plan().calls[call as usize].result);
            }
            Request::Call { call, node, index } => {
                return Some(if self.call(call, node, index) { Status::Success } else { Status::Failure });
            }
            Request::Unread { .. } | Request::Fault => {
                calls.extend(self.agent.fault(&|_| None));
                self.stop();
                return None;
            }
        }
        Some(Status::Running)
    }

    fn update(&mut self, run: RunId, last: bool, calls: &mut Vec<String>) -> Option<Status> {
        assert!(self.open.contains(&run), "an Update without an Execute");
        self.scribble();
        let roll = self.random.word().checked_rem(self.calm).unwrap_or(2);
        if let Some(&status) = [Status::Success, Status::Failure].get(roll as usize) {
            self.open.remove(&run);
            return Some(status);
        }
        calls.extend(last.then(|| format!("{:?}", Request::Done(Status::Running))));
        (!last).then_some(Status::Running)
    }

    /// Every list has two items, and as many events wait as the tick began with.
    fn call(&mut self, call: Call, node: NodeId, index: u32) -> bool {
        let machine = self.agent.machine().clone();
        let (variables, count) = match &machine.plan.tree.node(node).detail {
            Detail::On { event, fields } => (&fields[..], self.values[machine.plan.waiting[event] as usize].clone()),
            Detail::ForEach { item, .. } if call == Call::PutItem => (std::slice::from_ref(item), Value::Int(2)),
            _ => (&[][..], Value::Int(2)),
        };
        variables.iter().for_each(|&variable| self.set_at_random(variable));
        matches!(count, Value::Int(count) if i64::from(index) < count)
    }

    fn scribble(&mut self) {
        let (variables, [chance, which]) = (&self.agent.plan().tree.variables, [(); 2].map(|()| self.random.word()));
        let index = which as usize % variables.len().max(1);
        let is_writable = variables.get(index).is_some_and(|it| matches!(it.home, Home::Own | Home::Shared));
        if is_writable && chance.checked_rem(self.calm.div_ceil(4)) == Some(0) {
            self.set_at_random(index as VariableId);
        }
    }

    fn set_at_random(&mut self, id: VariableId) {
        let (variable, what) = (self.agent.plan().tree.variable(id), self.random.word());
        self.values[id as usize] = match variable.ty {
            Type::Bool | Type::Trigger => Value::Bool(what % 2 == 0),
            Type::Int => Value::Int(what as i64 & 3),
            Type::Float => Value::Float((what % 7) as f64 / 2.0),
            Type::String if variable.values.is_any() => Value::String(["a", "b", "c"][what as usize % 3].into()),
            Type::String => Value::String(variable.values[what as usize % variable.values.len()].clone()),
            Type::Object => [Value::Nil, Value::Int(1), Value::Int(2)][what as usize % 3].clone(),
        };
    }

    fn store(&mut self, store: u32, number: f64) {
        let store = &self.agent.plan().stores[store as usize];
        if let Target::Variable(variable) = store.target {
            self.values[variable as usize] = store.value(number, &self.values);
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

/// One game played twice: with every shortcut, and with none.
pub struct Pair {
    pub games: [Game; 2],
    shape: Shape,
}

impl Pair {
    /// `tree` gives the same tree each time.
    pub fn new(tree: impl Fn() -> Tree, seed: u64, calm: u64) -> Self {
        let machines = [machine(tree()), Machine::tuned(tree(), Tuning { preload: None, no_shortcuts: true })];
        let shape = Shape::of(&machines[0].plan.tree);
        let game = |machine| Game { random: Random(seed), calm, ..Game::new(Agent::new(machine, seed as f64)) };
        Self { games: machines.map(game), shape }
    }

    /// Ticks both, and panics unless they ask for the same, report the same and save the same.
    pub fn tick(&mut self) {
        let [quick, plain] = self.games.each_mut().map(|game| {
            let (calls, report) = (game.tick(), game.agent.report(&|_| None));
            // As text, since a NaN does not equal itself.
            format!("{calls:?}\n{report:?}\n{}", game.agent.save(&self.shape).0)
        });
        assert!(quick == plain, "with shortcuts:\n{quick}\nand without:\n{plain}");
    }
}

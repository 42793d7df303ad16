//! The claims against what really happens, on random trees.

use super::generate::{Generator, values};
use super::{ACT, VARIABLES, load, template, when};
use crate::analysis::walk::{Given, Proof, Walk, expression};
use crate::analysis::{Context, Coverage, report};
use crate::expression::{CLOCK, VariableId, evaluate};
use crate::machine::{Agent, Machine, Request, Values};
use crate::plan::Target;
use crate::tree::{Home, NodeId, Status, Tree, kinds};
use crate::value::{Type, Value};
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

/// Set `ANALYSIS_SEEDS` for a longer run.
fn seeds(usual: u32) -> std::ops::Range<u32> {
    0..std::env::var("ANALYSIS_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// The action that a plain tree picks.
fn pick(tree: &Tree, id: NodeId, read: &dyn Fn(VariableId) -> Option<Value>) -> Option<NodeId> {
    let node = tree.node(id);
    if expression(node).is_some_and(|formula| evaluate(&formula.expr, read).unwrap() == Value::Bool(false)) {
        return None;
    }
    if node.children.is_empty() { Some(id) } else { node.children.iter().find_map(|&child| pick(tree, child, read)) }
}

fn is_within(tree: &Tree, id: NodeId, top: NodeId) -> bool {
    std::iter::successors(Some(id), |&id| tree.node(id).parent).any(|above| above == top)
}

/// Every combination of the values of the variables that a plain tree reads.
fn blackboards(tree: &Tree) -> Vec<Vec<Value>> {
    let read: HashSet<_> = tree.nodes.iter().filter_map(expression).flat_map(|it| it.expr.variables()).collect();
    (0..).zip(&tree.variables).fold(vec![Vec::new()], |boards, (id, variable)| {
        let with = |value: Value| boards.iter().map(move |board| [&board[..], std::slice::from_ref(&value)].concat());
        values(variable).into_iter().take(if read.contains(&id) { usize::MAX } else { 1 }).flat_map(with).collect()
    })
}

#[test]
fn on_plain_trees_the_proofs_find_exactly_what_brute_force_does() {
    let variables = &VARIABLES[..VARIABLES.find(r#"<Variable name="seen""#).unwrap()];
    let (mut unreached, mut verdicts) = (0, HashSet::new());
    for seed in seeds(300) {
        let mut nodes = Generator::new(seed, true).composite(4, false);
        if seed % 10 == 0 {
            // Chance hardly ever leaves a gap for NaN alone.
            nodes = format!("<Priority>{nodes}{}</Priority>", when("f > 0.5 or f &lt;= 0.5", ACT));
        }
        let tree = load(&template("T", &nodes, variables));
        let (mut picked, mut idle, mut idle_without_nan) = (BTreeSet::new(), false, false);
        for board in blackboards(&tree) {
            let action = pick(&tree, 0, &|id| Some(board[id as usize].clone()));
            picked.extend(action);
            idle |= action.is_none();
            idle_without_nan |= action.is_none() && !matches!(board[3], Value::Float(f) if f.is_nan());
        }
        let proofs = Walk::through(&tree, Given::NoActionFails).0.proofs;
        let rules_out = |proof: &Proof, action| {
            let Proof::Unreached { node, because } = proof else { return false };
            let (parent, is_own) = (tree.node(*node).parent, because.last().unwrap().node == *node);
            is_within(&tree, action, *node) || (!is_own && action > *node && is_within(&tree, action, parent.unwrap()))
        };
        for action in (0..tree.nodes.len() as NodeId).filter(|&id| tree.node(id).children.is_empty()) {
            let is_claimed = proofs.iter().any(|proof| rules_out(proof, action));
            assert_eq!(is_claimed, !picked.contains(&action), "seed {seed}, node {action}: {nodes}");
            unreached += usize::from(is_claimed);
        }
        let coverage = report(&tree, &Context::default()).coverage;
        verdicts.insert(std::mem::discriminant(&coverage));
        match coverage {
            Coverage::Complete => assert!(!idle, "seed {seed}: {nodes}"),
            Coverage::CompleteWithoutNan => assert!(idle && !idle_without_nan, "seed {seed}: {nodes}"),
            Coverage::Gap(witness) => {
                assert!(!witness.contains_key(&CLOCK));
                assert_eq!(pick(&tree, 0, &|id| witness.get(&id).cloned()), None, "seed {seed}: {nodes}");
            }
            Coverage::Unknown => panic!("seed {seed} is within reach: {nodes}"),
        }
    }
    assert!(unreached > 300 && verdicts.len() == 3, "too little was tried: {unreached}, {verdicts:?}");
}

/// A game in which anything that may write the blackboard sometimes does.
struct Game {
    machine: Arc<Machine>,
    agent: Agent,
    board: Vec<Value>,
    chance: Generator,
    results: &'static [Status],
}

impl Game {
    /// Triggers hold for a whole tick.
    fn scramble(&mut self, mid_tick: bool) {
        for (index, variable) in self.machine.plan.tree.variables.iter().enumerate() {
            if variable.home != Home::Constant
                && !(mid_tick && variable.ty == Type::Trigger)
                && self.chance.below(2) == 0
            {
                self.board[index] = self.chance.pick(&values(variable));
            }
        }
    }

    fn tick(&mut self) {
        self.scramble(false);
        let mut request = self.agent.begin(0.25, &mut Values(&self.machine.plan, &self.board));
        loop {
            match request {
                Request::Done(_) => return,
                Request::Store { store, value } => {
                    let store = &self.machine.plan.stores[store as usize];
                    let Target::Variable(id) = store.target else { unreachable!("no action has parameters") };
                    self.board[id as usize] = store.value(value, &self.board);
                }
                Request::Unread { .. } | Request::Fault => panic!("{request:?}"),
                _ => self.scramble(true),
            }
            let status = self.chance.pick(self.results);
            request = self.agent.resume(status, &mut Values(&self.machine.plan, &self.board));
        }
    }
}

/// Whether the machine's account of a tick contradicts the proof.
fn refutes(tree: &Tree, statuses: &[(NodeId, Status)], proof: &Proof) -> bool {
    let status = |id: NodeId| statuses.iter().find(|(node, _)| *node == id).map(|&(_, status)| status);
    match *proof {
        Proof::Unreached { node, ref because } if because.last().unwrap().node == node => status(node + 1).is_some(),
        Proof::Unreached { node, .. } => status(node).is_some(),
        Proof::Always { node, value, .. } => match status(node) {
            None | Some(Status::Interrupted) => false,
            Some(_) if *tree.node(node).kind == kinds::condition::KIND => status(node + 1).is_none(),
            Some(status) => (status == Status::Success) != value,
        },
    }
}

#[test]
fn no_tick_of_the_real_machine_contradicts_a_proof() {
    const NEVER_FAILS: &[Status] = &[Status::Running, Status::Success];
    const ANY: &[Status] = &[Status::Running, Status::Success, Status::Failure, Status::Failure];
    let mut claims = 0;
    for seed in seeds(600) {
        let mut generator = Generator::new(seed, false);
        let (nodes, part) = (generator.composite(4, true), generator.node(2, false));
        let file = template("T", &nodes, VARIABLES) + &template("Part", &part, VARIABLES);
        let machine = Machine::new(load(&file));
        let plan = &machine.plan;
        for (given, results) in [(Given::Nothing, ANY), (Given::NoActionFails, NEVER_FAILS)] {
            let proofs = Walk::through(&plan.tree, given).0.proofs;
            claims += proofs.len();
            let board = plan.tree.variables.iter().map(|variable| variable.initial.clone()).collect();
            let (agent, chance) = (Agent::new(machine.clone(), seed.into()), Generator::new(seed, false));
            let mut game = Game { machine: machine.clone(), agent, board, chance, results };
            for tick in 0..if proofs.is_empty() { 0 } else { 300 } {
                game.tick();
                let nodes = game.agent.report(&|_| None).nodes;
                let statuses: Vec<_> = nodes.iter().filter_map(|node| Some((node.node, node.status?))).collect();
                if let Some(Proof::Unreached { node, .. } | Proof::Always { node, .. }) =
                    proofs.iter().find(|proof| refutes(&plan.tree, &statuses, proof))
                {
                    panic!("seed {seed}, tick {tick}, node {node}: {statuses:?}\n{file}");
                }
            }
        }
    }
    assert!(claims > 600, "too little was tried: {claims}");
}

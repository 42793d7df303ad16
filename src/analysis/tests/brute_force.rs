//! The claims against what really happens, on random trees.

use super::game::Game;
use super::generate::{Generator, values};
use super::{ACT, VARIABLES, load, template, when};
use crate::analysis::walk::{Given, Proof, Walk, expression};
use crate::analysis::{Context, Coverage, report};
use crate::expression::{CLOCK, VariableId, evaluate};
use crate::machine::Machine;
use crate::tree::{NodeId, Status, Tree, kinds};
use crate::value::Value;
use std::collections::{BTreeSet, HashSet};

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
    for seed in seeds(1500) {
        let mut generator = Generator::new(seed, false);
        // The proofs have to hold for either value of the constant.
        let variables = VARIABLES.replace(r#""hard""#, &format!(r#""hard" value="{}""#, seed % 2 == 0))
            + r#"<Variable name="route" type="object"/><Variable name="job" type="string" values="Part Other"/>"#;
        let main = if seed % 3 == 0 { generator.composite(4, true) } else { generator.narrow(5) };
        let nodes = [main, generator.node(2, false), generator.node(2, false)];
        let templates = ["T", "Part", "Other"].into_iter().zip(nodes);
        let file: String = templates.map(|(name, nodes)| template(name, &nodes, &variables)).collect();
        let machine = Machine::new(load(&file));
        let plan = &machine.plan;
        for (given, results) in [(Given::Nothing, ANY), (Given::NoActionFails, NEVER_FAILS)] {
            let proofs = Walk::through(&plan.tree, given).0.proofs;
            claims += proofs.len();
            let mut game = Game::new(&machine, seed, results);
            for tick in 0..if proofs.is_empty() { 0 } else { 60 } {
                let statuses = game.tick();
                if let Some(Proof::Unreached { node, .. } | Proof::Always { node, .. }) =
                    proofs.iter().find(|proof| refutes(&plan.tree, &statuses, proof))
                {
                    panic!("seed {seed}, tick {tick}, node {node}: {statuses:?}\n{file}");
                }
            }
        }
    }
    assert!(claims > 1500, "too little was tried: {claims}");
}

//! Plays what the prover proposes, so that nothing is reported which the machine does not do.

use super::activity::{self, Activity};
use super::scenario::{Ending, Scenario, SentEvent, Step};
use super::state::Trial;
use super::values::spell;
use crate::project::runnable::Runnable;
use behavior_tree::analysis::choices::{Given, Situation, Subject, way_to};
use behavior_tree::tree::{Detail, NodeId, Status, Tree, kinds};
use behavior_tree::value::Value;
use std::collections::HashMap;

/// How many ticks are spent on the way to a node. Those in which the tree only waits take a second.
const MOST_TICKS: usize = 120;

/// The first step of a trial in this situation. It leaves out what the tree does not have.
fn first_step(trial: &Trial, situation: &Situation) -> Step {
    let mut step = Step::default();
    for Given { name, subject, value, .. } in &situation.0 {
        let mut part = Step::default();
        match (subject, value) {
            (Subject::Variable, _) => _ = part.writes.insert(name.to_string(), spell(value)),
            (Subject::Call(function, arguments), _) => {
                let arguments = arguments.iter().filter(|all| !all.is_empty());
                let brackets = arguments.map(|all| format!("({})", Vec::from_iter(all.iter().map(spell)).join(", ")));
                part.functions.insert(format!("{function}{}", String::from_iter(brackets)), Some(spell(value)));
            }
            (Subject::Time, Value::Float(time)) => step.dt = *time,
            _ => {}
        }
        if trial.check(&part).is_ok() {
            step.add(part);
        }
    }
    step
}

/// What a new agent runs in its first tick.
fn first_tick(runnable: &Runnable, situation: &Situation) -> Result<Vec<Activity>, String> {
    let mut trial = Trial::new(runnable, 0.0);
    trial.step(&first_step(&trial, situation)).map(|()| trial.ran)
}

/// What each of two trees runs in a situation, if that differs.
pub fn difference(old: &Runnable, new: &Runnable, situation: &Situation) -> Option<[String; 2]> {
    let [was, now] = [old, new].map(|runnable| first_tick(runnable, situation).map(|ran| activity::list(&ran)));
    Some([was.ok()?, now.ok()?]).filter(|[was, now]| was != now)
}

/// A scenario whose last tick reaches a node, and the situation that it starts from.
pub fn scenario_reaching(runnable: &Runnable, target: NodeId) -> Option<(Scenario, Situation)> {
    let tree = &runnable.machine.plan.tree;
    let (situation, mut trial) = (way_to(tree, target), Trial::new(runnable, 0.0));
    let path = Vec::from_iter(std::iter::successors(Some(target), |&id| tree.node(id).parent));
    let (mut steps, mut next, mut reached) = (Vec::new(), first_step(&trial, &situation), Vec::new());
    while steps.len() < MOST_TICKS {
        let unheard = path.iter().filter(|&&id| !reached.contains(&(id + 1)));
        next.events = unheard.filter_map(|&id| event_for(tree, id, &situation)).collect();
        trial.step(&next).ok()?;
        let mut results = next.results.clone();
        steps.push(next);
        reached = trial.reached();
        if reached.contains(&target) {
            return Some((Scenario { seed: 0.0, steps }, situation));
        }
        let endings = endings_towards(&trial, &path);
        // A Priority would start it again on the tick after.
        results
            .extend(endings.iter().filter(|it| it.status == Status::Failure).map(|it| (it.action.clone(), it.status)));
        next = Step { dt: if endings.is_empty() { 1.0 } else { 0.25 }, endings, results, ..Step::default() };
    }
    None
}

/// What an On waits for.
fn event_for(tree: &Tree, id: NodeId, situation: &Situation) -> Option<SentEvent> {
    let Detail::On { event, .. } = tree.node(id).detail else { return None };
    let name = tree.event(event).name.to_string();
    let field = |given: &Given| Some((given.name.strip_prefix(&name)?.strip_prefix('.')?.into(), spell(&given.value)));
    Some(SentEvent { fields: situation.0.iter().filter_map(field).collect(), name })
}

/// An action that is an earlier step on the way succeeds, one that runs alongside it goes on, and any other fails.
fn endings_towards(trial: &Trial, path: &[NodeId]) -> Vec<Ending> {
    let (tree, mut counts) = (&trial.agent.plan().tree, HashMap::new());
    let endings = trial.running().filter_map(|(_, run)| {
        let index = *counts.entry(&run.action).and_modify(|count| *count += 1).or_insert(0);
        let mut above = std::iter::successors(Some(run.node), |&id| tree.node(id).parent);
        let status = match tree.node(above.find(|id| path.contains(id))?).kind {
            fork if *fork == kinds::sequence::KIND => Status::Success,
            fork if *fork == kinds::parallel::KIND || *fork == kinds::race::KIND => return None,
            _ => Status::Failure,
        };
        Some(Ending { action: run.action.to_string(), index, status })
    });
    endings.collect()
}

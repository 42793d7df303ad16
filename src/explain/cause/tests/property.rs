use super::world::World;
use crate::explain::Source;
use crate::explain::cause::{Cause, CauseKind, Trace};
use crate::machine::{Agent, Machine};
use crate::random::Random;
use crate::testing::Choices;
use crate::tree::{Detail, NodeId, Status};
use crate::value::{Type, Value};
use std::collections::HashSet;

fn trace(agent: &Agent) -> Trace<'_> {
    Trace::of(agent, &|_| None)
}

/// The leaves that run, and those that the last tick started.
fn outcome(agent: &Agent) -> [Vec<NodeId>; 2] {
    let (trace, tree) = (trace(agent), &agent.plan().tree);
    let leaves = || (0..tree.nodes.len() as NodeId).filter(|&node| tree.node(node).children.is_empty());
    [leaves().filter(|&it| trace.is_running(it)).collect(), leaves().filter(|&it| trace.has_started(it)).collect()]
}

/// Two ticks in a row: the agent before them, and the world as each found it.
struct Replay {
    start: Agent,
    /// The variables as the tick before those left them.
    earlier: Vec<Value>,
    worlds: [World; 2],
    /// Nodes whose memory, and the agent's chance with it, the first tick leaves as it was.
    unchanged: Vec<NodeId>,
}

struct Played {
    before: Agent,
    now: Agent,
    causes: Vec<Cause>,
}

impl Replay {
    fn play(&self) -> Option<Played> {
        let [mut first, mut second] = self.worlds.clone();
        let texts_before = first.clone();
        let mut before = first.tick(&self.start)?;
        for &node in &self.unchanged {
            let (plan, start) = (self.start.plan(), &self.start.state);
            let block = plan.own_block(node)?;
            let cells = plan.ruled(block)?.cells.clone();
            before.state.random = start.random;
            before.state.cells[..plan.timers.len()].copy_from_slice(&start.cells[..plan.timers.len()]);
            before.state.cells[cells.clone()].copy_from_slice(&start.cells[cells]);
            if plan.tree.node(node).kind.name() != "Random" {
                *before.state.block(block) = start.blocks[block as usize];
            }
        }
        let now = second.tick(&before)?;
        let causes = now.causes(&second.texts(), &before, &texts_before.texts());
        Some(Played { before, now, causes })
    }

    fn put_back(&mut self, cause: &Cause, before: &Agent) {
        let ([first, second], node) = (&mut self.worlds, cause.node);
        for change in &cause.changes {
            let Source::Variable(id) = change.was.source else {
                second.dt = 0.0;
                continue;
            };
            second.pinned.push(id);
            second.values[id as usize] = match before.plan().tree.variable(id).ty {
                Type::Bool | Type::Trigger => Value::Bool(change.was.number != 0.0),
                Type::Int => Value::Int(change.was.number as i64),
                Type::Float => Value::Float(change.was.number),
                Type::String | Type::Object => first.values[id as usize].clone(),
            };
        }
        let counts_rounds = matches!(before.plan().tree.node(node).kind.name(), "Repeat" | "Retry");
        if let Some(ruled) =
            before.plan().own_block(node).and_then(|it| before.plan().ruled(it)).filter(|_| counts_rounds)
        {
            self.start.state.cells[ruled.cells.start + ruled.attributes] -= 1.0;
        }
        match cause.kind {
            CauseKind::Action => {
                second.results.insert(node, *first.results.get(&node).unwrap_or(&Status::Running));
            }
            CauseKind::Event => {
                before.plan().waiting.values().for_each(|&it| second.values[it as usize] = Value::Int(0))
            }
            CauseKind::Condition => {
                let variables = before.plan().tree.variables.iter().enumerate();
                // With no value named, the whole expression is. Which objects are one is never named.
                for (id, _) in variables.filter(|(_, it)| cause.changes.is_empty() || it.ty == Type::Object) {
                    second.values[id] = first.values[id].clone();
                }
            }
            CauseKind::StartedOver | CauseKind::Released => {
                assert_eq!(trace(&self.start).status(node), Some(Status::Running), "{}", cause.text);
                // Nothing happens that could end the node.
                *first = World { values: self.earlier.clone(), ..World::default() };
                *second = first.clone();
            }
            CauseKind::Rule if matches!(before.plan().tree.node(node).detail, Detail::On { .. }) => {
                before
                    .plan()
                    .waiting
                    .values()
                    .for_each(|&it| second.values[it as usize] = first.values[it as usize].clone());
            }
            CauseKind::Rule => {
                second.dt = 0.0;
                self.unchanged.extend(trace(before).is_entered(node).then_some(node));
            }
            _ => {}
        }
    }
}

impl Played {
    fn is_change(&self) -> bool {
        let ([ran, had_started], [runs, started]) = (outcome(&self.before), outcome(&self.now));
        ran != runs || started.iter().any(|leaf| !had_started.contains(leaf))
    }

    /// Whether a cause in a replay is one that this tick never saw, because what it named came first.
    fn has_hidden(&self, other: &Cause, replayed: &Played) -> bool {
        let (real, replay) = (trace(&self.now), trace(&replayed.now));
        let is_unread = |source| {
            let has_read =
                |agent| trace(agent).entry(other.node).is_some_and(|it| it.readings().any(|it| it.source == source));
            !has_read(&self.now) || !has_read(&self.before)
        };
        let has_other_child = || real.children(other.node).any(|it| real.has_ended(it) != replay.has_ended(it));
        let mut upwards = std::iter::successors(Some(other.node), |&node| self.now.plan().tree.node(node).parent);
        real.status(other.node) != replay.status(other.node)
            || real.holds(other.node) != replay.holds(other.node)
            || upwards.any(|node| real.status(node).is_none() && replay.status(node).is_some())
            || (other.kind == CauseKind::Rule && has_other_child())
            || other.changes.iter().any(|change| is_unread(change.now.source))
    }
}

#[test]
fn with_the_named_cause_put_back_the_change_does_not_happen() {
    let (mut undone, mut kinds, mut twice_caused) = (0, HashSet::new(), 0);
    for seed in 0..500 {
        let mut random = Random(seed);
        let bytes: Vec<_> = (0..80).map(|_| random.word() as u8).collect();
        let mut start = Agent::new(Machine::new(Choices::new(&bytes).tree()), seed as f64);
        let mut earlier: Vec<_> = start.plan().tree.variables.iter().map(|it| it.initial.clone()).collect();
        let mut first = World { dt: 0.25, values: earlier.clone(), ..World::default() };
        for tick in 0..30 {
            let mut second = first.clone();
            second.tick(&start);
            let left = second.values.clone();
            second.vary(&start, &mut random);
            let mut replay = Replay { start, earlier, worlds: [first, second.clone()], unchanged: Vec::new() };
            let Some(real) = replay.play() else { break };
            let context = || {
                format!(
                    "seed {seed}, tick {tick}: {:?}\n{}",
                    texts(&real),
                    Choices::new(&bytes).file().split("<BlackBoard").next().unwrap()
                )
            };
            if real.is_change() {
                assert!(!real.causes.is_empty(), "no cause at {}", context());
                real.causes.iter().for_each(|cause| replay.put_back(cause, &real.before));
                kinds.extend(real.causes.iter().map(|cause| std::mem::discriminant(&cause.kind)));
                match replay.play().filter(|again| again.is_change() && outcome(&again.now) == outcome(&real.now)) {
                    None => undone += 1,
                    Some(again) => {
                        let is_hidden = again.causes.iter().all(|other| real.has_hidden(other, &again));
                        assert!(is_hidden, "it happens again through {:?} at {}", texts(&again), context());
                        twice_caused += 1;
                    }
                }
            }
            (start, earlier, first) = (real.before, left, second);
        }
    }
    assert!(kinds.len() == 8 && twice_caused * 20 < undone, "{undone} undone, {twice_caused} not, by {kinds:?}");
}

fn texts(played: &Played) -> Vec<&str> {
    played.causes.iter().map(|cause| &*cause.text).collect()
}

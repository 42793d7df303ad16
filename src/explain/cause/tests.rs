use super::{Cause, CauseKind, Trace};
use crate::explain::Source;
use crate::expression::VariableId;
use crate::machine::{Agent, Machine, Request, Values};
use crate::plan::Target;
use crate::random::Random;
use crate::testing::Choices;
use crate::tree::testing::{file, load};
use crate::tree::{Home, NodeId, Status};
use crate::value::{Type, Value};
use std::collections::{BTreeMap, HashSet};

/// All that a tick depends on besides its agent.
#[derive(Clone, Debug, Default)]
struct World {
    dt: f64,
    values: Vec<Value>,
    /// The actions that are not listed keep running.
    results: BTreeMap<NodeId, Status>,
    /// Variables that have been put back, which no Set changes.
    pinned: Vec<VariableId>,
}

impl World {
    /// The agent after one more tick, unless that tick has a fault.
    fn tick(&mut self, agent: &Agent) -> Option<Agent> {
        let (plan, mut agent) = (agent.plan(), agent.clone());
        let mut request = agent.begin(self.dt, &mut Values(plan, &self.values));
        loop {
            let mut status = Status::Running;
            match request {
                Request::Done(_) => return Some(agent),
                Request::Unread { .. } | Request::Fault => return None,
                Request::Start { last, .. } | Request::Update { last, .. } => {
                    status = self.results.get(&agent.acting_node()?).copied().unwrap_or(status);
                    if last && status == Status::Running {
                        return Some(agent);
                    }
                }
                Request::Store { store, value } => {
                    let store = &plan.stores[store as usize];
                    if let Target::Variable(variable) = store.target
                        && !self.pinned.contains(&variable)
                    {
                        self.values[variable as usize] = store.value(value, &self.values);
                    }
                }
                _ => {}
            }
            request = agent.resume(status, &mut Values(plan, &self.values));
        }
    }

    fn texts(&self) -> impl Fn(VariableId) -> Option<String> {
        |variable| if let Value::String(text) = &self.values[variable as usize] { Some(text.clone()) } else { None }
    }

    /// Changes several things at once, so that most of what differs between two ticks is not the cause.
    fn vary(&mut self, agent: &Agent, random: &mut Random) {
        let tree = &agent.plan().tree;
        for (value, variable) in self.values.iter_mut().zip(&tree.variables) {
            let (is_changed, roll) = (random.word().is_multiple_of(4), random.word());
            if is_changed && matches!(variable.home, Home::Own | Home::Shared) {
                *value = match variable.ty {
                    Type::Bool | Type::Trigger => Value::Bool(roll % 2 == 0),
                    Type::Int => Value::Int(roll as i64 & 3),
                    Type::Float => Value::Float((roll % 7) as f64 / 2.0),
                    Type::String => Value::String(["a", "b", "c"][roll as usize % 3].into()),
                    Type::Object => [Value::Nil, Value::Int(1)][roll as usize % 2].clone(),
                };
            }
        }
        let result = |node| Some((node, *[Status::Success, Status::Failure].get(random.word() as usize % 10)?));
        self.results = (0..tree.nodes.len() as NodeId).filter_map(result).collect();
    }
}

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
            if plan.tree.node(node).kind.name() == "Random" {
                continue;
            }
            before.state.cells[cells.clone()].copy_from_slice(&start.cells[cells]);
            *before.state.block(block) = start.blocks[block as usize];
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
            CauseKind::StartedOver => {
                assert_eq!(trace(&self.start).status(node), Some(Status::Running), "{}", cause.text);
                // Nothing happens that could end the node.
                *first = World { values: self.earlier.clone(), ..World::default() };
                *second = first.clone();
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
        ran != runs || (!started.is_empty() && started != had_started)
    }

    /// Whether a cause in a replay is one that this tick never saw, because what it named came first.
    fn has_hidden(&self, other: &Cause, replayed: &Played) -> bool {
        let (real, replay) = (trace(&self.now), trace(&replayed.now));
        let is_unread = |source| {
            let has_read =
                |agent| trace(agent).entry(other.node).is_some_and(|it| it.readings().any(|it| it.source == source));
            !has_read(&self.now) || !has_read(&self.before)
        };
        let has_ended_first = || real.children(other.node).any(|it| real.has_ended(it) && !replay.has_ended(it));
        let mut upwards = std::iter::successors(Some(other.node), |&node| self.now.plan().tree.node(node).parent);
        real.status(other.node) != replay.status(other.node)
            || real.holds(other.node) != replay.holds(other.node)
            || upwards.any(|node| real.status(node).is_none() && replay.status(node).is_some())
            || (other.kind == CauseKind::Rule && has_ended_first())
            || other.changes.iter().any(|change| is_unread(change.now.source))
    }
}

#[test]
fn with_the_named_cause_put_back_the_change_does_not_happen() {
    let (mut undone, mut kinds, mut twice_caused) = (0, HashSet::new(), 0);
    for seed in 0..400 {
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
    assert!(kinds.len() == 6 && twice_caused * 20 < undone, "{undone} undone, {twice_caused} not, by {kinds:?}");
}

fn texts(played: &Played) -> Vec<&str> {
    played.causes.iter().map(|cause| &*cause.text).collect()
}

/// The causes that each tick has, for ticks of one second with these values of `a`, `b` and `c`. `Fail` fails, and
/// `Step` succeeds in every third tick.
fn causes_in(nodes: &str, ticks: &[[f64; 3]]) -> Vec<String> {
    let variables = ["a", "b", "c"].map(|name| format!(r#"<Variable name="{name}" type="float"/>"#)).concat();
    let mut agent = Agent::new(Machine::new(load(&file(nodes, &variables))), 0.0);
    let causes = (1..).zip(ticks).map(|(tick, values)| {
        let result = |node| match &**agent.plan().behavior(node)? {
            "Fail" => Some((node, Status::Failure)),
            "Step" if tick % 3 == 0 => Some((node, Status::Success)),
            _ => None,
        };
        let results = (0..agent.plan().tree.nodes.len() as NodeId).filter_map(result).collect();
        let now = World { dt: 1.0, values: values.map(Value::Float).into(), results, pinned: Vec::new() }.tick(&agent);
        let before = std::mem::replace(&mut agent, now.unwrap());
        agent.causes(&|_| None, &before, &|_| None).iter().map(|cause| &*cause.text).collect::<Vec<_>>().join("; ")
    });
    causes.skip(1).collect()
}

#[test]
fn a_utility_names_the_score_that_moved() {
    let nodes = r#"<Utility><Action behavior="Eat" score="a"/><Action behavior="Sleep" score="b"/>
        <Action behavior="Play" score="c"/></Utility>"#;
    let causes = causes_in(nodes, &[[0.2, 0.5, 0.2], [0.4, 0.5, 0.2], [0.8, 0.49, 0.1]]);
    assert_eq!(causes, ["", "Eat now scores above Sleep: a is 0.8 (was 0.4)"]);
}

#[test]
fn a_condition_names_only_the_values_that_turned_it() {
    let nodes = r#"<Condition expression="a + b > 10 and c > 0"><Action behavior="Flee"/></Condition>"#;
    let causes = causes_in(nodes, &[[9.0, 2.0, 1.0], [9.5, 3.0, 0.0], [9.5, 3.0, 0.00001]]);
    assert_eq!(causes[0], "a + b > 10 and c > 0 is false: c is 0 (was 1)");
    assert_eq!(causes[1], "a + b > 10 and c > 0 is true: c is 1e-5 (was 0)");
}

#[test]
fn the_end_of_a_cooldown_is_named_and_not_a_condition_that_turned_earlier() {
    let nodes = r#"<Priority><Condition expression="a > 0"><Cooldown seconds="3"><Action behavior="Shoot"/></Cooldown>
        </Condition><Action behavior="Patrol"/></Priority>"#;
    let causes = causes_in(nodes, &[1.0, 0.0, 1.0, 2.0, 3.0].map(|a| [a, 0.0, 0.0]));
    assert_eq!(causes, ["a > 0 is false: a is 0 (was 1)", "", "", "Cooldown seconds=3 has ended"]);
}

#[test]
fn a_patrol_that_starts_over_says_so() {
    let nodes = r#"<Priority><Condition expression="a > 0"><Action behavior="Flee"/></Condition>
        <Sequence><Action behavior="Step"/><Wait seconds="1"/></Sequence></Priority>"#;
    let causes = causes_in(nodes, &[[0.0; 3]; 5]);
    assert_eq!(causes, ["", "Step succeeded", "Wait seconds=1 ended", "starting over after Wait seconds=1 ended"]);
}

#[test]
fn a_restart_is_put_down_to_what_let_a_failing_action_start() {
    let nodes = r#"<Priority><Condition expression="a > 0"><Action behavior="Fail"/></Condition>
        <Action behavior="Patrol"/></Priority>"#;
    assert_eq!(causes_in(nodes, &[[0.0; 3], [0.0; 3], [1.0; 3]]), ["", "a > 0 is true: a is 1 (was 0)"]);
}

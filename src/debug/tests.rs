use super::breakpoint::{Breakpoint, condition};
use super::format::variable_views;
use super::histories::{CHANGES, Histories};
use super::queue::SnapshotQueue;
use crate::machine::{Agent, Machine, Request, Values};
use crate::persist::outline::Outline;
use crate::tree::Status;
use crate::tree::testing::{file, load};
use crate::value::Value;
use std::sync::Arc;

const FLEE: &str = r#"<Condition expression="hp less 30"><Action behavior="Flee"/></Condition>"#;
const PATROL: &str = r#"<Action behavior="Patrol"/>"#;

fn machine(branches: &str) -> Arc<Machine> {
    Machine::new(load(&file(&format!("<Priority>{branches}</Priority>"), r#"<Variable name="hp" type="float"/>"#)))
}

struct Game {
    agent: Agent,
    queue: Arc<SnapshotQueue>,
    histories: Histories,
}

impl Game {
    fn new(branches: &str) -> Self {
        let (machine, queue) = (machine(branches), Arc::<SnapshotQueue>::default());
        machine.report_to(&queue);
        queue.set_open(true);
        Self { agent: Agent::new(machine, 0.0), queue, histories: Histories::default() }
    }

    /// One tick for each value. The action `Stumble` fails, and the others keep running.
    fn play(&mut self, hps: impl IntoIterator<Item = f64>) -> &mut Self {
        let machine = self.agent.machine().clone();
        for hp in hps {
            let board = &mut Values(&machine.plan, &[Value::Float(hp)]);
            let mut request = self.agent.begin(1.0, board);
            while !matches!(request, Request::Done(_)) {
                let fails = matches!(request, Request::Start { node, .. } if machine.plan.tree.text(node) == "Stumble");
                request = self.agent.resume(if fails { Status::Failure } else { Status::Running }, board);
            }
        }
        self.queue.take().snapshots.into_iter().for_each(|it| drop(self.histories.add(it)));
        self
    }

    fn history(&self) -> Vec<String> {
        let frames = self.histories.agents[&0].changes.iter().map(|tick| tick.frame());
        frames.map(|frame| format!("{} {}", frame.time, frame.doing)).collect()
    }
}

#[test]
fn history_has_each_change_of_mind_and_nothing_else() {
    let tried = r#"<Sequence><Check expression="hp == 0"/><Wait seconds="9"/></Sequence>"#;
    let mut game = Game::new(&format!("{tried}{FLEE}<Condition expression='hp > 50'>{PATROL}</Condition>"));
    game.play([100.0, 99.0, 5.0, 6.0, 40.0, 41.0, 0.0, 0.0]);
    assert_eq!(game.history(), ["1 Patrol", "3 Flee", "5 ", "7 Wait"]);
}

#[test]
fn an_agent_is_idle_only_once_a_tick_has_done_nothing() {
    let waiting = r#"<Condition expression="hp > 50"><Wait seconds="1"/></Condition>"#;
    assert_eq!(Game::new(waiting).play([100.0; 4]).history(), ["1 Wait"]);
    let stumbling = r#"<Condition expression="hp > 50"><Action behavior="Stumble"/></Condition>"#;
    assert_eq!(Game::new(stumbling).play([100.0, 100.0, 0.0, 0.0]).history(), ["1 Stumble", "3 "]);
}

#[test]
fn a_change_is_compared_with_the_tick_before_it_and_not_with_the_last_change() {
    let mut game = Game::new(&format!("{FLEE}{PATROL}"));
    let frame = game.play([100.0, 70.0, 40.0, 29.99999]).histories.agents[&0].changes[1].frame();
    assert_eq!(frame.cause, "hp less 30 is true: hp is 29.99999 (was 40)");
    assert_eq!(frame.values, [Some("29.99999".into())]);
}

#[test]
fn history_is_bounded_and_keeps_the_latest() {
    let mut game = Game::new(&format!("{FLEE}{PATROL}"));
    let history = game.play((0..1000).map(|tick| f64::from(tick % 2) * 100.0)).history();
    assert_eq!((history.len(), &*history[CHANGES - 1]), (CHANGES, "1000 Patrol"));
}

#[test]
fn an_action_that_restarts_on_every_tick_is_one_change_and_many_restarts() {
    let mut game = Game::new(&format!(r#"{FLEE}<Action behavior="Stumble"/>{PATROL}"#));
    assert_eq!(game.play([5.0]).play([100.0; 50]).history(), ["1 Flee", "2 Patrol"]);
    let heat = game.histories.versions.by_id[&0].heat();
    assert_eq!((&heat.entries[1..], &heat.restarts[1..]), (&[1, 1, 50, 50][..], &[0, 0, 49, 49][..]));
}

#[test]
fn time_goes_on_when_a_restore_turns_the_clock_back() {
    let mut game = Game::new(&format!("{FLEE}{PATROL}"));
    let mut saved = game.play([100.0]).agent.clone();
    game.play([100.0, 5.0]).agent.swap_and_note(&mut saved);
    assert_eq!(game.play([5.0]).history(), ["1 Patrol", "3 Flee", "3 Patrol", "4 Flee"]);
}

#[test]
fn plans_of_one_text_are_one_version_until_the_last_is_dropped() {
    let (mut histories, plans) = (Histories::default(), [machine(PATROL), machine(FLEE), machine(PATROL)]);
    assert_eq!(plans.each_ref().map(|machine| histories.versions.id_of(machine)), [0, 1, 0]);
    let _kept = plans[2].clone();
    drop(plans);
    histories.versions.drop_unused();
    assert_eq!(Vec::from_iter(histories.versions.by_id.keys()), [&0]);
}

#[test]
fn a_breakpoint_is_reached_on_entry_and_not_by_a_branch_that_was_only_tried() {
    let mut game = Game::new(&format!(r#"<Sequence><Check expression="hp == 0"/>{PATROL}</Sequence>{FLEE}"#));
    let machine = game.agent.machine().clone();
    let outline = Outline::of(&machine.plan.tree).encode();
    let at =
        |node| Breakpoint { template: "T".into(), outline: outline.clone(), node, expression: "".into(), agent: None };
    let armed = Breakpoint::arm(&[1, 2, 3, 4, 5].map(at), &machine.plan);
    let reached = [100.0, 5.0, 5.0, 0.0, 0.0].map(|hp| {
        let agent = &game.play([hp]).agent;
        Vec::from_iter(armed.iter().filter(|it| it.is_reached_by(agent)).map(|it| it.node))
    });
    assert_eq!(reached, [vec![], vec![4, 5], vec![], vec![1, 2, 3], vec![]]);
}

#[test]
fn a_breakpoint_takes_only_a_condition_without_chance() {
    let variables = variable_views(&machine(PATROL).plan.tree);
    assert!(condition("hp < 3 and time() > 1", &variables).unwrap().is_some());
    for (text, problem) in [
        ("hp", "must be a bool"),
        ("random() < hp", "cannot use `random`"),
        ("ph", "no variable"),
        ("dt() > 0", "cannot use `dt()`"),
    ] {
        assert!(condition(text, &variables).unwrap_err().contains(problem), "{text}");
    }
}

use super::world::World;
use crate::machine::{Agent, Machine};
use crate::tree::testing::{file, load};
use crate::tree::{NodeId, Status};
use crate::value::Value;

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

//! The verdicts against brute force: every blackboard, played on the real machine.

use super::{behavior, changes};
use crate::project::runnable::Runnable;
use crate::trial::scenario::{Scenario, Step};
use crate::trial::situations::scenario_reaching;
use crate::trial::{Trial, activity};
use behavior_tree::document::Document;
use behavior_tree::random::Random;
use std::collections::{BTreeMap, BTreeSet};

/// One value from each stretch that the tests below tell apart.
const VARIABLES: [(&str, &str, &[&str]); 4] = [
    ("a", "bool", &["false", "true"]),
    ("n", "int", &["-1", "0", "1", "2", "3"]),
    ("f", "float", &["0", "0.5", "0.75", "1", "2"]),
    ("s", "string", &["", "x", "y"]),
];

const TESTS: [&str; 12] = [
    "a",
    "not a",
    "n > 0",
    "n >= 1",
    "n == 2",
    "n less limit",
    "f >= 0.5",
    "f > 1",
    "s == 'x'",
    "s != 'y'",
    "a and n less 0",
    "a or f less 1",
];

fn pick(random: &mut Random, count: usize) -> usize {
    (random.unit() * count as f64) as usize
}

/// The draw numbered `slip` comes from another stream, which edits the tree in one place.
fn branch(random: &mut Random, depth: usize, slip: &mut usize) -> String {
    let mut draw = |count| {
        *slip = slip.wrapping_sub(1);
        (pick(random, count) + usize::from(*slip == 0)) % count
    };
    let (test, action, order) = (TESTS[draw(TESTS.len())], draw(4), draw(2));
    let inner = match depth {
        0 => format!("<Action behavior='A{action}'/>"),
        _ => {
            let mut children = [0; 3].map(|_| (pick(random, depth), random.word()));
            children.rotate_left(order);
            let children = children.map(|(depth, seed)| branch(&mut Random(seed), depth, slip));
            format!("<Priority>{}</Priority>", children.concat())
        }
    };
    if action == 0 && depth > 0 { inner } else { format!("<Condition expression=\"{test}\">{inner}</Condition>") }
}

fn file(nodes: &str, limit: usize) -> String {
    let variables = VARIABLES.map(|(name, ty, _)| format!("<Variable name='{name}' type='{ty}'/>")).concat();
    let board = format!("<BlackBoard>{variables}<Constant name='limit' type='int' value='{limit}'/></BlackBoard>");
    format!("<Root><BehaviorTemplate name='T'><BehaviorTree>{nodes}</BehaviorTree>{board}</BehaviorTemplate></Root>")
}

fn first_ticks(runnable: &Runnable) -> Vec<Trial> {
    let boards = VARIABLES.iter().fold(vec![BTreeMap::new()], |boards, (name, _, values)| {
        let with = |value: &&str| {
            let entry = (name.to_string(), value.to_string());
            boards.clone().into_iter().map(move |board| board.into_iter().chain([entry.clone()]).collect())
        };
        values.iter().flat_map(with).collect()
    });
    let play = |writes| Trial::play(runnable, &Scenario { seed: 0.0, steps: vec![Step { writes, ..Step::default() }] });
    boards.into_iter().map(|board| play(board).unwrap()).collect()
}

#[test]
fn two_plain_trees_get_an_example_exactly_when_some_blackboard_tells_them_apart() {
    let mut counts = [0; 2];
    for seed in 0..200 {
        let tree = |mut slip, limit| file(&branch(&mut Random(seed), 3, &mut slip), limit);
        let texts = [tree(0, 1), tree(1 + seed as usize % 20, 1 + usize::from(seed % 7 == 0))];
        let [old, new] = texts.each_ref().map(|text| Runnable::of(text));
        let differ = first_ticks(&old).iter().zip(first_ticks(&new)).any(|(a, b)| a.ran != b.ran);
        let said = behavior(Ok(old), Ok(new)).remove(0);
        assert!(
            said.contains(if differ { ": was " } else { "always choose alike" }),
            "seed {seed}: {said}\n{texts:#?}"
        );
        counts[usize::from(differ)] += usize::from(texts[0] != texts[1]);

        let [old, new] = texts.each_ref().map(|text| Document::parse("t.xml", &**text, 0).root.unwrap());
        assert_eq!(changes(&old, &new).is_empty(), texts[0] == texts[1], "seed {seed}");
    }
    assert!(counts.iter().all(|&count| count > 30), "too little was tried: {counts:?}");
}

#[test]
fn a_way_is_found_to_every_action_that_some_blackboard_reaches() {
    for seed in 0..60 {
        let runnable = Runnable::of(&file(&branch(&mut Random(seed), 3, &mut 0), 1));
        let reached = BTreeSet::from_iter(first_ticks(&runnable).iter().flat_map(Trial::reached));
        for node in reached.into_iter().filter(|&node| runnable.machine.plan.behavior(node).is_some()) {
            let (scenario, _) =
                scenario_reaching(&runnable, node).unwrap_or_else(|| panic!("seed {seed}, node {node}"));
            assert_eq!(scenario.steps.len(), 1, "seed {seed}, node {node}");
            assert!(Trial::play(&runnable, &scenario).unwrap().reached().contains(&node));
        }
    }
}

#[test]
fn a_way_sends_events_ends_actions_and_waits() {
    let nodes = "<Selector><Condition expression='not a'><Action behavior='Idle'/></Condition><Action behavior='Try'/>
        <On event='noise' when='noise.loud > n + 5'><Sequence><Action behavior='Go'/><Wait seconds='2'/>
        <Check expression='f * f > 50'/><Action behavior='Goal'/></Sequence></On></Selector>";
    let event = "<Root><Event name='noise'><Field name='loud' type='float'/></Event>";
    let runnable = Runnable::of(&file(nodes, 1).replace("<Root>", event));
    let (scenario, _) = scenario_reaching(&runnable, runnable.machine.plan.tree.nodes.len() as u32 - 1).unwrap();
    assert_eq!(activity::list(&Trial::play(&runnable, &scenario).unwrap().ran), "Goal");
}

#[test]
fn trees_that_only_begin_alike_are_not_said_to_be_alike() {
    let act = "<Action behavior='A'/>";
    let pairs = [
        (
            format!("<Condition expression='a'>{act}</Condition>"),
            format!("<Sequence><Check expression='a'/>{act}</Sequence>"),
        ),
        (format!("<Timeout seconds='1'>{act}</Timeout>"), format!("<Timeout seconds='limit + 1'>{act}</Timeout>")),
    ];
    for (old, new) in pairs {
        let said = behavior(Ok(Runnable::of(&file(&old, 1))), Ok(Runnable::of(&file(&new, 1))));
        assert!(said[0].contains("not proved"), "{said:?}");
    }
}

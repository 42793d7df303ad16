use super::{File, Named, record};
use crate::project::runnable::Runnable;
use crate::trial::scenario::{Scenario, SentEvent, Step};
use behavior_tree::random::Random;
use behavior_tree::tree::Status;

fn tree(nodes: &str) -> Runnable {
    let board = "<BlackBoard><Variable name='text' type='string'/><Variable name='n' type='int'/></BlackBoard>";
    let event =
        "<Event name='e'><Field name='at' type='string'/></Event><Function name='f' takes='string' type='int'/>";
    Runnable::of(&format!(
        "<Root>{event}<BehaviorTemplate name='T'><BehaviorTree>{nodes}</BehaviorTree>{board}</BehaviorTemplate></Root>"
    ))
}

fn difference(text: &str, runnable: &Runnable) -> Option<String> {
    let file = File::read(text).unwrap_or_else(|damage| panic!("{damage:?}\n{text}"));
    let found = file.replay(&file.sections[0], runnable, |_, _| ()).first_difference?;
    Some(format!("{}, tick {}: {}", found.line, found.tick, found.message))
}

#[test]
fn what_is_recorded_replays_whatever_its_names_and_values_are() {
    const TEXTS: [&str; 12] = ["", " ", "a b", "\"", "x)", "(y", "a = b, c", "nothing", "# 矿", "\n", "\\", "-> 1"];
    let runnable = tree(
        "<Priority><On event='e'><Action behavior='error' at='{e.at}'/></On>
        <Condition expression='f(text) > n'><Action behavior='Go (now)' to='{text}'/></Condition>
        <Random><Action behavior='nothing'/><Send event='e' at='{text}'/><Action behavior='x'/></Random></Priority>",
    );
    for seed in 0..200 {
        let mut random = Random(seed);
        let mut pick = |count: usize| (random.unit() * count as f64) as usize;
        let steps = (0..12).map(|_| {
            let (mut step, text) =
                (Step { dt: [0.0, 0.25, 1.0 / 60.0, 1e-7][pick(4)], ..Step::default() }, TEXTS[pick(12)]);
            match pick(8) {
                0 => _ = step.writes.insert("text".into(), text.into()),
                1 => step.events.push(SentEvent { name: "e".into(), fields: [("at".into(), text.into())].into() }),
                2 => _ = step.functions.insert(format!("f({text})"), Some("1".into())),
                3 => _ = step.functions.insert("f".into(), [None, Some("2".into())][pick(2)].clone()),
                _ => {}
            }
            step.results.insert(
                ["error", "Go (now)", "nothing", "x"][pick(4)].into(),
                [Status::Success, Status::Failure][pick(2)],
            );
            step
        });
        let (scenario, name) =
            (Scenario { seed: seed as f64 / 2.0, steps: steps.collect() }, TEXTS[seed as usize % 12]);
        let text = File::read("").unwrap().with(name, &record(name, &runnable, &scenario).unwrap());
        assert_eq!(difference(&text, &runnable), None, "{text}");
        assert_eq!(File::read(&text).unwrap().sections[0].name, name);
    }
}

#[test]
fn accepting_changes_only_the_lines_that_differ() {
    let text = "scenarios 1\nscenario S\n# Why.\n  set gone = 1\n\ttick 1 -> A\n  tick 1 x 3 -> A\n  tick 1\n";
    let runnable = tree(
        "<Priority><Condition expression='time() > 2'><Action behavior='B' n='1'/></Condition><Action behavior='A' n='1'/></Priority>",
    );
    assert_eq!(difference(text, &runnable).unwrap(), "4, tick 1: there is no variable `gone`");
    assert_eq!(difference(&text.replace("gone", "n"), &runnable).unwrap(), "6, tick 3: was `A`, now `B(n = 1)`");
    let file = File::read(text).unwrap();
    let accepted = file.replacing(file.replay(&file.sections[0], &runnable, |_, _| ()).amendments);
    assert_eq!(
        accepted,
        "scenarios 1\nscenario S\n# Why.\n\ttick 1 -> A\n  tick 1 -> A\n  tick 1 x 2 -> B(n = 1)\n  tick 1\n"
    );
}

#[test]
fn a_rename_leaves_other_things_of_that_name() {
    let file =
        File::read("scenarios 1\nscenario a\n set a = a\n send a(a = a)\n once a fails\n tick 0 -> a(a = a) sent, a\n")
            .unwrap();
    let renamed = |named| file.renaming(&named, ["a", "b"], |_| true).replace('\n', "|");
    assert!(
        renamed(Named::Variable).ends_with("a| set b = a| send a(a = a)| once a fails| tick 0 -> a(a = a) sent, a|")
    );
    assert!(renamed(Named::Action).ends_with("a| set a = a| send a(a = a)| once b fails| tick 0 -> a(a = a) sent, b|"));
    assert!(renamed(Named::Field("a".into())).ends_with("send a(b = a)| once a fails| tick 0 -> a(b = a) sent, a|"));
}

#[test]
fn damage_is_named_with_its_line() {
    for (text, line, message) in [
        ("scenario A", 1, "begins with the line `scenarios 1`"),
        ("\nscenarios 2", 2, "update the program"),
        ("scenarios 1\ntick 1", 2, "in no scenario"),
        ("scenarios 1\nscenario A\nscenario A", 3, "rename one"),
        ("scenarios 1\nscenario A\n  tik 1", 3, "did you mean `tick`?"),
        ("scenarios 1\nscenario A\n  tick 0,5", 3, "write it like `tick 0.25"),
        ("scenarios 1\nscenario A\n  tick 1/0", 3, "write it like"),
        ("scenarios 1\nscenario A\n  set hp 3", 3, "write it like `set hp = 20`"),
        ("scenarios 1\n<<<<<<< HEAD", 2, "git's conflict"),
        ("scenarios 1\nscenario A\n tick 1 x 99999999999", 3, "over the limit"),
    ] {
        let damage = File::read(text).err().unwrap();
        assert!(damage.line == line && damage.message.contains(message), "{text}: {damage:?}");
    }
}

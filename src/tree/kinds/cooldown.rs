use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Cooldown"],
    "Fails for a while after its child succeeds, or stops after it has been running.",
    Children::One,
    Role::Rule(&Cooldown),
    Writes::Nothing,
)
.with(&[
    Attribute::required("seconds", Holds::Seconds, "How long it cools."),
    Attribute::required(
        "after",
        Holds::Word(&["start", "failure", "any"]),
        "Cool when the child starts, when it fails, or when it stops in any way.",
    )
    .or(-1.0, "when it succeeds, or stops after running"),
    Attribute::required("name", Holds::Name, "An agent's Cooldowns of one name cool together.").or(0.0, "none"),
    Attribute::required(
        "shared",
        Holds::Flag,
        "Those of this name cool together for all agents of the shared blackboard.",
    )
    .or(0.0, "false"),
]);

const READY_AT: usize = 0;
/// 1 when the child was running before this tick.
const HAS_RUN: usize = 1;

struct Cooldown;

fn cool(node: &mut Visit) {
    node.memory[READY_AT] = node.now.0 + node.attributes[0];
}

impl Rule for Cooldown {
    fn memory(&self) -> Memory {
        Memory { lasting: true, ..Memory::of(2) }
    }

    fn unchanged_until(&self, node: &Visit) -> Option<f64> {
        (node.memory[HAS_RUN] != 0.0).then_some(f64::INFINITY)
    }

    fn tick(&self, node: &mut Visit) -> Step {
        let has_run = node.current.is_some();
        node.memory[HAS_RUN] = f64::from(has_run);
        if has_run || node.now.has_reached(node.memory[READY_AT]) {
            Step::Child(0)
        } else {
            Step::Done(Status::Failure)
        }
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        if status == Status::Success || (status == Status::Failure && node.memory[HAS_RUN] != 0.0) {
            cool(node);
        }
        Step::Done(status)
    }

    fn interrupted(&self, node: &mut Visit) {
        if node.current.is_some() {
            cool(node);
        }
    }

    fn reason(&self, node: &Visit, status: Status) -> Option<String> {
        let ready_at = node.memory[READY_AT];
        if !node.now.has_reached(ready_at) {
            return Some(format!("cooling for {} more", show_seconds(ready_at - node.now.0)));
        }
        (status == Status::Failure && node.current.is_none()).then(|| "it was cooling".into())
    }
}

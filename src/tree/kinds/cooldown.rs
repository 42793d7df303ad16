use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Cooldown"],
    "Fails for a while after its child succeeds, or stops after it has been running.",
    Children::One,
    Role::Rule(&Cooldown(After::Use)),
    Writes::Nothing,
)
.with(&[
    Attribute::required("seconds", Holds::Seconds, "How long it cools."),
    Attribute::required(
        "after",
        Holds::Word(&["start", "failure", "any"]),
        "Cool when the child starts, when it fails, or when it stops in any way.",
    )
    .or(-1.0, "when it succeeds, or stops after running")
    .fixed(),
    Attribute::required("name", Holds::Name, "An agent's Cooldowns of one name cool together.").or(0.0, "none"),
    Attribute::required(
        "shared",
        Holds::Flag,
        "Those of this name cool together for all agents of the shared blackboard.",
    )
    .or(0.0, "false")
    .fixed(),
]);

/// On the agent's clock. With a name, it is only what the node last saw of the common timer.
const READY_AT: usize = 0;
/// 1 once the child is known to have been running.
const HAS_RUN: usize = 1;

struct Cooldown(After);

#[derive(Clone, Copy, PartialEq)]
enum After {
    /// The child succeeds, or stops in any way after it has been running.
    Use,
    Start,
    Failure,
    Any,
}

fn cool(node: &mut Visit) {
    let (now, seconds) = (node.now.0, node.attributes[0]);
    match *node.named.sharing {
        Sharing::Nobody => node.memory[READY_AT] = now + seconds,
        Sharing::Agent(timer) => node.named.timers[timer] = node.named.timers[timer].max(now + seconds),
        Sharing::Squad(ref name) => node.named.squad.cool(name, seconds),
    }
    is_ready(node);
}

/// Also brings `READY_AT` up to date.
fn is_ready(node: &mut Visit) -> bool {
    match *node.named.sharing {
        Sharing::Nobody => {}
        Sharing::Agent(timer) => node.memory[READY_AT] = node.named.timers[timer],
        Sharing::Squad(ref name) => {
            let left = node.named.squad.cooling_for(name).max(0.0);
            node.memory[READY_AT] = node.now.0 + left;
            return Time(0.0).has_reached(left);
        }
    }
    node.now.has_reached(node.memory[READY_AT])
}

impl Rule for Cooldown {
    fn variant(&self, written: &[Option<f64>]) -> Option<&'static dyn Rule> {
        static BY_WORD: [Cooldown; 3] = [Cooldown(After::Start), Cooldown(After::Failure), Cooldown(After::Any)];
        Some(&BY_WORD[written[1]? as usize])
    }

    fn memory(&self) -> Memory {
        Memory { lasting: true, ..Memory::of(2) }
    }

    fn passes_running(&self) -> bool {
        self.0 != After::Start
    }

    fn unchanged_until(&self, node: &Visit) -> Option<f64> {
        (node.memory[HAS_RUN] != 0.0).then_some(f64::INFINITY)
    }

    fn tick(&self, node: &mut Visit) -> Step {
        let has_run = node.current.is_some();
        node.memory[HAS_RUN] = f64::from(has_run);
        if has_run || is_ready(node) { Step::Child(0) } else { Step::Done(Status::Failure) }
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        let has_run = node.memory[HAS_RUN] != 0.0;
        let cools = match self.0 {
            After::Use => status == Status::Success || (status == Status::Failure && has_run),
            After::Start => status != Status::Failure && !has_run,
            After::Failure => status == Status::Failure,
            After::Any => status != Status::Running,
        };
        if cools {
            cool(node);
            if self.0 == After::Start {
                node.memory[HAS_RUN] = 1.0;
            }
        }
        Step::Done(status)
    }

    fn interrupted(&self, node: &mut Visit) {
        let cools = match self.0 {
            After::Use | After::Any => true,
            After::Start => node.memory[HAS_RUN] == 0.0,
            After::Failure => false,
        };
        if cools && node.current.is_some() {
            cool(node);
        }
    }

    fn reason(&self, node: &Visit, status: Status) -> Option<String> {
        let ready_at = node.memory[READY_AT];
        if !node.now.has_reached(ready_at) {
            let whose = if let Sharing::Squad(_) = node.named.sharing { ", with all who share it" } else { "" };
            return Some(format!("cooling for {} more{whose}", show_seconds(ready_at - node.now.0)));
        }
        (status == Status::Failure && node.current.is_none()).then(|| "it was cooling".into())
    }
}

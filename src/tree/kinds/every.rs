use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Every"],
    "Starts its child on entry and again at a steady rate. Ignores its result, and never ends.",
    Children::One,
    Role::Rule(&Every),
    Writes::Nothing,
)
.with(&[Attribute::required("seconds", Holds::Seconds, "The time from one start to the next.")]);

const ENTERED: usize = 0;
const LAST_START: usize = 1;

struct Every;

/// The first multiple since entry that comes after the last start. Counting from entry keeps the rounds from drifting.
fn due(node: &Visit) -> f64 {
    let (entered, last, seconds) = (node.memory[ENTERED], node.memory[LAST_START], node.attributes[0]);
    let rounds = ((last - entered + Time::TOLERANCE) / seconds).floor() + 1.0;
    // With 0 seconds the first is no number, and `min` then gives the second.
    (entered + rounds * seconds).min(last + seconds + Time::TOLERANCE)
}

impl Rule for Every {
    fn stays(&self) -> bool {
        true
    }

    fn memory(&self) -> Memory {
        Memory::of(2)
    }

    fn unchanged_until(&self, node: &Visit) -> Option<f64> {
        Some(if node.child_runs { f64::INFINITY } else { due(node) })
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if node.fresh {
            node.memory.fill(node.now.0);
        } else if !node.child_runs {
            if !node.now.has_reached(due(node)) {
                return Step::Done(Status::Running);
            }
            node.memory[LAST_START] = node.now.0;
        }
        Step::Child(0)
    }

    fn after_child(&self, _node: &mut Visit, _child: usize, _status: Status) -> Step {
        Step::Done(Status::Running)
    }

    fn reason(&self, node: &Visit, status: Status) -> Option<String> {
        let left = (due(node) - node.now.0).max(0.0);
        (status == Status::Running && !node.child_runs).then(|| format!("the next round is in {}", show_seconds(left)))
    }
}

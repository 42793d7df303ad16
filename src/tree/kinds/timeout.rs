use super::prelude::*;

use super::wait::{STARTED, deadline, start_on_entry};

pub static KIND: Kind = Kind::new(
    &["Timeout"],
    "Fails a child that is still running when the time is up.",
    Children::One,
    Role::Rule(&Timeout),
    Writes::Nothing,
)
.with(&[Attribute::required("seconds", Holds::Seconds, "How long the child may run.")]);

struct Timeout;

impl Rule for Timeout {
    fn stays(&self) -> bool {
        true
    }

    fn memory(&self) -> Memory {
        Memory::of(STARTED + 1)
    }

    fn passes_running(&self) -> bool {
        false
    }

    fn unchanged_until(&self, node: &Visit) -> Option<f64> {
        Some(deadline(node))
    }

    fn tick(&self, node: &mut Visit) -> Step {
        start_on_entry(node);
        Step::Child(0)
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        Step::Done(match status {
            Status::Running if node.now.has_reached(deadline(node)) => Status::Failure,
            status => status,
        })
    }

    fn reason(&self, node: &Visit, status: Status) -> Option<String> {
        match status {
            Status::Running => Some(format!("{} left", show_seconds(deadline(node) - node.now.0))),
            Status::Failure if node.now.has_reached(deadline(node)) => Some("the time was up".into()),
            _ => None,
        }
    }
}

use super::prelude::*;

pub static KIND: Kind =
    Kind::new(&["Wait"], "Runs until the time is up.", Children::None, Role::Rule(&Wait), Writes::Nothing)
        .with(&[Attribute::required("seconds", Holds::Seconds, "How long to wait.")]);

/// The start is kept, and not the deadline, so that an edited `seconds` counts from it after a reload.
pub(super) const STARTED: usize = 0;

pub(super) fn start_on_entry(node: &mut Visit) {
    if node.fresh {
        node.memory[STARTED] = node.now.0;
    }
}

pub(super) fn deadline(node: &Visit) -> f64 {
    node.memory[STARTED] + node.attributes[0]
}

struct Wait;

impl Rule for Wait {
    fn memory(&self) -> Memory {
        Memory::of(STARTED + 1)
    }

    fn unchanged_until(&self, node: &Visit) -> Option<f64> {
        Some(deadline(node))
    }

    fn tick(&self, node: &mut Visit) -> Step {
        start_on_entry(node);
        Step::Done(if node.now.has_reached(deadline(node)) { Status::Success } else { Status::Running })
    }

    fn reason(&self, node: &Visit, status: Status) -> Option<String> {
        (status == Status::Running).then(|| format!("waiting for {} more", show_seconds(deadline(node) - node.now.0)))
    }
}

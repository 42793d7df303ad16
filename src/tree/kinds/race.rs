use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Race"],
    "Ticks all its children; the first to end decides.",
    Children::Many,
    Role::Rule(&Race),
    Writes::Nothing,
);

struct Race;

impl Rule for Race {
    fn concurrent(&self) -> bool {
        true
    }

    fn unchanged_until(&self, _node: &Visit) -> Option<f64> {
        Some(f64::INFINITY)
    }

    fn after_child(&self, node: &mut Visit, child: usize, status: Status) -> Step {
        in_order(node, child, status, Status::Running)
    }
}

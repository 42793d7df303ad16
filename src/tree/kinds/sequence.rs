use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Sequence"],
    "Runs its children one after another, and fails with the first that fails.",
    Children::Many,
    Role::Rule(&Sequence),
    Writes::Nothing,
)
.with(&[Attribute::required("resume", Holds::Flag, "After an interruption, come back at the interrupted step.")
    .or(0.0, "false")]);

struct Sequence;

impl Rule for Sequence {
    fn stays(&self) -> bool {
        true
    }

    fn tick(&self, node: &mut Visit) -> Step {
        let resumed = node.interrupted_at.filter(|_| node.attributes[0] != 0.0);
        Step::Child(node.current.or(resumed).unwrap_or(0))
    }

    fn after_child(&self, node: &mut Visit, child: usize, status: Status) -> Step {
        in_order(node, child, status, Status::Success)
    }
}

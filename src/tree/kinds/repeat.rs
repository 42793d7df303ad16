use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Repeat"],
    "Runs its child again, on the next tick, each time it succeeds. Fails when it fails.",
    Children::One,
    Role::Rule(&Again(Status::Success)),
    Writes::Nothing,
)
.with(&[Attribute::required("count", Holds::Count, "Succeed after this many rounds.").or(f64::INFINITY, "never")]);

const ROUNDS: usize = 0;

/// Goes round again on this status, and ends with it after `count` rounds.
pub(super) struct Again(pub Status);

impl Rule for Again {
    fn stays(&self) -> bool {
        true
    }

    fn memory(&self) -> Memory {
        Memory::of(1)
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if node.attributes[0] == 0.0 { Step::Done(self.0) } else { Step::Child(0) }
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        if status != self.0 {
            return Step::Done(status);
        }
        node.memory[ROUNDS] += 1.0;
        Step::Done(if node.memory[ROUNDS] >= node.attributes[0] { status } else { Status::Running })
    }

    fn reason(&self, node: &Visit, _status: Status) -> Option<String> {
        let (rounds, count) = (node.memory[ROUNDS], node.attributes[0]);
        count.is_finite().then(|| format!("{rounds} of {count} rounds done"))
    }
}

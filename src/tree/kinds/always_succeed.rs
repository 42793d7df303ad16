use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["AlwaysSucceed"],
    "Succeeds when its child ends, either way.",
    Children::One,
    Role::Rule(&Always(Status::Success)),
    Writes::Nothing,
);

pub(super) struct Always(pub Status);

impl Rule for Always {
    fn stays(&self) -> bool {
        true
    }

    fn after_child(&self, _node: &mut Visit, _child: usize, status: Status) -> Step {
        Step::Done(if status == Status::Running { status } else { self.0 })
    }
}

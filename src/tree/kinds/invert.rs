use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Invert"],
    "Swaps its child's success and failure.",
    Children::One,
    Role::Rule(&Invert),
    Writes::Nothing,
);

struct Invert;

impl Rule for Invert {
    fn stays(&self) -> bool {
        true
    }

    fn after_child(&self, _node: &mut Visit, _child: usize, status: Status) -> Step {
        Step::Done(match status {
            Status::Success => Status::Failure,
            Status::Failure => Status::Success,
            running => running,
        })
    }
}

use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Selector"],
    "Tries its children in order until one does not fail, and stays with a running child.",
    Children::Many,
    Role::Rule(&Selector),
    Writes::Nothing,
);

struct Selector;

impl Rule for Selector {
    fn stays(&self) -> bool {
        true
    }

    fn tick(&self, node: &mut Visit) -> Step {
        Step::Child(node.current.unwrap_or(0))
    }

    fn after_child(&self, node: &mut Visit, child: usize, status: Status) -> Step {
        in_order(node, child, status, Status::Failure)
    }
}

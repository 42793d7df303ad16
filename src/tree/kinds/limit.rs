use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Limit"],
    "Fails once its child has succeeded a number of times in the agent's life.",
    Children::One,
    Role::Rule(&Limit),
    Writes::Nothing,
)
.with(&[Attribute::required("count", Holds::Count, "How many successes are allowed.")]);

const SUCCESSES: usize = 0;

struct Limit;

impl Rule for Limit {
    fn stays(&self) -> bool {
        true
    }

    fn memory(&self) -> Memory {
        Memory { lasting: true, ..Memory::of(1) }
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if node.memory[SUCCESSES] >= node.attributes[0] { Step::Done(Status::Failure) } else { Step::Child(0) }
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        node.memory[SUCCESSES] += f64::from(status == Status::Success);
        Step::Done(status)
    }

    fn reason(&self, node: &Visit, _status: Status) -> Option<String> {
        Some(format!("{} of {} used", node.memory[SUCCESSES], node.attributes[0]))
    }
}

use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Slot"],
    "Holds one of a few places among the agents of its shared blackboard while its child runs. Fails if all are taken.",
    Children::One,
    Role::Rule(&Slot),
    Writes::Nothing,
)
.with(&[
    Attribute::required("name", Holds::Name, "Slots of one name share their places."),
    Attribute::required("count", Holds::Count, "How many agents may hold it at once.").or(1.0, "1"),
]);

/// How many other agents held it on entry.
const OTHERS: usize = 0;

struct Slot;

fn name<'a>(node: &Visit<'a>) -> &'a std::sync::Arc<str> {
    let Sharing::Squad(name) = node.named.sharing else { unreachable!("a Slot's name is its squad's") };
    name
}

impl Rule for Slot {
    fn stays(&self) -> bool {
        true
    }

    fn memory(&self) -> Memory {
        Memory::of(1)
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if !node.child_runs {
            node.memory[OTHERS] = node.named.squad.other_holders(name(node)).into();
            if node.memory[OTHERS] >= node.attributes[0] {
                return Step::Done(Status::Failure);
            }
            self.joined(node);
        }
        Step::Child(0)
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        if status != Status::Running {
            self.interrupted(node);
        }
        Step::Done(status)
    }

    fn interrupted(&self, node: &mut Visit) {
        node.named.squad.release(node.named.node);
    }

    fn joined(&self, node: &mut Visit) {
        let name = name(node);
        node.named.squad.hold(node.named.node, name);
    }

    fn reason(&self, node: &Visit, status: Status) -> Option<String> {
        match status {
            Status::Failure if node.current.is_none() => {
                Some(format!("the {} slot is full: {} of {}", name(node), node.memory[OTHERS], node.attributes[0]))
            }
            Status::Running => Some(format!("it has a place in the {} slot", name(node))),
            _ => None,
        }
    }
}

use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["ForEach"],
    "Runs its child for each item of a list, one round a tick. Fails when it fails.",
    Children::One,
    Role::Rule(&ForEach),
    Writes::Variable,
)
.with(&[
    Attribute::required("in", Holds::List, "An object that is a Lua list; nil is empty."),
    Attribute::required("as", Holds::Variable, "The variable that is given each item."),
    Attribute::required("resume", Holds::Flag, "After an interruption, come back at the interrupted item.")
        .or(0.0, "false"),
]);

/// The index of the item that it is at. It lasts, for `resume`.
const ITEM: usize = 0;

struct ForEach;

fn ask(node: &Visit, call: Call) -> Step {
    Step::Call(call, node.memory[ITEM] as u32)
}

fn go_on(node: &Visit) -> Step {
    if node.child_runs { Step::Child(0) } else { ask(node, Call::PutItem) }
}

impl Rule for ForEach {
    fn stays(&self) -> bool {
        true
    }

    fn memory(&self) -> Memory {
        Memory { lasting: true, ..Memory::of(1) }
    }

    fn tick(&self, node: &mut Visit) -> Step {
        let resumes = node.interrupted_at.is_some() && node.attributes[0] != 0.0;
        if node.fresh && !resumes {
            node.memory[ITEM] = 0.0;
        }
        if node.fresh || node.edited { Step::Store } else { go_on(node) }
    }

    fn after_store(&self, node: &mut Visit) -> Step {
        go_on(node)
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        if status != Status::Success {
            return Step::Done(status);
        }
        node.memory[ITEM] += 1.0;
        ask(node, Call::HasItem)
    }

    fn after_call(&self, _node: &mut Visit, call: Call, has_item: bool) -> Step {
        match (call, has_item) {
            (_, false) => Step::Done(Status::Success),
            (Call::PutItem, true) => Step::Child(0),
            (_, true) => Step::Done(Status::Running),
        }
    }

    fn reason(&self, node: &Visit, status: Status) -> Option<String> {
        let done = node.memory[ITEM];
        Some(match status {
            Status::Success if done == 0.0 => "the list is empty".into(),
            Status::Success => format!("the list ended with item {done}"),
            Status::Running if !node.child_runs => format!("item {done} is done"),
            _ => format!("at item {}", done + 1.0),
        })
    }
}

use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Parallel"],
    "Ticks all its unfinished children. Succeeds once enough have, and fails once that cannot happen.",
    Children::Many,
    Role::Rule(&Parallel),
    Writes::Nothing,
)
.with(&[Attribute::required("success", Holds::Count, "How many children must succeed.").or(ALL, "all")]);

const ALL: f64 = -1.0;

/// Its own numbers count the children that ended each way. A child's number is 1 more than the index of its count.
const SUCCEEDED: usize = 0;
const FAILED: usize = 1;

struct Parallel;

fn needed(node: &Visit) -> f64 {
    if node.attributes[0] == ALL { node.children as f64 } else { node.attributes[0] }
}

fn go_on(node: &Visit, from: usize) -> Step {
    if node.memory[SUCCEEDED] >= needed(node) {
        Step::Done(Status::Success)
    } else if node.children as f64 - node.memory[FAILED] < needed(node) {
        Step::Done(Status::Failure)
    } else {
        (from..node.children).find(|&child| node.columns[child] == 0.0).map_or(Step::Done(Status::Running), Step::Child)
    }
}

impl Rule for Parallel {
    fn memory(&self) -> Memory {
        Memory { columns: 1, ..Memory::of(2) }
    }

    fn concurrent(&self) -> bool {
        true
    }

    fn unchanged_until(&self, _node: &Visit) -> Option<f64> {
        Some(f64::INFINITY)
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if node.fresh {
            node.columns.fill(0.0);
        }
        go_on(node, 0)
    }

    fn after_child(&self, node: &mut Visit, child: usize, status: Status) -> Step {
        if status != Status::Running {
            let count = if status == Status::Success { SUCCEEDED } else { FAILED };
            node.memory[count] += 1.0;
            node.columns[child] = count as f64 + 1.0;
        }
        go_on(node, child + 1)
    }

    fn restored(&self, node: &mut Visit) {
        for count in [SUCCEEDED, FAILED] {
            node.memory[count] = node.columns.iter().filter(|&&ended| ended == count as f64 + 1.0).count() as f64;
        }
    }

    fn reason(&self, node: &Visit, _status: Status) -> Option<String> {
        Some(format!("{} of the {} needed have succeeded", node.memory[SUCCEEDED], needed(node)))
    }
}

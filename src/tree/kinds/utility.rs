use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Utility"],
    "A Priority whose order, on every tick, is by each child's score, highest first.",
    Children::Many,
    Role::Rule(&Utility),
    Writes::Nothing,
)
.with(&[Attribute::required("inertia", Holds::Number, "Added to the running child's score.").or(0.0, "0")])
.asking_children(Attribute::required("score", Holds::Number, "How much it is wanted.").on_every_tick());

/// How far along this tick's order it is. The columns are the scores, then that order.
const TRIED: usize = 0;

struct Utility;

fn next_in_order(node: &Visit) -> Step {
    let next = node.columns.get(node.children + node.memory[TRIED] as usize);
    next.map_or(Step::Done(Status::Failure), |&next| Step::Child(next as usize))
}

impl Rule for Utility {
    fn memory(&self) -> Memory {
        Memory { columns: 2, ..Memory::of(1) }
    }

    fn reconsiders(&self) -> bool {
        true
    }

    fn tick(&self, node: &mut Visit) -> Step {
        let (scores, order) = node.columns.split_at_mut(node.children);
        rank(order, |child| scores[child] + if node.current == Some(child) { node.attributes[0] } else { 0.0 });
        // A child at which the node was held, and which has now failed, goes in front to be passed over.
        let failed = order.iter().position(|&child| Some(child as usize) == node.current && !node.child_runs);
        order[..=failed.unwrap_or(0)].rotate_right(1);
        node.memory[TRIED] = f64::from(failed.is_some());
        next_in_order(node)
    }

    fn after_held_failure(&self) -> Step {
        Step::Reconsider
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        if status != Status::Failure {
            return Step::Done(status);
        }
        node.memory[TRIED] += 1.0;
        next_in_order(node)
    }

    fn reason(&self, node: &Visit, _status: Status) -> Option<String> {
        let inertia = node.attributes[0];
        (inertia != 0.0).then(|| format!("the running child gets {} more", show_number(inertia)))
    }
}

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

impl Rule for Utility {
    fn memory(&self) -> Memory {
        Memory { columns: 2, ..Memory::of(1) }
    }

    fn tick(&self, node: &mut Visit) -> Step {
        let (scores, order) = node.columns.split_at_mut(node.children);
        rank(order, |child| scores[child] + if node.current == Some(child) { node.attributes[0] } else { 0.0 });
        node.memory[TRIED] = 0.0;
        Step::Child(order[0] as usize)
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        if status != Status::Failure {
            return Step::Done(status);
        }
        node.memory[TRIED] += 1.0;
        let next = node.columns.get(node.children + node.memory[TRIED] as usize);
        next.map_or(Step::Done(status), |&next| Step::Child(next as usize))
    }

    fn reason(&self, node: &Visit, _status: Status) -> Option<String> {
        let inertia = node.attributes[0];
        (inertia != 0.0).then(|| format!("the running child gets {} more", show_number(inertia)))
    }
}

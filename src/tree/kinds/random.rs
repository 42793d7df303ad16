use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Random"],
    "Shuffles its children by weight on entry, then acts as a Selector.",
    Children::Many,
    Role::Rule(&Random),
    Writes::Nothing,
)
.with(&[Attribute::required("repeats", Holds::Flag, "If false, the child that last ran or succeeded comes last.")
    .or(1.0, "true")])
.asking_children(
    Attribute::required("weight", Holds::Weight, "How likely it is to come first; 0 leaves it out.").or(1.0, "1"),
);

/// How far along the shuffled order it is.
const TRIED: usize = 0;

struct Random;

/// The columns: each child's weight, its draw (0 when left out), and the children in the order of their draws.
fn columns<'a>(node: &'a mut Visit) -> (&'a [f64], &'a mut [f64], &'a mut [f64]) {
    let (weights, rest) = node.columns.split_at_mut(node.children);
    let (draws, order) = rest.split_at_mut(node.children);
    (weights, draws, order)
}

/// Sorting by weight over an exponential draw is the same as picking by weight again and again.
/// `libm` gives the same logarithm on every platform.
fn shuffle(node: &mut Visit) {
    let (mut random, current) = (*node.random, node.current);
    let (weights, draws, _) = columns(node);
    for (child, (&weight, draw)) in weights.iter().zip(draws).enumerate() {
        let drawn = (weight / libm::log(1.0 - random.unit()).abs()).clamp(f64::MIN_POSITIVE, f64::MAX);
        *draw = if current == Some(child) {
            f64::INFINITY
        } else if weight > 0.0 {
            drawn
        } else {
            0.0
        };
    }
    *node.random = random;
    Random.restored(node);
}

fn next_in_order(node: &mut Visit) -> Step {
    let tried = node.memory[TRIED] as usize;
    let (_, draws, order) = columns(node);
    let child = order.get(tried).map(|&child| child as usize).filter(|&child| draws[child] > 0.0);
    child.map_or(Step::Done(Status::Failure), Step::Child)
}

impl Rule for Random {
    fn stays(&self) -> bool {
        true
    }

    fn memory(&self) -> Memory {
        Memory { columns: 3, ..Memory::of(1) }
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if node.fresh {
            shuffle(node);
        }
        node.current.map_or_else(|| next_in_order(node), Step::Child)
    }

    fn after_child(&self, node: &mut Visit, _child: usize, status: Status) -> Step {
        if status != Status::Failure {
            return Step::Done(status);
        }
        node.memory[TRIED] += 1.0;
        next_in_order(node)
    }

    fn restored(&self, node: &mut Visit) {
        let current = node.current;
        let (_, draws, order) = columns(node);
        rank(order, |child| draws[child]);
        node.memory[TRIED] = order.iter().position(|&child| Some(child as usize) == current).unwrap_or(0) as f64;
    }
}

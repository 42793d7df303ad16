use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Random"],
    "Shuffles its children by weight on entry, then acts as a Selector.",
    Children::Many,
    Role::Rule(&Random { repeats: true }),
    Writes::Nothing,
)
.with(&[Attribute::required("repeats", Holds::Flag, "If false, the child that last ran or succeeded comes last.")
    .or(1.0, "true")
    .fixed()])
.asking_children(
    Attribute::required("weight", Holds::Weight, "How likely it is to come first; 0 leaves it out.").or(1.0, "1"),
);

/// How far along the shuffled order it is.
const TRIED: usize = 0;
/// Only without repeats: 1 more than the position of the child that last ran or succeeded.
const LAST: usize = 1;

struct Random {
    repeats: bool,
}

/// The columns: each child's weight, its draw (0 when left out), and the children in the order of their draws.
fn columns<'a>(node: &'a mut Visit) -> (&'a [f64], &'a mut [f64], &'a mut [f64]) {
    let (weights, rest) = node.columns.split_at_mut(node.children);
    let (draws, order) = rest.split_at_mut(node.children);
    (weights, draws, order)
}

/// Sorting by weight over an exponential draw is the same as picking by weight again and again.
/// `libm` gives the same logarithm on every platform.
fn shuffle(node: &mut Visit) {
    let (mut random, current, last) = (*node.random, node.current, node.memory.get(LAST).copied());
    let (weights, draws, _) = columns(node);
    for (child, (&weight, draw)) in weights.iter().zip(draws).enumerate() {
        let drawn = (weight / libm::log(1.0 - random.unit()).abs()).clamp(f64::MIN_POSITIVE, f64::MAX);
        *draw = if current == Some(child) {
            f64::INFINITY
        } else if weight > 0.0 && last == Some(child as f64 + 1.0) {
            f64::MIN_POSITIVE
        } else if weight > 0.0 {
            drawn
        } else {
            0.0
        };
    }
    *node.random = random;
    sort(node);
}

fn sort(node: &mut Visit) {
    let current = node.current;
    let (_, draws, order) = columns(node);
    rank(order, |child| draws[child]);
    node.memory[TRIED] = order.iter().position(|&child| Some(child as usize) == current).unwrap_or(0) as f64;
}

fn next_in_order(node: &mut Visit) -> Step {
    let tried = node.memory[TRIED] as usize;
    let (_, draws, order) = columns(node);
    let child = order.get(tried).map(|&child| child as usize).filter(|&child| draws[child] > 0.0);
    child.map_or(Step::Done(Status::Failure), Step::Child)
}

impl Rule for Random {
    fn variant(&self, written: &[Option<f64>]) -> Option<&'static dyn Rule> {
        if written[0] == Some(0.0) { Some(&Random { repeats: false }) } else { None }
    }

    fn passes_running(&self) -> bool {
        self.repeats
    }

    fn unchanged_until(&self, _node: &Visit) -> Option<f64> {
        Some(f64::INFINITY)
    }

    fn stays(&self) -> bool {
        true
    }

    fn memory(&self) -> Memory {
        Memory { own: if self.repeats { 1 } else { 2 }, columns: 3, lasting: !self.repeats }
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if node.fresh {
            shuffle(node);
        }
        node.current.map_or_else(|| next_in_order(node), Step::Child)
    }

    fn after_child(&self, node: &mut Visit, child: usize, status: Status) -> Step {
        if status != Status::Failure {
            if !self.repeats {
                node.memory[LAST] = child as f64 + 1.0;
            }
            return Step::Done(status);
        }
        node.memory[TRIED] += 1.0;
        next_in_order(node)
    }

    fn restored(&self, node: &mut Visit) {
        sort(node);
    }
}

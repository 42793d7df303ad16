//! Walks includes and subtrees. It keeps its own stack, as a chain of either may be longer than the host's allows.

use crate::source::Span;

/// Names shown at each end of a long cycle.
const SHOWN: usize = 4;

#[derive(Clone, Copy)]
enum Mark {
    Unseen,
    /// At this place on the path.
    Open(usize),
    Done,
}

/// All that `starts` lead to, each after what it leads to. An edge that closes a cycle goes to `on_cycle` instead.
pub fn post_order(
    edges: &[Vec<(usize, Span)>],
    starts: impl IntoIterator<Item = usize>,
    mut on_cycle: impl FnMut(&[usize], Span),
) -> Vec<usize> {
    let mut marks = vec![Mark::Unseen; edges.len()];
    let mut unfollowed: Vec<_> = edges.iter().map(|edges| edges.iter()).collect();
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for start in starts {
        if matches!(marks[start], Mark::Unseen) {
            marks[start] = Mark::Open(0);
            path.push(start);
        }
        while let Some(&here) = path.last() {
            let Some(&(next, span)) = unfollowed[here].next() else {
                marks[here] = Mark::Done;
                order.extend(path.pop());
                continue;
            };
            match marks[next] {
                Mark::Unseen => {
                    marks[next] = Mark::Open(path.len());
                    path.push(next);
                }
                Mark::Open(place) => on_cycle(&path[place..], span),
                Mark::Done => {}
            }
        }
    }
    order
}

/// `a -> b -> a`
pub fn show_cycle(cycle: &[usize], name: impl Fn(usize) -> String) -> String {
    let list = |part: &[usize]| part.iter().map(|&member| name(member) + " -> ").collect::<String>();
    let members = match cycle.len() {
        long if long > 2 * SHOWN => format!("{}... -> {}", list(&cycle[..SHOWN]), list(&cycle[long - SHOWN..])),
        _ => list(cycle),
    };
    members + &name(cycle[0])
}

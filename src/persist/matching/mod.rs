//! Works out which node is which after a reload, or in a save from an older tree.
//!
//! Rules pair nodes, the surest first. Each new pair tells where its neighbours stand, so whenever a rule has paired
//! anything, the surer ones get another turn. A rule takes about linear time, and the turns are bounded.

mod side;
#[cfg(test)]
mod tests;

use super::outline::Outline;
use crate::tree::NodeId;
use side::{Look, Side, Surroundings, mix};
use std::cmp::Reverse;
use std::collections::HashSet;

/// Nodes looked at before the rules stop taking new turns. Only trees of thousands of nodes can get there.
const MAX_WORK: usize = 5_000_000;

/// Candidates kept for each node by [`Rule::Contents`].
const CANDIDATES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub node: NodeId,
    /// Whether its attributes differ. Its label, id, weight and score do not count, nor does spelling.
    pub edited: bool,
}

enum Rule {
    /// Pairs nodes that look alike and stand alike, in file order, if the two trees have enough of them.
    Alike(Trait, Within, Count),
    /// Pairs parents by the pairs below them, if those are at least this many hundredths of all that is below them.
    Contents(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Trait {
    Id,
    /// A `Shape`, but not of a lone `Wait` or `Check`, which may equal another by an edit of its number.
    Landmark,
    /// A `Shape`, inside the same unpaired nodes.
    Setting,
    Shape,
    Label,
    Skeleton,
    Class,
}

#[derive(Clone, Copy)]
enum Within {
    Tree,
    Parent,
    /// Under one parent, and after (0) or before (1) one neighbour.
    Beside(usize),
    /// Under one parent, and between the same neighbours.
    Gap,
}

#[derive(Clone, Copy)]
enum Count {
    One,
    Equal,
    Any,
}

const RULES: &[Rule] = {
    use {Count::*, Rule::*, Trait::*, Within::*};
    &[
        Alike(Id, Tree, One),
        Alike(Landmark, Tree, One),
        Contents(50),
        Alike(Shape, Parent, One),
        Alike(Label, Parent, One),
        Alike(Skeleton, Parent, One),
        Contents(0),
        Alike(Shape, Gap, Equal),
        Alike(Label, Gap, Equal),
        Alike(Skeleton, Gap, Equal),
        Alike(Shape, Parent, Equal),
        Alike(Setting, Gap, Equal),
        Alike(Setting, Parent, Equal),
        Alike(Class, Gap, Equal),
        Alike(Shape, Beside(0), Equal),
        Alike(Shape, Beside(1), Equal),
        Alike(Label, Parent, Equal),
        Alike(Label, Tree, One),
        Alike(Setting, Gap, Any),
        Alike(Shape, Gap, Any),
        Alike(Label, Gap, Any),
        Alike(Shape, Parent, Any),
        Alike(Label, Parent, Any),
        Alike(Shape, Tree, Any),
        Alike(Label, Tree, Any),
        Alike(Class, Gap, Any),
        Alike(Class, Beside(0), Equal),
        Alike(Class, Beside(1), Equal),
        Alike(Id, Tree, Any),
    ]
};

/// For each old node, the new one that it has become. No two share one, and both are of one kind and one action.
pub fn match_nodes(old: &Outline, new: &Outline) -> Vec<Option<Match>> {
    if old == new {
        return (0..old.len() as NodeId).map(|node| Some(Match { node, edited: false })).collect();
    }
    let mut matcher = Matcher { old: Side::new(old, new), new: Side::new(new, old), pairs: 0, work: 0 };
    let mut next = 0;
    while next < RULES.len() && matcher.pairs < old.len().min(new.len()) {
        let before = matcher.pairs;
        match RULES[next] {
            Rule::Alike(shared, within, count) => matcher.pair_alike(shared, within, count),
            Rule::Contents(share) => matcher.pair_by_contents(share),
        }
        matcher.work += old.len() + new.len();
        next = if matcher.pairs > before && matcher.work < MAX_WORK { 0 } else { next + 1 };
    }
    let found = |(was, now): (usize, &Option<usize>)| {
        now.map(|now| Match { node: now as NodeId, edited: old.entries[was].attributes != new.entries[now].attributes })
    };
    matcher.old.partners.iter().enumerate().map(found).collect()
}

/// Whether the attributes are the same and how alike the contents are, in ten-thousandths; the old node; the new.
type Candidate = (Reverse<(bool, usize)>, usize, usize);

struct Matcher<'a> {
    old: Side<'a>,
    new: Side<'a>,
    pairs: usize,
    work: usize,
}

impl Matcher<'_> {
    fn may_pair(&self, was: usize, now: usize) -> bool {
        let (before, after) = (self.old.entry(was), self.new.entry(now));
        self.old.partners[was].is_none()
            && self.new.partners[now].is_none()
            && self.old.nodes[was].class == self.new.nodes[now].class
            && (before.kind, before.behavior) == (after.kind, after.behavior)
            && (before.id == after.id || before.id == 0 || after.id == 0)
    }

    fn pair(&mut self, was: usize, now: usize) -> bool {
        let is_free = self.may_pair(was, now);
        if is_free {
            (self.old.partners[was], self.new.partners[now]) = (Some(now), Some(was));
            self.pairs += 1;
        }
        is_free
    }

    fn pair_alike(&mut self, shared: Trait, within: Within, count: Count) {
        let old = keyed(&self.old, shared, within, |node| self.old.partners[node].map(|_| node));
        let new = keyed(&self.new, shared, within, |node| self.new.partners[node]);
        let mut found = Vec::new();
        for olds in old.chunk_by(|a, b| a.0 == b.0) {
            let news = &new[new.partition_point(|entry| entry.0 < olds[0].0)..];
            let news = &news[..news.partition_point(|entry| entry.0 == olds[0].0)];
            let is_enough = match count {
                Count::One => olds.len() == 1 && news.len() == 1,
                Count::Equal => olds.len() == news.len(),
                Count::Any => true,
            };
            if is_enough {
                found.extend(olds.iter().zip(news).map(|(was, now)| (was.1, now.1)));
            }
        }
        // The largest go first, and take what is below them along.
        found.sort_unstable_by_key(|&(was, _)| (Reverse(self.old.nodes[was].below), was));
        for (was, now) in found {
            let (before, after) = (self.old.nodes[was], self.new.nodes[now]);
            if self.pair(was, now) && (before.shape, before.below) == (after.shape, after.below) {
                (1..=before.below).for_each(|step| _ = self.pair(was + step, now + step));
            }
        }
    }

    fn pair_by_contents(&mut self, share: usize) {
        let mut found = Vec::new();
        for was in self.old.unpaired() {
            self.work += self.old.nodes[was].below / 8;
            let mut candidates = self.candidates(was);
            candidates.retain(|&(Reverse((is_same, likeness)), ..)| is_same || likeness >= share * 100);
            candidates.sort_unstable();
            found.extend(candidates.into_iter().take(CANDIDATES));
        }
        found.sort_unstable();
        found.into_iter().for_each(|(_, was, now)| _ = self.pair(was, now));
    }

    /// The nodes that now stand above what was below `was`, to be sorted with the likeliest first.
    fn candidates(&self, was: usize) -> Vec<Candidate> {
        let before = self.old.nodes[was];
        let mut contents: Vec<usize> = self.old.partners[was + 1..][..before.below].iter().flatten().copied().collect();
        contents.sort_unstable();
        let mut seen = HashSet::new();
        let mut candidates = Vec::new();
        // Whatever holds a quarter of the contents holds one of these.
        for &sample in contents.iter().step_by(contents.len().div_ceil(4).max(1)).chain(contents.last()) {
            for now in self.new.ancestors(sample).take_while(|&now| seen.insert(now)) {
                if self.may_pair(was, now) {
                    let after = self.new.nodes[now];
                    let up_to = |last: usize| contents.partition_point(|&node| node <= last);
                    let likeness = 20_000 * (up_to(now + after.below) - up_to(now)) / (before.below + after.below);
                    let is_same = before.label == after.label && self.old.entry(was).attributes != 0;
                    candidates.push((Reverse((is_same, likeness)), was, now));
                }
            }
        }
        candidates
    }
}

/// The unpaired nodes, sorted by a hash of what a rule asks them to share.
fn keyed(side: &Side, shared: Trait, within: Within, number: impl Fn(usize) -> Option<usize>) -> Vec<(u64, usize)> {
    let surroundings = if matches!(within, Within::Tree) { Vec::new() } else { side.surroundings(number) };
    let key = |node: usize| {
        let Look { class, label, skeleton, shape, is_named, below, .. } = side.nodes[node];
        let Surroundings { above, beside, path } = surroundings.get(node).copied().unwrap_or_default();
        let look = match shared {
            Trait::Id => is_named.then_some(class)?,
            Trait::Landmark => (below > 0 || side.entry(node).behavior != 0).then_some(shape)?,
            Trait::Setting => mix(shape, path),
            Trait::Shape => shape,
            Trait::Label => label,
            Trait::Skeleton => (below > 0).then_some(skeleton)?,
            Trait::Class => class,
        };
        let around = match within {
            Within::Tree | Within::Parent => [above, None, None],
            Within::Beside(which) => [above, beside[which], None],
            Within::Gap => [above, beside[0], beside[1]],
        };
        Some((around.into_iter().map(|node| node.map_or(u64::MAX, |node| node as u64)).fold(look, mix), node))
    };
    let mut keyed: Vec<_> = side.unpaired().filter_map(key).collect();
    keyed.sort_unstable();
    keyed
}

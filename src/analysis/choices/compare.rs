//! Whether two trees choose alike, and where they do not.

use super::branch::Branch;
use super::joint::Joint;
use super::situation::Situation;
use crate::analysis::meaning::Meanings;
use crate::analysis::sets::Set;
use crate::analysis::witness;
use crate::tree::Tree;

/// How many sets of blackboards are searched for an example.
const MOST_SEARCHED: usize = 12;

#[derive(Clone, Debug)]
pub enum Likeness {
    /// They are one tree, once subtrees and constants are put in place.
    Same,
    /// On any blackboard they pick the same action with the same parameters, as long as none fails.
    Alike,
    /// So they do, as long as no variable is NaN.
    AlikeWithoutNan,
    /// They may differ, and are likely to in these situations.
    Unproved(Vec<Situation>),
}

pub fn compare(old: &Tree, new: &Tree) -> Likeness {
    let mut joint = Joint::new();
    if joint.reader(old).signature(0) == joint.reader(new).signature(0) {
        return Likeness::Same;
    }
    let mut branches = [old, new].map(|tree| Branch::of(&mut joint.reader(tree), 0));
    let mut tame = Meanings::new(&joint.tree, true);
    let differing = differences(&mut branches, &mut tame);
    if differing.is_empty() && branches.iter().all(|branch| branch.is_exact) {
        let with_nan = differences(&mut branches, &mut Meanings::new(&joint.tree, false));
        return if with_nan.is_empty() { Likeness::Alike } else { Likeness::AlikeWithoutNan };
    }
    let example = |set| {
        witness::find(&tame, set, |search| {
            let mut asked = Vec::new();
            let [was, now] = branches.each_ref().map(|branch| branch.pick(search, &mut asked));
            (was == now).then_some(asked)
        })
    };
    Likeness::Unproved(differing.into_iter().filter_map(example).map(|found| joint.situation(&found)).collect())
}

/// Sets of blackboards on which the two may start different things. If there are none, they never do.
fn differences([old, new]: &mut [Branch; 2], meanings: &mut Meanings) -> Vec<Set> {
    old.weigh(meanings);
    new.weigh(meanings);
    let mut found = Vec::new();
    for (was, within) in old.choices(meanings, Set::ALL) {
        found.extend(new.choices(meanings, within).into_iter().filter(|(now, _)| *now != was).map(|(_, set)| set));
        if found.len() >= MOST_SEARCHED {
            break;
        }
    }
    found.truncate(MOST_SEARCHED);
    found
}

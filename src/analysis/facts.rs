//! What is known on the way to a node, and which part of it rules something out.

use super::sets::{Set, Sets};
use crate::tree::{NodeId, Status};

/// How many facts are conjoined when the whole of what is known has grown too large.
const MOST_RELATED: usize = 24;

/// Something that has to hold on the way to a node.
#[derive(Clone, Copy)]
pub struct Fact {
    pub node: NodeId,
    pub claim: Claim,
    pub set: Set,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The node's expression has this value.
    Is(bool),
    Ends(Status),
}

/// What is left of `possible`, which follows from `facts`, within `set`. If this leaves nothing, also the facts to blame.
pub fn narrow(sets: &mut Sets, facts: &[Fact], possible: Set, set: Set) -> (Set, Option<Vec<Fact>>) {
    let left = sets.and(possible, set);
    if possible == Set::NONE || sets.is_exhausted() || (left != Set::NONE && sets.is_exact) {
        return (left, None);
    }
    let related = related(sets, facts, set);
    match contradiction(sets, &related, set) {
        Some(because) => (Set::NONE, Some(because)),
        None if left == Set::NONE => (left, contradiction(sets, facts, set)),
        None => (left, None),
    }
}

/// The few facts that most often rule a set out: Conditions above that share a variable with it, and
/// earlier branches that ask nothing else.
fn related(sets: &mut Sets, facts: &[Fact], set: Set) -> Vec<Fact> {
    sets.spend(facts.len() / 8);
    let wanted = sets.symbols(set);
    let is_related = |fact: &&Fact| match fact.claim {
        Claim::Is(_) => sets.symbols(fact.set) & wanted != 0,
        Claim::Ends(_) => sets.symbols(fact.set) & !wanted == 0 && fact.set != Set::ALL,
    };
    facts.iter().filter(is_related).take(MOST_RELATED).copied().collect()
}

/// Some of the facts, in order, that rule out `set`, and of which none can be spared.
fn contradiction(sets: &mut Sets, mut facts: &[Fact], mut set: Set) -> Option<Vec<Fact>> {
    let mut needed = Vec::new();
    while set != Set::NONE {
        // Going up from the node, the fact that completes the contradiction is needed, and those above it are not.
        let mut left = set;
        let place = facts.iter().rposition(|fact| {
            left = sets.and(fact.set, left);
            left == Set::NONE || sets.is_exhausted()
        })?;
        if left != Set::NONE {
            return None;
        }
        set = sets.and(facts[place].set, set);
        needed.push(facts[place]);
        facts = &facts[place + 1..];
    }
    Some(needed)
}

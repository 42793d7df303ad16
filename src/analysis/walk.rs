//! Follows one tick through the tree for all blackboards at once, and notes what cannot happen.
//!
//! Every tick starts at the root, so whatever holds on the way down to a node holds whenever that node is ticked.
//! The exceptions are a node that stays with its running child, and all those above a Commit.
//! A kind that is not named here may write what its children write and end in any way: less is proved, and nothing false.

use super::effects::{Effect, Moment, Writes, effects};
use super::facts::{Claim, Fact, narrow};
use super::meaning::{Meanings, Truth};
use super::sets::Set;
use crate::tree::{Formula, Node, NodeId, Status, Tree, kinds};

/// What is taken for granted. Each includes the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Given {
    Nothing,
    NoActionFails,
    /// No variable is NaN, and no sensor writes. This walk only says how the root ends.
    TameValues,
}

pub enum Proof {
    /// The branch is not entered, or is a Condition that lets nothing through: these facts cannot all hold.
    Unreached { node: NodeId, because: Vec<Fact> },
    /// The node's expression has this value wherever these facts hold.
    Always { node: NodeId, value: bool, because: Vec<Fact> },
}

/// One way for a node to end: on which blackboards it may, and the moment after.
#[derive(Clone, Copy)]
pub struct Exit {
    pub when: Set,
    at: Moment,
}

impl Exit {
    fn new(when: Set, at: Moment) -> Self {
        Self { when, at }
    }
}

#[derive(Clone, Copy)]
pub struct Exits {
    success: Exit,
    pub failure: Exit,
}

impl Exits {
    fn swapped_if(self, swap: bool) -> Self {
        if swap { Self { success: self.failure, failure: self.success } } else { self }
    }
}

/// What is known on the way into a node. With no blackboard left, or inside a subtree, nothing more is reported.
#[derive(Clone, Copy)]
struct Entry {
    possible: Set,
    at: Moment,
}

pub struct Walk<'a> {
    pub meanings: Meanings<'a>,
    pub proofs: Vec<Proof>,
    tree: &'a Tree,
    given: Given,
    effects: Vec<Effect>,
    facts: Vec<Fact>,
    /// Whether the node being visited and all above it are Priorities, Selectors and Conditions.
    only_chooses: bool,
}

pub fn expression(node: &Node) -> Option<&Formula> {
    let place = node.kind.attributes.iter().position(|attribute| attribute.name == "expression")?;
    node.attributes[place].as_ref()
}

impl<'a> Walk<'a> {
    /// The finished walk, and how the root may end.
    pub fn through(tree: &'a Tree, given: Given) -> (Self, Exits) {
        let meanings = Meanings::new(tree, given == Given::TameValues);
        let mut walk = Self {
            meanings,
            proofs: Vec::new(),
            tree,
            given,
            effects: effects(tree),
            facts: Vec::new(),
            only_chooses: true,
        };
        let possible = Set::all_if(given != Given::TameValues);
        let exits = walk.visit(0, Entry { possible, at: Moment::default() });
        (walk, exits)
    }

    fn visit(&mut self, id: NodeId, entry: Entry) -> Exits {
        let node = self.tree.node(id);
        let (known, only_chooses) = (self.facts.len(), self.only_chooses);
        self.only_chooses &=
            [&kinds::priority::KIND, &kinds::selector::KIND, &kinds::condition::KIND].contains(&node.kind);
        let exits = match node.kind {
            kind if *kind == kinds::condition::KIND => self.condition(id, entry),
            kind if *kind == kinds::check::KIND || *kind == kinds::wait_until::KIND => self.question(id, entry),
            kind if *kind == kinds::priority::KIND => self.in_order(node, entry, Status::Failure, false),
            kind if *kind == kinds::selector::KIND => self.in_order(node, entry, Status::Failure, true),
            kind if *kind == kinds::sequence::KIND => self.in_order(node, entry, Status::Success, true),
            _ => self.other(id, entry),
        };
        self.facts.truncate(known);
        self.only_chooses = only_chooses;
        exits
    }

    fn condition(&mut self, id: NodeId, mut entry: Entry) -> Exits {
        let (child, untested) = (self.tree.node(id).children[0], entry);
        let truth = self.ask(id, &mut entry.at);
        self.note_if_always(id, entry.possible, truth, true);
        let refused = Exit::new(truth.no, entry.at);
        entry.possible = self.learn(entry.possible, Fact { node: id, claim: Claim::Is(true), set: truth.yes }, id);
        let mut passes = truth.yes;
        if self.effects[child as usize].commits && passes != Set::NONE {
            // Once the child has started, later ticks may come to it without the test.
            self.facts.pop();
            passes = Set::ALL;
            entry.possible = if entry.possible == Set::NONE { Set::NONE } else { untested.possible };
            entry.at = self.meanings.versions.either(untested.at, entry.at);
        }
        let below = self.visit(child, entry);
        let [success, failure] = [below.success, below.failure].map(|exit| self.after(passes, exit));
        Exits { success, failure: self.either(refused, failure) }
    }

    fn question(&mut self, id: NodeId, mut entry: Entry) -> Exits {
        let truth = self.ask(id, &mut entry.at);
        self.note_if_always(id, entry.possible, truth, true);
        self.note_if_always(id, entry.possible, truth, false);
        let fails = if *self.tree.node(id).kind == kinds::check::KIND { truth.no } else { Set::NONE };
        Exits { success: Exit::new(truth.yes, entry.at), failure: Exit::new(fails, entry.at) }
    }

    /// A node that goes on to its next child after one that ends with `goes_on`, and maybe `stays` with a running one.
    fn in_order(&mut self, node: &Node, entry: Entry, goes_on: Status, stays: bool) -> Exits {
        let (known, swap) = (self.facts.len(), goes_on == Status::Failure);
        let (mut onward, mut ended) = (Exit::new(Set::ALL, entry.at), Exit::new(Set::NONE, entry.at));
        let mut possible = entry.possible;
        for (place, &child) in node.children.iter().enumerate() {
            let mut inside = possible;
            let Effect { may_run, commits, .. } = self.effects[child as usize];
            if (commits || (stays && may_run)) && place > 0 && onward.when != Set::NONE {
                // Later ticks come straight to this child, so only its first one knows how the others ended.
                let starts = self.can_start(child, Entry { possible, at: onward.at });
                possible = if possible == Set::NONE { Set::NONE } else { entry.possible };
                inside = if starts { possible } else { Set::NONE };
                onward = Exit::new(Set::ALL, self.meanings.versions.either(entry.at, onward.at));
                self.facts.truncate(known);
            }
            let exits = self.visit(child, Entry { possible: inside, at: onward.at }).swapped_if(swap);
            // Under plain choices nobody asks when a branch succeeds, and working it out is costly.
            let ends_here = if swap && self.only_chooses {
                Exit::new(Set::ALL, exits.failure.at)
            } else {
                self.after(onward.when, exits.failure)
            };
            ended = self.either(ended, ends_here);
            onward = self.after(onward.when, exits.success);
            if let Some(&next) = node.children.get(place + 1) {
                let fact = Fact { node: child, claim: Claim::Ends(goes_on), set: exits.success.when };
                possible = self.learn(possible, fact, next);
            }
        }
        Exits { success: onward, failure: ended }.swapped_if(swap)
    }

    /// Whether the Conditions at the top of a branch can let it start.
    fn can_start(&mut self, mut id: NodeId, mut entry: Entry) -> bool {
        while *self.tree.node(id).kind == kinds::condition::KIND {
            let set = self.ask(id, &mut entry.at).yes;
            entry.possible = self.learn(entry.possible, Fact { node: id, claim: Claim::Is(true), set }, id);
            id = self.tree.node(id).children[0];
        }
        entry.possible != Set::NONE
    }

    /// The kinds that pass on how their child ends, the leaves, and those of which little is known.
    fn other(&mut self, id: NodeId, entry: Entry) -> Exits {
        let node = self.tree.node(id);
        let start = self.meanings.versions.after(entry.at, Writes::by(node, self.tree));
        let end = self.meanings.versions.after(entry.at, self.effects[id as usize].writes);
        let (any, never) = (Exit::new(Set::ALL, end), Exit::new(Set::NONE, end));
        // A subtree has other uses, so it is reported on by itself.
        let possible = if *node.kind == kinds::subtree::KIND { Set::NONE } else { entry.possible };
        let mut last = Exits { success: any, failure: any };
        for &child in &node.children {
            // Of several children, any other may have gone first. What one of them learns is never passed to the next.
            let at = if node.children.len() == 1 { start } else { end };
            last = self.visit(child, Entry { possible, at });
        }
        let is = |kind| node.kind == kind;
        let (success, failure) = match () {
            _ if is(&kinds::subtree::KIND) || is(&kinds::commit::KIND) => (last.success, last.failure),
            _ if is(&kinds::on::KIND) || is(&kinds::slot::KIND) => (last.success, any),
            _ if is(&kinds::for_each::KIND) => (any, last.failure),
            _ if is(&kinds::every::KIND) => (never, never),
            _ if is(&kinds::invert::KIND) => (last.failure, last.success),
            _ if is(&kinds::always_succeed::KIND) => (self.either(last.success, last.failure), never),
            _ if is(&kinds::always_fail::KIND) => (never, self.either(last.success, last.failure)),
            _ if is(&kinds::repeat::KIND) => (if node.attributes[0].is_some() { any } else { never }, last.failure),
            _ if is(&kinds::retry::KIND) => (last.success, if node.attributes[0].is_some() { any } else { never }),
            _ if is(&kinds::wait::KIND) || is(&kinds::set::KIND) || is(&kinds::send::KIND) => (any, never),
            _ if is(&kinds::action::KIND) && self.given >= Given::NoActionFails => (any, never),
            _ => (any, any),
        };
        Exits { success, failure }
    }

    fn ask(&mut self, id: NodeId, now: &mut Moment) -> Truth {
        expression(self.tree.node(id)).map_or(Truth::known(true), |formula| self.meanings.truth(&formula.expr, now))
    }

    fn after(&mut self, before: Set, exit: Exit) -> Exit {
        Exit::new(self.meanings.sets.and(before, exit.when), exit.at)
    }

    fn either(&mut self, a: Exit, b: Exit) -> Exit {
        match (a.when, b.when) {
            (Set::NONE, _) => b,
            (_, Set::NONE) => a,
            _ => Exit::new(self.meanings.sets.or(a.when, b.when), self.meanings.versions.either(a.at, b.at)),
        }
    }

    /// The blackboards that are still possible with one more fact. If it leaves none, `leads_to` is unreached.
    fn learn(&mut self, possible: Set, fact: Fact, leads_to: NodeId) -> Set {
        let (left, because) = narrow(&mut self.meanings.sets, &self.facts, possible, fact.set);
        self.facts.push(fact);
        if let Some(mut because) = because {
            because.push(fact);
            self.proofs.push(Proof::Unreached { node: leads_to, because });
        }
        left
    }

    fn note_if_always(&mut self, node: NodeId, possible: Set, truth: Truth, value: bool) {
        let otherwise = if value { truth.no } else { truth.yes };
        if self.given == Given::Nothing
            && let (_, Some(because)) = narrow(&mut self.meanings.sets, &self.facts, possible, otherwise)
        {
            self.proofs.push(Proof::Always { node, value, because });
        }
    }
}

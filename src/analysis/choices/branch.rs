//! A tree reduced to the tests that lead a new agent to the first thing that it starts.

use super::joint::Reader;
use crate::analysis::effects::Moment;
use crate::analysis::meaning::{Meanings, Truth};
use crate::analysis::sets::Set;
use crate::analysis::walk::expression;
use crate::analysis::witness::Search;
use crate::expression::{Expr, Logic};
use crate::tree::{Kind, NodeId, kinds};

pub struct Branch {
    test: Option<Expr>,
    /// The signature of the node that it starts. Without one, it takes its first child that opens.
    pub start: Option<String>,
    pub children: Vec<Branch>,
    /// Where it starts anything, once [`Branch::weigh`] has been called.
    pub opens: Truth,
    /// Whether the tree does just this, on any tick in which no action ends.
    pub is_exact: bool,
}

impl Branch {
    fn new(test: Option<Expr>, start: Option<String>, children: Vec<Branch>, is_exact: bool) -> Self {
        let is_exact = is_exact && children.iter().all(|child| child.is_exact);
        Self { test, start, children, opens: Truth::known(false), is_exact }
    }

    /// One that opens where a condition holds.
    pub fn asking(test: Expr) -> Self {
        Self::new(Some(test), Some(String::new()), Vec::new(), false)
    }

    pub fn of(reader: &mut Reader, id: NodeId) -> Self {
        let (tree, node) = (reader.tree, reader.tree.node(id));
        let is = |listed: &[_]| listed.contains(&node.kind);
        let test = |reader: &mut Reader, id| expression(tree.node(id)).map(|formula| reader.translate(&formula.expr));
        let children = |reader: &mut Reader| node.children.iter().map(|&child| Self::of(reader, child)).collect();
        match () {
            _ if is(&[&kinds::condition::KIND, &kinds::priority::KIND, &kinds::subtree::KIND]) => {
                Self::new(test(reader, id), None, children(reader), reader.is_transparent(id))
            }
            _ if is(&[&kinds::check::KIND]) => Self::new(test(reader, id), Some(String::new()), Vec::new(), false),
            _ if is(&[&kinds::on::KIND]) => Self::new(None, None, Vec::new(), false),
            _ if is(&[&kinds::sequence::KIND]) => {
                let checks = node.children.iter().take_while(|&&it| *tree.node(it).kind == kinds::check::KIND);
                let tests = Vec::from_iter(checks.filter_map(|&check| test(reader, check)));
                let first = Self::of(reader, node.children[tests.len().min(node.children.len() - 1)]);
                let all = (!tests.is_empty()).then_some(Expr::Logic(Logic::And, tests));
                Self::new(all, None, vec![first], false)
            }
            _ if is(&PASSING_ON) => Self::new(None, None, children(reader), false),
            _ => Self::new(None, Some(reader.signature(id)), Vec::new(), is(&[&kinds::action::KIND])),
        }
    }

    pub fn weigh(&mut self, meanings: &mut Meanings) {
        let mut below = Truth::known(self.start.is_some());
        for child in &mut self.children {
            child.weigh(meanings);
            let sets = &mut meanings.sets;
            below = Truth { yes: sets.or(below.yes, child.opens.yes), no: sets.and(below.no, child.opens.no) };
        }
        let own = self.test.as_ref().map_or(Truth::known(true), |test| meanings.truth(test, &mut Moment::default()));
        self.opens = Truth { yes: meanings.sets.and(below.yes, own.yes), no: meanings.sets.or(own.no, below.no) };
    }

    /// Each thing that it may start within a set of blackboards, with where it does. `None` is to start nothing.
    pub fn choices(&self, meanings: &mut Meanings, within: Set) -> Vec<(Option<&str>, Set)> {
        let mut found = vec![(None, meanings.sets.and(self.opens.no, within))];
        self.collect(meanings, within, &mut found);
        found.retain(|&(_, set)| set != Set::NONE);
        found
    }

    fn collect<'b>(&'b self, meanings: &mut Meanings, within: Set, found: &mut Vec<(Option<&'b str>, Set)>) {
        let mut left = meanings.sets.and(self.opens.yes, within);
        found.extend(self.start.as_deref().map(|start| (Some(start), left)));
        for child in &self.children {
            if left != Set::NONE {
                child.collect(meanings, left, found);
                left = meanings.sets.and(child.opens.no, left);
            }
        }
    }

    /// What it starts on one blackboard. The tests that this took are added to `asked`.
    pub fn pick<'b>(&'b self, search: &Search, asked: &mut Vec<&'b Expr>) -> Option<&'b str> {
        asked.extend(&self.test);
        if self.test.as_ref().is_some_and(|test| search.refutes(test)) {
            return None;
        }
        self.start.as_deref().or_else(|| self.children.iter().find_map(|child| child.pick(search, asked)))
    }
}

/// As they begin, these fail if and only if their children do.
const PASSING_ON: [&Kind; 7] = [
    &kinds::selector::KIND,
    &kinds::commit::KIND,
    &kinds::cooldown::KIND,
    &kinds::limit::KIND,
    &kinds::repeat::KIND,
    &kinds::slot::KIND,
    &kinds::timeout::KIND,
];

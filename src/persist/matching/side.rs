//! One of the two trees being matched: what its nodes look like, and where they stand among those already paired.

use crate::persist::outline::{Entry, Outline};
use crate::random::Random;
use crate::tree::NodeId;
use std::collections::HashSet;

pub struct Side<'a> {
    outline: &'a Outline,
    pub nodes: Vec<Look>,
    pub partners: Vec<Option<usize>>,
    /// Parents first and children from the last, as the file would read in a mirror.
    mirrored: Vec<usize>,
}

/// Hashes of a node, from the one that says least to the one that says most.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// What a partner must share: the kind, the action, and an id that both trees have.
    pub class: u64,
    /// The class and the attributes.
    pub label: u64,
    /// The classes of the node and of all below it.
    pub skeleton: u64,
    /// The labels of the node and of all below it.
    pub shape: u64,
    /// Whether it has an id that the other tree has too.
    pub is_named: bool,
    pub parent: Option<usize>,
    /// How many nodes are below it. They follow it directly.
    pub below: usize,
}

/// The paired nodes around an unpaired one, by their numbers in the old tree. Unpaired nodes are looked through,
/// so wrapping and inserting change no node's surroundings.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub above: Option<usize>,
    /// Its neighbours under `above`.
    pub beside: [Option<usize>; 2],
    /// A hash of the labels between `above` and it.
    pub path: u64,
}

pub fn mix(hash: u64, more: u64) -> u64 {
    Random(hash.rotate_left(23) ^ Random(more).word()).word()
}

impl<'a> Side<'a> {
    pub fn new(outline: &'a Outline, other: &Outline) -> Self {
        let other_ids: HashSet<u64> = other.entries.iter().map(|entry| entry.id).collect();
        let mut nodes = vec![Look::default(); outline.len()];
        for (node, entry) in outline.entries.iter().enumerate().rev() {
            let is_named = entry.id != 0 && other_ids.contains(&entry.id);
            let kind = entry.kind.name().bytes().map(u64::from).fold(0, mix);
            let class = mix(mix(kind, entry.behavior), if is_named { entry.id } else { 0 });
            let label = mix(class, entry.attributes);
            let mut look = Look { class, label, skeleton: class, shape: label, is_named, parent: None, below: 0 };
            for &child in outline.children(node as NodeId) {
                let child = &mut nodes[child as usize];
                child.parent = Some(node);
                look.below += child.below + 1;
                (look.skeleton, look.shape) = (mix(look.skeleton, child.skeleton), mix(look.shape, child.shape));
            }
            nodes[node] = look;
        }
        let (mut mirrored, mut unseen) = (Vec::with_capacity(nodes.len()), vec![0]);
        while let Some(node) = unseen.pop() {
            mirrored.push(node as usize);
            unseen.extend(outline.children(node));
        }
        Self { outline, partners: vec![None; nodes.len()], nodes, mirrored }
    }

    pub fn entry(&self, node: usize) -> &Entry {
        &self.outline.entries[node]
    }

    pub fn unpaired(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.partners[node].is_none())
    }

    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[node].parent, |&above| self.nodes[above].parent)
    }

    /// `number` gives a paired node's number in the old tree.
    pub fn surroundings(&self, number: impl Fn(usize) -> Option<usize>) -> Vec<Surroundings> {
        let count = self.nodes.len();
        let mut surroundings = vec![Surroundings::default(); count];
        let mut above = vec![count; count];
        for (node, look) in self.nodes.iter().enumerate() {
            if let Some(parent) = look.parent {
                let path = mix(surroundings[parent].path, self.nodes[parent].label);
                (above[node], surroundings[node].path) =
                    if number(parent).is_some() { (parent, 0) } else { (above[parent], path) };
                surroundings[node].above = number(parent).or(surroundings[parent].above);
            }
        }
        for side in [0, 1] {
            let mut latest = vec![None; count + 1];
            for node in (0..count).map(|turn| if side == 0 { turn } else { self.mirrored[turn] }) {
                surroundings[node].beside[side] = latest[above[node]];
                latest[above[node]] = number(node).or(latest[above[node]]);
            }
        }
        surroundings
    }
}

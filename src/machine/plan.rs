//! A tree laid out for ticking. It is built once, and every agent of the tree shares it.

use super::code::Code;
use super::guards::{Jump, Landing, Test};
use super::probe::Probe;
use super::quick::Quick;
use crate::expression::VariableId;
use crate::random::Random;
use crate::tree::kind::Attribute;
use crate::tree::rule::{Memory, Rule, Time, Visit};
use crate::tree::{Detail, Formula, Home, NodeId, Tree};
use crate::value::Type;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

mod build;

/// A block's place in the plan, and its state's in an agent. Blocks are in file order.
pub(super) type BlockId = u32;

pub struct Plan {
    pub(super) blocks: Vec<Block>,
    pub(super) tests: Vec<Test>,
    /// The first of those, which are the root's, if anything is handed over.
    pub(super) quick: Vec<Quick>,
    /// The way into the root, if that is a group of guards.
    pub(super) entry: Jump,
    /// Where, after all other cells, the tape of those guards begins.
    pub(super) tape: usize,
    /// For each test, the Condition that it belongs to.
    pub(super) tested: Vec<NodeId>,
    pub tree: Tree,
    /// What expressions read.
    pub inputs: Vec<Input>,
    /// How many of those, from the first, the host hands over unasked.
    pub handed: u8,
    pub stores: Vec<Store>,
    /// The strings that the tree spells, sorted, each with its id.
    pub(super) text_ids: BTreeMap<String, u32>,
    /// For each node, its block or its group's.
    pub(super) block_of: Vec<BlockId>,
    /// For each node, its expression if it is a Condition.
    pub(super) conditions: Vec<Option<Code>>,
    /// The first cell of each sensed variable that is read.
    pub(super) sensors: BTreeMap<VariableId, u32>,
    /// The number of each action that some node names without parameters.
    pub(super) behaviors: BTreeMap<Arc<str>, u32>,
    pub(super) cells: usize,
    /// Its shape as text, and the checksum of that. Most games never save or reload.
    pub(super) shape: OnceLock<(String, u64)>,
    /// Set once a debugger has looked at it.
    pub(super) probe: OnceLock<Probe>,
}

/// Something that the host is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub variable: VariableId,
    pub ty: Type,
    /// Where to read it. A trigger is read from where it was taken to, as a private variable is.
    pub home: Home,
    /// If set, the question is whether the two strings are equal.
    pub same_as: Option<VariableId>,
}

/// A value that the host has to put somewhere.
pub struct Store {
    pub node: NodeId,
    pub target: Target,
    /// The type of what is stored.
    pub ty: Type,
    pub value: Formula,
    pub(super) code: Code,
}

pub enum Target {
    Variable(VariableId),
    /// A parameter of the action that is about to start.
    Parameter(Arc<str>),
}

/// A node with a state of its own, or a connected group of Priorities and Conditions.
pub(super) struct Block {
    pub work: Work,
    /// The node, or the top of the group.
    pub node: NodeId,
    pub parent: BlockId,
    /// Its place among the children of its parent node.
    pub position: u32,
    /// Where a parent group goes on when this block fails.
    pub on_failure: Jump,
    /// Whether the tick is over once this block says that it is running.
    pub last: bool,
    /// Where the root's guards have to lead for a tick to reach it while it runs, if no node above it has a say.
    pub steady: Jump,
    /// The Check that it is or begins with, if failing there changes nothing. Otherwise `NONE`.
    pub gate: BlockId,
    /// What it stores on entry.
    pub stores: Range<u32>,
}

pub(super) enum Work {
    Guards(Jump),
    /// With the behavior's number if the run can be handed over, and otherwise `NONE`.
    Action(u32),
    Rule(Box<Ruled>),
}

pub(super) struct Ruled {
    pub rule: &'static dyn Rule,
    pub memory: Memory,
    pub concurrent: bool,
    pub stays: bool,
    pub passes_running: bool,
    pub children: Box<[BlockId]>,
    /// Its attributes' values, its memory and its columns, one after another.
    pub cells: Range<usize>,
    pub attributes: usize,
    /// What it evaluates on entry; from `every_tick` on, on later ticks too.
    pub settings: Box<[Setting]>,
    pub every_tick: u32,
}

/// An attribute of a node, or the one that it asks of a child.
pub(super) struct Setting {
    pub attribute: &'static Attribute,
    /// Where it is written, or `None` for a default.
    pub node: Option<NodeId>,
    pub code: Code,
    pub cell: usize,
}

impl Plan {
    /// The number that stands for a string: 0 for any that the tree does not spell.
    pub fn text_id(&self, text: &str) -> f64 {
        self.text_ids.get(text).map_or(0.0, |&id| f64::from(id))
    }

    pub fn texts(&self) -> impl Iterator<Item = (&str, u32)> {
        self.text_ids.iter().map(|(text, &id)| (text.as_str(), id))
    }

    #[inline(always)]
    pub(super) fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block as usize]
    }

    pub(super) fn ruled(&self, block: BlockId) -> Option<&Ruled> {
        if let Work::Rule(ruled) = &self.block(block).work { Some(ruled) } else { None }
    }

    pub(super) fn is_concurrent(&self, block: BlockId) -> bool {
        self.ruled(block).is_some_and(|ruled| ruled.concurrent)
    }

    /// The Condition or the gate's Check at which a group stands.
    pub(super) fn asker_at(&self, jump: Jump) -> Option<NodeId> {
        match jump.landing() {
            Landing::Test(test) => Some(self.tested[test]),
            Landing::Block(block) => Some(self.blocks.get(self.block(block).gate as usize)?.node),
            Landing::Failure => None,
        }
    }

    /// The action that a node runs, if it is an Action.
    pub fn behavior(&self, node: NodeId) -> Option<&Arc<str>> {
        if let Detail::Action { behavior, .. } = &self.tree.node(node).detail { Some(behavior) } else { None }
    }

    /// `file:line`
    pub fn place(&self, node: NodeId) -> String {
        self.tree.sources.file_and_line(self.tree.node(node).span)
    }

    /// "guard.xml:12: in action `Flee`", to begin a message with.
    pub fn whereabouts(&self, node: NodeId) -> String {
        match self.behavior(node) {
            Some(behavior) => format!("{}: in action `{behavior}`", self.place(node)),
            None => format!("{}: in <{}>", self.place(node), self.tree.node(node).kind.name()),
        }
    }
}

impl Ruled {
    /// What its rule sees of these cells.
    #[inline(always)]
    pub fn view<'a>(
        &self,
        plan: &Plan,
        link: BlockId,
        now: f64,
        cells: &'a mut [f64],
        random: &'a mut Random,
    ) -> Visit<'a> {
        let (attributes, rest) = cells.split_at_mut(self.attributes);
        let (memory, columns) = rest.split_at_mut(self.memory.own);
        let current = plan.blocks.get(link as usize).map(|child| child.position as usize);
        let children = self.children.len();
        Visit {
            now: Time(now),
            fresh: false,
            children,
            current,
            interrupted_at: None,
            attributes,
            memory,
            columns,
            random,
        }
    }
}

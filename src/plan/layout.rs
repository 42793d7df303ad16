//! What a plan holds.

use super::code::{Code, Input};
use super::flat::{AfterBools, FlatTest};
use super::guards::Test;
use super::jump::{BlockId, Jump};
use super::store::{GameCall, Link, Store};
use crate::expression::VariableId;
use crate::tree::kind::Attribute;
use crate::tree::rule::{Memory, Rule, Sharing};
use crate::tree::{Detail, EventId, NodeId, Tree};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// What every tick looks at comes first, in one cache line.
#[repr(C)]
pub struct Plan {
    /// One for each of `tests`.
    pub flat_tests: Vec<FlatTest>,
    /// Where a tick enters the tree: at the root's first test, or else at block 0.
    pub entry: Jump,
    /// How many of the `inputs`, from the first, the host passes in as a tick begins.
    pub preloaded: u8,
    /// False only in tests, which compare the ticks of both kinds of plan.
    pub has_shortcuts: bool,
    /// Whether anything needs a tick's `dt` besides the clock: `dt()`, or a Cooldown that the squad shares.
    pub needs_dt: bool,
    pub tests: Vec<Test>,
    pub blocks: Vec<Block>,
    pub after_bools: AfterBools,
    /// For each test, the Condition that it belongs to.
    pub test_nodes: Vec<NodeId>,
    /// With the temporary variables after its own.
    pub tree: Tree,
    /// What expressions read.
    pub inputs: Vec<Input>,
    pub stores: Vec<Store>,
    pub calls: Vec<GameCall>,
    /// By action, for those that have any.
    pub links: BTreeMap<NodeId, Vec<Link>>,
    /// For each event that an On takes, the temporary variable in which the host says how many wait.
    pub waiting: BTreeMap<EventId, VariableId>,
    /// The blocks of the Commits.
    pub commits: Vec<BlockId>,
    /// The first of a cell for each of those: the tick in which its `unless` was last evaluated.
    pub first_asked_cell: u32,
    /// The names of the Cooldowns that an agent has to itself, sorted. Its first cells are their timers.
    pub timers: Vec<Arc<str>>,
    /// The blocks that share their name with the squad.
    pub squad_blocks: Vec<BlockId>,
    /// The strings that the tree spells, sorted, each with its id.
    pub text_ids: BTreeMap<Arc<str>, u32>,
    /// For each node, its block or its group's.
    pub block_of: Vec<BlockId>,
    /// For each node, its expression if it is a Condition.
    pub conditions: Vec<Option<Code>>,
    /// The first cell of the timer of each sensed variable that is read.
    pub sensors: BTreeMap<VariableId, u32>,
    /// The number of each action that some node names without parameters.
    pub behaviors: BTreeMap<Arc<str>, u32>,
    /// Where an agent notes how far an expression had come when it called the game. `NONE` if no expression does.
    pub stopped_leaf_cell: u32,
    /// Where it keeps the tick's `dt`. `NONE` if no expression reads that.
    pub dt_cell: u32,
    /// How many cells an agent needs.
    pub cells: usize,
}

/// A node with a state of its own, or a connected group of Priorities and Conditions.
pub struct Block {
    pub work: Work,
    /// The node, or the top of the group.
    pub node: NodeId,
    pub parent: BlockId,
    /// Its position among the children of its parent node.
    pub position: u32,
    /// Where a parent group goes on when this block fails.
    pub on_failure: Jump,
    /// Whether the tick is over once this block says that it is running, as nothing above it has more to do.
    pub is_last: bool,
    /// An action's are carried out on entry, and any other node's when its rule asks.
    pub stores: Range<u32>,
    /// Those of an action's live parameters, which are carried out again before each later Update.
    pub live: Range<u32>,
    /// If a Commit below can hold it, the first of two cells: the tick in which one last did, and at which child.
    pub hold: u32,
}

pub enum Work {
    /// With the group's first test.
    Guards(Jump),
    /// With the behavior's number if the run can be handed over, and otherwise `NONE`.
    Action(u32),
    Rule(Box<Ruled>),
}

/// A node that a [`Rule`] carries out. The flags are the rule's answers, asked for once.
pub struct Ruled {
    pub rule: &'static dyn Rule,
    pub memory: Memory,
    pub concurrent: bool,
    pub stays: bool,
    pub passes_running: bool,
    pub children: Box<[BlockId]>,
    /// Its attributes' values, its memory and its columns, one after another.
    pub cells: Range<usize>,
    /// How many of those cells are attributes.
    pub attributes: usize,
    pub sharing: Sharing,
    /// First those on request. Those from `on_entry` on are evaluated on entry, and from `every_tick` on in later ticks too.
    pub settings: Box<[Setting]>,
    pub on_entry: u32,
    pub every_tick: u32,
}

/// An attribute of a node, or the one that it asks of a child, and the cell for its value.
pub struct Setting {
    pub attribute: &'static Attribute,
    /// Where it is written, or `None` for a default.
    pub node: Option<NodeId>,
    pub code: Code,
    pub cell: usize,
}

impl Work {
    /// Whether it may give up a running child on what it evaluates.
    pub fn reconsiders(&self) -> bool {
        match self {
            Work::Guards(_) => true,
            Work::Action(_) => false,
            Work::Rule(ruled) => ruled.rule.reconsiders(),
        }
    }
}

impl Plan {
    /// A rough measure of the memory that it takes, with its tree.
    pub fn bytes(&self) -> usize {
        const NODE: usize = 600;
        const VARIABLE: usize = 150;
        /// Most cells stand for a variable in an expression.
        const CELL: usize = 100;
        self.tree.nodes.len() * NODE + self.tree.variables.len() * VARIABLE + self.cells * CELL
    }

    /// The number that stands for a string: 0 for any that the tree does not spell.
    pub fn text_id(&self, text: &str) -> f64 {
        self.text_ids.get(text).map_or(0.0, |&id| f64::from(id))
    }

    /// The string that a number stands for.
    pub fn text(&self, id: f64) -> Option<&str> {
        self.text_ids.iter().find(|&(_, &known)| f64::from(known) == id).map(|(text, _)| &**text)
    }

    #[inline(always)]
    pub fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block as usize]
    }

    pub fn ruled(&self, block: BlockId) -> Option<&Ruled> {
        if let Work::Rule(ruled) = &self.block(block).work { Some(ruled) } else { None }
    }

    /// The block of a node that has one to itself. Priorities and Conditions share theirs.
    pub fn own_block(&self, node: NodeId) -> Option<BlockId> {
        Some(self.block_of[node as usize]).filter(|&block| !matches!(self.block(block).work, Work::Guards(_)))
    }

    /// The position of a block among its parent's children, unless it is `NONE`.
    #[inline(always)]
    pub fn position(&self, block: BlockId) -> Option<usize> {
        self.blocks.get(block as usize).map(|block| block.position as usize)
    }

    /// The action that a node runs, if it is an Action.
    pub fn behavior(&self, node: NodeId) -> Option<&Arc<str>> {
        if let Detail::Action { behavior, .. } = &self.tree.node(node).detail { Some(behavior) } else { None }
    }

    /// `file:line`
    pub fn location(&self, node: NodeId) -> String {
        self.tree.sources.file_and_line(self.tree.node(node).span)
    }

    /// "guard.xml:12: in action `Flee`", to begin a message with.
    pub fn context(&self, node: NodeId) -> String {
        match self.behavior(node) {
            Some(behavior) => format!("{}: in action `{behavior}`", self.location(node)),
            None => format!("{}: in <{}>", self.location(node), self.tree.node(node).kind.name()),
        }
    }
}

//! Lays a tree out as blocks, tests and cells.

use super::code::Code;
use super::guards::{self, Test};
use super::jump::{BlockId, Jump, NONE};
use super::layout::{Block, Plan, Ruled, Setting, Store, Target, Work};
use super::lower::Lowering;
use super::preload::Preload;
use crate::expression::Expr;
use crate::tree::kind::{Absent, Attribute, Role};
use crate::tree::rule::Rule;
use crate::tree::{Detail, Formula, Node, NodeId, Tree, kinds};
use crate::value::Type;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Choices that change how fast a plan ticks, and nothing else.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    /// For a host that can pass variables in as each tick begins.
    pub preload: Option<Preload>,
    /// For tests: every tick goes down and up through every running node, and reads each variable as it comes to it.
    pub no_shortcuts: bool,
}

/// Whether a node compiles to jumps.
fn is_guard(node: &Node) -> bool {
    match (&node.kind.role, &node.detail) {
        (Role::Priority | Role::Condition, _) => true,
        (_, Detail::SubTree { bindings, .. }) => bindings.is_empty(),
        _ => false,
    }
}

struct Builder<'a> {
    tree: &'a Tree,
    has_shortcuts: bool,
    lowering: Lowering<'a>,
    blocks: Vec<Block>,
    block_of: Vec<BlockId>,
    tests: Vec<Test>,
    test_nodes: Vec<NodeId>,
    conditions: Vec<Option<Code>>,
    stores: Vec<Store>,
    behaviors: BTreeMap<Arc<str>, u32>,
}

impl Plan {
    pub fn new(tree: Tree, tuning: Tuning) -> Plan {
        let has_shortcuts = !tuning.no_shortcuts;
        let preloaded = tuning.preload.filter(|_| has_shortcuts).map_or(Vec::new(), |preload| preload.choose(&tree));
        let (blocks, block_of) = outline_blocks(&tree);
        let conditions = vec![None; tree.nodes.len()];
        let (tests, test_nodes, stores, behaviors) = Default::default();
        let lowering = Lowering::new(&tree, &preloaded);
        let mut builder = Builder {
            tree: &tree,
            has_shortcuts,
            lowering,
            blocks,
            block_of,
            tests,
            test_nodes,
            conditions,
            stores,
            behaviors,
        };
        (0..tree.nodes.len() as NodeId).for_each(|node| builder.lower(node));
        builder.link();
        let Builder { mut lowering, blocks, block_of, tests, test_nodes, conditions, stores, behaviors, .. } = builder;
        let stopped_leaf_cell = if lowering.sensors.is_empty() { NONE } else { lowering.reserve(1) };
        let Lowering { inputs, text_ids, sensors, cells, .. } = lowering;
        Plan {
            entry: if let Work::Guards(entry) = blocks[0].work { entry } else { Jump::to_block(0) },
            preloaded: preloaded.len().try_into().expect("few variables are preloaded"),
            cells: cells as usize,
            tests,
            has_shortcuts,
            blocks,
            test_nodes,
            tree,
            inputs,
            stores,
            text_ids,
            block_of,
            conditions,
            sensors,
            behaviors,
            stopped_leaf_cell,
        }
    }
}

/// Gives every node its block, with the work still to be filled in.
fn outline_blocks(tree: &Tree) -> (Vec<Block>, Vec<BlockId>) {
    let mut blocks = Vec::new();
    let mut block_of = Vec::with_capacity(tree.nodes.len());
    let mut children_seen = vec![0; tree.nodes.len()];
    for (id, node) in tree.nodes.iter().enumerate() {
        let parent = node.parent.map_or(NONE, |parent| block_of[parent as usize]);
        if is_guard(node) && node.parent.is_some_and(|parent| is_guard(tree.node(parent))) {
            block_of.push(parent);
            continue;
        }
        let seen = &mut children_seen[node.parent.unwrap_or(0) as usize];
        let position = *seen;
        *seen += u32::from(node.parent.is_some());
        block_of.push(blocks.len() as BlockId);
        let (work, on_failure) = (Work::Guards(Jump::FAILURE), Jump::FAILURE);
        blocks.push(Block { work, node: id as NodeId, parent, position, on_failure, is_last: false, stores: 0..0 });
    }
    (blocks, block_of)
}

impl Builder<'_> {
    fn lower(&mut self, id: NodeId) {
        let node = self.tree.node(id);
        if is_guard(node) {
            let expression = node.attributes.iter().flatten().next();
            self.conditions[id as usize] = expression.map(|formula| self.lowering.code(&formula.expr));
            return;
        }
        let first_store = self.stores.len() as u32;
        self.add_stores(id);
        let work = match (&node.kind.role, &node.detail) {
            (Role::Rule(rule), _) => self.ruled(id, *rule),
            (_, Detail::Action { behavior, parameters }) if parameters.is_empty() => {
                let next = self.behaviors.len() as u32;
                Work::Action(*self.behaviors.entry(behavior.clone()).or_insert(next))
            }
            (_, Detail::Action { .. }) => Work::Action(NONE),
            _ => self.ruled(id, &kinds::subtree::Bind),
        };
        let block = &mut self.blocks[self.block_of[id as usize] as usize];
        (block.work, block.stores) = (work, first_store..self.stores.len() as u32);
    }

    fn add_stores(&mut self, id: NodeId) {
        let tree = self.tree;
        let mut add = |target, ty, value: &Formula| {
            let ty = if ty == Type::Object { value.ty } else { ty };
            self.stores.push(Store {
                node: id,
                target,
                ty,
                value: value.clone(),
                code: self.lowering.code(&value.expr),
            });
        };
        match &tree.node(id).detail {
            Detail::None | Detail::On { .. } | Detail::Send { .. } => {}
            Detail::ForEach { .. } | Detail::Named { .. } | Detail::Choice { .. } => {}
            Detail::Set { variable } => {
                for value in tree.node(id).attributes.iter().flatten() {
                    add(Target::Variable(*variable), tree.variable(*variable).ty, value);
                }
            }
            Detail::SubTree { bindings, .. } => {
                for binding in bindings {
                    add(Target::Variable(binding.variable), tree.variable(binding.variable).ty, &binding.value);
                }
            }
            Detail::Action { parameters, .. } => {
                for parameter in parameters.iter().filter(|one| !matches!(one.value.expr, Expr::Literal(_))) {
                    add(Target::Parameter(parameter.name.clone()), parameter.ty, &parameter.value);
                }
            }
        }
    }

    fn ruled(&mut self, id: NodeId, rule: &'static dyn Rule) -> Work {
        let tree = self.tree;
        let (node, memory) = (tree.node(id), rule.memory());
        let attributes = node.kind.attributes.iter().zip(&node.attributes);
        let attributes: Vec<_> = attributes.filter(|(attribute, _)| attribute.holds.ty().is_some()).collect();
        let count = attributes.len() + memory.own + memory.columns * node.children.len();
        let first = self.lowering.reserve(count) as usize;
        let mut settings = Vec::new();
        for (cell, &(attribute, formula)) in (first..).zip(&attributes) {
            settings.push(self.setting(attribute, id, formula, cell));
        }
        if let Some(attribute) = &node.kind.child_attribute {
            for (cell, &child) in (first + attributes.len() + memory.own..).zip(&node.children) {
                settings.push(self.setting(attribute, child, &tree.node(child).rank, cell));
            }
        }
        settings.sort_by_key(|setting| setting.attribute.every_tick);
        Work::Rule(Box::new(Ruled {
            rule,
            memory,
            concurrent: rule.concurrent(),
            stays: self.has_shortcuts && rule.stays() && settings.iter().all(|setting| !setting.attribute.every_tick),
            passes_running: rule.passes_running(),
            children: node.children.iter().map(|&child| self.block_of[child as usize]).collect(),
            cells: first..first + count,
            attributes: attributes.len(),
            every_tick: settings.partition_point(|setting| !setting.attribute.every_tick) as u32,
            settings: settings.into(),
        }))
    }

    fn setting(
        &mut self,
        attribute: &'static Attribute,
        node: NodeId,
        formula: &Option<Formula>,
        cell: usize,
    ) -> Setting {
        let code = match (formula, attribute.absent) {
            (Some(formula), _) => self.lowering.code(&formula.expr),
            (None, Absent::Means { value, .. }) => Code::Constant(value),
            (None, Absent::Refused) => unreachable!("the checker refuses a node without `{}`", attribute.name),
        };
        Setting { attribute, node: formula.as_ref().map(|_| node), code, cell }
    }

    /// Compiles each group's jumps, and marks the blocks after which a tick has nothing to do.
    fn link(&mut self) {
        for index in 0..self.blocks.len() {
            let Block { node, parent, .. } = self.blocks[index];
            if is_guard(self.tree.node(node)) {
                self.blocks[index].work = Work::Guards(self.jumps(node, Jump::FAILURE));
            }
            self.blocks[index].is_last = match self.blocks.get(parent as usize) {
                None => self.has_shortcuts,
                Some(Block { work: Work::Rule(ruled), is_last, .. }) => *is_last && ruled.passes_running,
                Some(group) => group.is_last,
            };
        }
    }

    /// Compiles a node of a group, from the last test to the first, and gives the way into it.
    fn jumps(&mut self, id: NodeId, on_failure: Jump) -> Jump {
        let node = self.tree.node(id);
        if !is_guard(node) {
            let block = self.block_of[id as usize];
            self.blocks[block as usize].on_failure = on_failure;
            return Jump::to_block(block);
        }
        let children = node.children.iter().rfold(on_failure, |rest, &child| self.jumps(child, rest));
        let Some(code) = &self.conditions[id as usize] else { return children };
        let compile = if self.has_shortcuts { guards::compile } else { guards::compile_whole };
        let entry = compile(&mut self.tests, code, children, on_failure);
        self.test_nodes.resize(self.tests.len(), id);
        entry
    }
}

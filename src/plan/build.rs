//! Lays a tree out as blocks, tests and cells.

use super::code::Code;
use super::flat::{AfterBools, FlatTest};
use super::guards::{self, Test};
use super::jump::{BlockId, Jump, NONE};
use super::layout::{Block, Plan, Ruled, Work};
use super::lower::Lowering;
use super::preload::Preload;
use super::ruled::Rules;
use super::store::{Link, Store, Target};
use crate::expression::{Expr, VariableId};
use crate::tree::kind::{Role, Writes};
use crate::tree::rule::{Rule, Sharing};
use crate::tree::{Detail, Formula, Node, NodeId, Passing, Tree, kinds};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// Choices that change how fast a plan ticks, and nothing else.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    /// For a host that can pass variables in as each tick begins.
    pub preload: Option<Preload>,
    /// For tests: every tick goes down and up through every running node, and reads each variable as it comes to it.
    pub no_shortcuts: bool,
}

struct Builder<'a> {
    tree: &'a Tree,
    has_shortcuts: bool,
    lowering: Lowering<'a>,
    rules: Rules<'a>,
    blocks: Vec<Block>,
    block_of: Vec<BlockId>,
    tests: Vec<Test>,
    test_nodes: Vec<NodeId>,
    conditions: Vec<Option<Code>>,
    links: BTreeMap<NodeId, Vec<Link>>,
    behaviors: BTreeMap<Arc<str>, u32>,
}

impl Plan {
    pub fn new(mut tree: Tree, tuning: Tuning) -> Plan {
        let has_shortcuts = !tuning.no_shortcuts;
        let preloaded = tuning.preload.filter(|_| has_shortcuts).map_or(Vec::new(), |preload| preload.choose(&tree));
        let mut builder = Builder::new(&tree, &preloaded, has_shortcuts);
        lowering_order(&tree).into_iter().for_each(|node| builder.lower(node));
        builder.link();
        let commits = builder.add_holds();
        let squad_blocks = builder.blocks_where(|ruled| matches!(ruled.sharing, Sharing::Squad(_)));
        let Builder { mut lowering, rules, blocks, block_of, tests, test_nodes, conditions, links, behaviors, .. } =
            builder;
        let first_asked_cell = lowering.reserve(commits.len());
        let stopped_leaf_cell = if lowering.stops { lowering.reserve(1) } else { NONE };
        let needs_dt = lowering.dt_cell != NONE || rules.needs_squad_clock();
        let Lowering { inputs, text_ids, sensors, temporaries, stores, calls, dt_cell, cells, .. } = lowering;
        let Rules { timers, waiting, .. } = rules;
        tree.variables.extend(temporaries);
        let entry = if let Work::Guards(entry) = blocks[0].work { entry } else { Jump::to_block(0) };
        Plan {
            entry,
            after_bools: AfterBools::new(&tests, entry, &inputs[..preloaded.len()]),
            preloaded: preloaded.len().try_into().expect("few variables are preloaded"),
            // A flat test looks at two, even if it writes one.
            cells: cells as usize + 1,
            flat_tests: tests.iter().map(|test| FlatTest::of(test, preloaded.len())).collect(),
            tests,
            has_shortcuts,
            needs_dt,
            blocks,
            test_nodes,
            tree,
            inputs,
            stores,
            calls,
            links,
            waiting,
            commits,
            first_asked_cell,
            timers,
            squad_blocks,
            text_ids,
            block_of,
            conditions,
            sensors,
            behaviors,
            stopped_leaf_cell,
            dt_cell,
        }
    }
}

/// Guards come first, level by level. The cells of those that one tick tests then lie side by side in an agent's memory.
fn lowering_order(tree: &Tree) -> Vec<NodeId> {
    let mut depths = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        depths.push(node.parent.map_or(0, |parent| depths[parent as usize] + 1));
    }
    let mut order: Vec<_> = (0..tree.nodes.len() as NodeId).collect();
    order.sort_by_key(|&node| if tree.node(node).is_guard() { depths[node as usize] } else { u32::MAX });
    order
}

/// Gives every node its block, with the work still to be filled in.
fn outline_blocks(tree: &Tree) -> (Vec<Block>, Vec<BlockId>) {
    let mut blocks = Vec::new();
    let mut block_of = Vec::with_capacity(tree.nodes.len());
    let mut children_seen = vec![0; tree.nodes.len()];
    for (id, node) in tree.nodes.iter().enumerate() {
        let parent = node.parent.map_or(NONE, |parent| block_of[parent as usize]);
        if node.is_guard() && node.parent.is_some_and(|parent| tree.node(parent).is_guard()) {
            block_of.push(parent);
            continue;
        }
        let seen = &mut children_seen[node.parent.unwrap_or(0) as usize];
        let position = *seen;
        *seen += u32::from(node.parent.is_some());
        block_of.push(blocks.len() as BlockId);
        let (work, on_failure) = (Work::Guards(Jump::FAILURE), Jump::FAILURE);
        let (node, stores, live) = (id as NodeId, 0..0, 0..0);
        blocks.push(Block { work, node, parent, position, on_failure, is_last: false, stores, live, hold: NONE });
    }
    (blocks, block_of)
}

impl<'a> Builder<'a> {
    fn new(tree: &'a Tree, preloaded: &[VariableId], has_shortcuts: bool) -> Self {
        let (blocks, block_of) = outline_blocks(tree);
        let conditions = vec![None; tree.nodes.len()];
        let (tests, test_nodes, links, behaviors) = Default::default();
        let mut lowering = Lowering::new(tree, preloaded);
        let rules = Rules::new(&mut lowering, has_shortcuts);
        Self { tree, has_shortcuts, lowering, rules, blocks, block_of, tests, test_nodes, conditions, links, behaviors }
    }

    fn lower(&mut self, id: NodeId) {
        let node = self.tree.node(id);
        if node.is_guard() {
            let expression = node.attributes.iter().flatten().next();
            self.conditions[id as usize] = expression.map(|formula| self.lowering.code(&formula.expr));
            return;
        }
        let (mut stores, live) = self.parameter_stores(id);
        stores.extend(self.variable_stores(node));
        let (stores, live) = (self.add_stores(stores), self.add_stores(live));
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
        (block.work, block.stores, block.live) = (work, stores, live);
    }

    fn add_stores(&mut self, stores: Vec<Store>) -> Range<u32> {
        let first = self.lowering.stores.len() as u32;
        self.lowering.stores.extend(stores);
        first..self.lowering.stores.len() as u32
    }

    fn variable_stores(&mut self, node: &'a Node) -> Vec<Store> {
        let value = |variable| node.attributes.iter().flatten().take(1).map(|value| (variable, value)).collect();
        let values: Vec<(VariableId, &Formula)> = match node.detail {
            Detail::Set { variable } | Detail::ForEach { list: variable, .. } => value(variable),
            _ => node.bindings().iter().map(|binding| (binding.variable, &binding.value)).collect(),
        };
        debug_assert!(values.is_empty() || node.kind.writes != Writes::Nothing, "its kind says that it writes nothing");
        let store = |(id, value): (VariableId, &Formula)| {
            let variable = self.tree.variable(id);
            self.lowering.store(Target::Variable(id), variable.ty, &variable.values, &value.expr)
        };
        values.into_iter().map(store).collect()
    }

    /// Those for entry, and those to repeat.
    fn parameter_stores(&mut self, id: NodeId) -> (Vec<Store>, Vec<Store>) {
        let (mut stores, mut live) = (Vec::new(), Vec::new());
        for (index, parameter) in self.tree.node(id).parameters().iter().enumerate() {
            let (name, ty, expr) = (parameter.name.clone(), parameter.ty, &parameter.value.expr);
            let variable = match parameter.passing {
                _ if matches!(expr, Expr::Literal(_)) => continue,
                Passing::OnEntry => {
                    stores.push(self.lowering.store(Target::Parameter(name), ty, &parameter.values, expr));
                    continue;
                }
                Passing::Live => {
                    let latest = self.lowering.temporary(name, ty);
                    live.push(self.lowering.store(Target::Variable(latest), ty, &parameter.values, expr));
                    stores.extend(live.last().cloned());
                    latest
                }
                Passing::Output(variable) => variable,
            };
            self.links.entry(id).or_default().push(Link { parameter: index, variable });
        }
        (stores, live)
    }

    fn ruled(&mut self, id: NodeId, rule: &'static dyn Rule) -> Work {
        Work::Rule(Box::new(self.rules.lay_out(&mut self.lowering, id, rule, &self.block_of)))
    }

    fn blocks_where(&self, test: impl Fn(&Ruled) -> bool) -> Vec<BlockId> {
        let passes = |block: &Block| matches!(&block.work, Work::Rule(ruled) if test(ruled));
        (0..).zip(&self.blocks).filter(|(_, block)| passes(block)).map(|(id, _)| id).collect()
    }

    /// Gives cells to the blocks that a Commit can hold. Returns the Commits.
    fn add_holds(&mut self) -> Vec<BlockId> {
        let commits = self.blocks_where(|ruled| ruled.rule.commits());
        for &commit in &commits {
            let mut above = self.blocks[commit as usize].parent;
            while let Some(block) = self.blocks.get_mut(above as usize).filter(|block| block.hold == NONE) {
                if block.work.reconsiders() {
                    block.hold = self.lowering.reserve(2);
                }
                above = block.parent;
            }
        }
        commits
    }

    /// Compiles each group's jumps, and marks the blocks after which a tick has nothing to do.
    fn link(&mut self) {
        for index in 0..self.blocks.len() {
            let Block { node, parent, position, .. } = self.blocks[index];
            if self.tree.node(node).is_guard() {
                self.blocks[index].work = Work::Guards(self.jumps(node, Jump::FAILURE));
            }
            self.blocks[index].is_last = match self.blocks.get(parent as usize) {
                None => self.has_shortcuts,
                Some(Block { work: Work::Rule(ruled), is_last, .. }) => {
                    let is_last_child = position as usize + 1 == ruled.children.len();
                    *is_last && (ruled.passes_running || ruled.concurrent && is_last_child)
                }
                Some(group) => group.is_last,
            };
        }
    }

    /// Compiles a node of a group, from the last test to the first, and gives the way into it.
    fn jumps(&mut self, id: NodeId, on_failure: Jump) -> Jump {
        let node = self.tree.node(id);
        if !node.is_guard() {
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

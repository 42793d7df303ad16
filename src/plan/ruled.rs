//! Lays out a node that a rule carries out: its cells, and the code for its attributes.

use super::code::Code;
use super::jump::BlockId;
use super::layout::{Ruled, Setting};
use super::lower::Lowering;
use crate::expression::{Expr, VariableId};
use crate::tree::kind::{Absent, Attribute, Holds, Timing};
use crate::tree::rule::{Rule, Sharing};
use crate::tree::{Detail, EventId, Formula, Node, NodeId, Tree, kinds};
use crate::value::{Type, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Rules<'a> {
    tree: &'a Tree,
    has_shortcuts: bool,
    /// These two are the plan's.
    pub timers: Vec<Arc<str>>,
    pub waiting: BTreeMap<EventId, VariableId>,
}

/// What `Rule::variant` is given.
fn written(node: &Node) -> Vec<Option<f64>> {
    let number = |formula: &Formula| match formula.expr {
        Expr::Literal(Value::Bool(flag)) => f64::from(flag),
        Expr::Literal(Value::Int(word)) => word as f64,
        _ => f64::NAN,
    };
    node.attributes.iter().map(|formula| formula.as_ref().map(number)).collect()
}

impl<'a> Rules<'a> {
    /// It has to come before anything else that takes cells.
    pub fn new(lowering: &mut Lowering<'a>, has_shortcuts: bool) -> Self {
        let tree = lowering.tree;
        let own = tree.nodes.iter().filter_map(Node::shared_name).filter(|&(_, is_shared)| !is_shared);
        let timers: BTreeSet<_> = own.map(|(name, _)| name.clone()).collect();
        lowering.reserve(timers.len());
        Self { tree, has_shortcuts, timers: timers.into_iter().collect(), waiting: BTreeMap::new() }
    }

    /// Whether a Cooldown goes by the squad's clock, which the agent's ticks then have to move.
    pub fn needs_squad_clock(&self) -> bool {
        let is_shared = |node: &Node| node.shared_name().is_some_and(|(_, is_shared)| is_shared);
        self.tree.nodes.iter().any(|node| *node.kind == kinds::cooldown::KIND && is_shared(node))
    }

    pub fn lay_out(
        &mut self,
        lowering: &mut Lowering,
        id: NodeId,
        rule: &'static dyn Rule,
        blocks: &[BlockId],
    ) -> Ruled {
        let (tree, node) = (self.tree, self.tree.node(id));
        let rule = rule.variant(&written(node)).unwrap_or(rule);
        let memory = rule.memory();
        let attributes = node.kind.attributes.iter().zip(&node.attributes);
        let attributes: Vec<_> = attributes.filter(|(attribute, _)| attribute.timing != Timing::Never).collect();
        let count = attributes.len() + memory.own + memory.columns * node.children.len();
        let first = lowering.reserve(count) as usize;
        let mut settings = Vec::new();
        for (cell, &(attribute, formula)) in (first..).zip(&attributes) {
            settings.push(self.setting(lowering, attribute, id, formula, cell));
        }
        if let Some(attribute) = &node.kind.child_attribute {
            for (cell, &child) in (first + attributes.len() + memory.own..).zip(&node.children) {
                settings.push(self.setting(lowering, attribute, child, &tree.node(child).rank, cell));
            }
        }
        settings.sort_by_key(|setting| setting.attribute.timing);
        let first_of = |timing| settings.partition_point(|setting| setting.attribute.timing < timing) as u32;
        let (on_entry, every_tick) = (first_of(Timing::OnEntry), first_of(Timing::EveryTick));
        Ruled {
            rule,
            memory,
            concurrent: rule.concurrent(),
            // Where staying leaves an attribute unevaluated, it is part of the rule and no shortcut.
            stays: rule.stays() && (self.has_shortcuts || every_tick < settings.len() as u32),
            passes_running: rule.passes_running() && self.has_shortcuts,
            children: node.children.iter().map(|&child| blocks[child as usize]).collect(),
            cells: first..first + count,
            attributes: attributes.len(),
            sharing: self.sharing(node),
            on_entry,
            every_tick,
            settings: settings.into(),
        }
    }

    fn sharing(&self, node: &Node) -> Sharing {
        match node.shared_name() {
            None => Sharing::Nobody,
            Some((name, true)) => Sharing::Squad(name.clone()),
            Some((name, false)) => Sharing::Agent(self.timers.partition_point(|other| other < name)),
        }
    }

    fn setting(
        &mut self,
        lowering: &mut Lowering,
        attribute: &'static Attribute,
        node: NodeId,
        formula: &Option<Formula>,
        cell: usize,
    ) -> Setting {
        let code = match (attribute.holds, &self.tree.node(node).detail, formula, attribute.absent) {
            (Holds::Event, &Detail::On { event, .. }, ..) => {
                let name = &self.tree.event(event).name;
                let count = *self.waiting.entry(event).or_insert_with(|| lowering.temporary(name.clone(), Type::Int));
                Code::Leaf(lowering.leaf(count))
            }
            (Holds::Template, Detail::Choice { candidates, .. }, Some(formula), _) => {
                lowering.position(&formula.expr, candidates)
            }
            (.., Some(formula), _) => lowering.code(&formula.expr),
            (.., None, Absent::Means { value, .. }) => Code::Constant(value),
            (.., None, Absent::Refused) => unreachable!("the checker refuses a node without `{}`", attribute.name),
        };
        Setting { attribute, node: formula.as_ref().map(|_| node), code, cell }
    }
}

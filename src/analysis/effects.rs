//! What may change the blackboard in the middle of a tick: an action, a sensor, one of the game's functions, a Set
//! or a ForEach.

use crate::expression::{Expr, VariableId};
use crate::tree::{Detail, Formula, Node, Tree, kind, kinds};
use crate::value::Type;

/// Variables are forgotten by family, and not one by one: two parameters may be bound to the same variable.
fn family(ty: Type) -> usize {
    match ty {
        Type::Bool | Type::Trigger => 0,
        Type::Int | Type::Float => 1,
        Type::String => 2,
        Type::Object => 3,
    }
}

/// Families of variables, one bit each.
#[derive(Clone, Copy)]
pub struct Writes(u8);

impl Writes {
    pub const NOTHING: Writes = Writes(0);
    /// Lua code can write any variable.
    pub const ANYTHING: Writes = Writes(0b1111);

    /// What the node's own attributes and work may write, leaving out its children.
    pub fn by(node: &Node, tree: &Tree) -> Self {
        let is_callback = |part: &Expr| match part {
            Expr::Variable(id) => tree.variable(*id).sensor.is_some(),
            other => matches!(other, Expr::GameCall(..)),
        };
        let calls_back = |formula: &Formula| formula.expr.parts().any(is_callback);
        let ranks = node.children.iter().filter_map(|&child| tree.node(child).rank.as_ref());
        match (node.kind.writes, &node.detail) {
            _ if node.own_formulas().chain(ranks).any(calls_back) => Self::ANYTHING,
            (kind::Writes::Nothing | kind::Writes::Private, _) => Self::NOTHING,
            (kind::Writes::Variable, Detail::Set { variable } | Detail::ForEach { item: variable, .. }) => {
                Self(1 << family(tree.variable(*variable).ty))
            }
            (kind::Writes::Variable | kind::Writes::Anything, _) => Self::ANYTHING,
        }
    }
}

/// What a node may do, with all below it.
#[derive(Clone, Copy)]
pub struct Effect {
    pub writes: Writes,
    /// Whether it may still be running when the tick ends.
    pub may_run: bool,
    /// Whether it may hold the nodes above it to their running child, so that they test nothing.
    pub commits: bool,
}

/// One for each node.
pub fn effects(tree: &Tree) -> Vec<Effect> {
    let runs_only_through_children = [
        &kinds::check::KIND,
        &kinds::set::KIND,
        &kinds::send::KIND,
        &kinds::condition::KIND,
        &kinds::priority::KIND,
        &kinds::selector::KIND,
        &kinds::sequence::KIND,
        &kinds::invert::KIND,
        &kinds::always_succeed::KIND,
        &kinds::always_fail::KIND,
        &kinds::subtree::KIND,
    ];
    let own = |node: &Node| Effect {
        writes: Writes::by(node, tree),
        may_run: !runs_only_through_children.contains(&node.kind),
        commits: *node.kind == kinds::commit::KIND,
    };
    let mut effects: Vec<_> = tree.nodes.iter().map(own).collect();
    for (id, node) in tree.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            let (below, above) = (effects[id], &mut effects[parent as usize]);
            above.writes.0 |= below.writes.0;
            above.may_run |= below.may_run;
            above.commits |= below.commits;
        }
    }
    effects
}

/// A point in a tick. Two readings of a variable agree if its version is the same at both.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Moment {
    versions: [u32; 4],
    /// The sensor variable last read, and its version. A sensor is called once a tick, so its own call does not change it.
    sensed: Option<(VariableId, u32)>,
}

impl Moment {
    pub fn version(&self, variable: VariableId, ty: Type) -> u32 {
        self.sensed.filter(|&(sensed, _)| sensed == variable).map_or(self.versions[family(ty)], |(_, version)| version)
    }
}

/// Hands out versions that no other moment has.
#[derive(Default)]
pub struct Versions(u32);

impl Versions {
    pub fn after(&mut self, before: Moment, writes: Writes) -> Moment {
        if writes.0 == 0 {
            return before;
        }
        self.0 += 1;
        let version = |family: usize| if writes.0 >> family & 1 == 1 { self.0 } else { before.versions[family] };
        Moment { versions: std::array::from_fn(version), sensed: None }
    }

    pub fn after_sensing(&mut self, before: Moment, variable: VariableId, ty: Type) -> Moment {
        Moment { sensed: Some((variable, before.version(variable, ty))), ..self.after(before, Writes::ANYTHING) }
    }

    /// A moment that may be either of two.
    pub fn either(&mut self, a: Moment, b: Moment) -> Moment {
        let differing = (0..4).filter(|&family| a.versions[family] != b.versions[family]);
        let merged = self.after(a, Writes(differing.map(|family| 1 << family).sum()));
        Moment { sensed: a.sensed.filter(|_| a.sensed == b.sensed), ..merged }
    }
}

//! Which variables Lua hands to the core as a tick begins. That costs a little for each, where asking for one costs
//! several times as much, so it pays for those that most ticks read. `lua/behavior_tree/bridge.lua` has the terms.

use crate::expression::VariableId;
use crate::machine::demand;
use crate::tree::{Detail, Home, Tree};
use crate::value::Type;
use std::collections::HashSet;

/// A trace of LuaJIT's has room for the constants of so many, and a Lua function has the registers.
const MAX_HANDED: usize = 64;

/// The more variables a tree reads, the further apart they lie, and the more often each one handed is a cache miss.
const LEAST_READS_FOR_EACH: f64 = 1.0 / 2500.0;

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    /// A variable has to be read so often in an average tick.
    least_reads: f64,
    /// Whether shared variables may be handed.
    shared: bool,
    /// How many ways through the tick there may be, if each bool doubles the one that every action has.
    most_ways: Option<usize>,
}

impl Terms {
    pub fn choose(&self, tree: &Tree) -> Vec<VariableId> {
        let mut bools = self.most_ways.map_or(u32::MAX, |ways| (ways / actions(tree).max(1)).max(1).ilog2());
        let demand = demand(tree);
        let least = self.least_reads.max(demand.len() as f64 * LEAST_READS_FOR_EACH);
        let wanted = demand.into_iter().take_while(|&(_, reads)| reads >= least);
        let is_fit = |&id: &VariableId| match tree.variable(id).ty.as_read() {
            _ if tree.variable(id).home == Home::Shared && !self.shared => false,
            Type::Int | Type::Float => true,
            Type::Bool if bools > 0 => {
                bools -= 1;
                true
            }
            _ => false,
        };
        wanted.map(|(id, _)| id).filter(is_fit).take(MAX_HANDED).collect()
    }
}

fn actions(tree: &Tree) -> usize {
    let behaviors = tree.nodes.iter().filter_map(|node| match &node.detail {
        Detail::Action { behavior, .. } => Some(behavior),
        _ => None,
    });
    behaviors.collect::<HashSet<_>>().len()
}

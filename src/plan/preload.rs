//! Which variables a host should pass in as a tick begins. Each costs a little, where looking one up costs several
//! times as much, so it pays for those that most ticks read.

use super::demand::demand;
use crate::expression::VariableId;
use crate::tree::{Detail, Home, Tree};
use crate::value::Type;
use std::collections::HashSet;

/// A LuaJIT trace has room for the constants of so many, and a Lua function has the registers.
const MAX_PRELOADED: usize = 64;

/// The more variables a tree reads, the further apart they lie, and the more often preloading one misses the cache.
/// So the reads that a variable needs to be worth it rise by this much for each variable that the tree reads.
const LEAST_READS_FOR_EACH: f64 = 1.0 / 2500.0;

/// What preloading costs on a host.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Preload {
    /// How often an average tick has to read a variable for preloading it to pay.
    pub least_reads: f64,
    /// Whether shared variables can be preloaded.
    pub shared: bool,
    /// How many paths through a tick a tracing compiler will take on. There is one for each action, and each preloaded
    /// bool adds a branch that doubles them.
    pub most_paths: Option<usize>,
}

impl Preload {
    /// Every number and bool that conditions and scores read, up to the limit.
    pub const ALL: Self = Self { least_reads: 0.0, shared: true, most_paths: None };

    pub(super) fn choose(&self, tree: &Tree) -> Vec<VariableId> {
        let mut bools = self.most_paths.map_or(u32::MAX, |paths| (paths / actions(tree).max(1)).max(1).ilog2());
        let demand = demand(tree);
        let least = self.least_reads.max(demand.len() as f64 * LEAST_READS_FOR_EACH);
        let wanted = demand.into_iter().take_while(|&(_, reads)| reads >= least).map(|(id, _)| id);
        let is_fit = |&id: &VariableId| match tree.variable(id).ty.as_read() {
            _ if tree.variable(id).home == Home::Shared && !self.shared => false,
            _ if tree.variable(id).home == Home::Constant => false,
            Type::Int | Type::Float => true,
            Type::Bool if bools > 0 => {
                bools -= 1;
                true
            }
            _ => false,
        };
        wanted.filter(is_fit).take(MAX_PRELOADED).collect()
    }
}

fn actions(tree: &Tree) -> usize {
    let behaviors = tree.nodes.iter().filter_map(|node| match &node.detail {
        Detail::Action { behavior, .. } => Some(behavior),
        _ => None,
    });
    behaviors.collect::<HashSet<_>>().len()
}

//! What a tree counts towards the limit of a load, worked out before it is expanded.
//!
//! Each weight is about the memory that the thing takes once the Lua module has loaded it. A byte of text weighs 1.

use super::library::{Library, Template};
use super::measure::Measure;
use super::scope::{self, InScope};
use crate::tree::Catalog;
use crate::value::Type;

/// A node, a variable, a script, and a subtree's parameter in one use.
const NODE: usize = 128;
/// Each tree has code or state of its own for a trigger and for a variable with a sensor.
const ACTIVE_VARIABLE: usize = 3 * NODE;
const ACTION_PARAMETER: usize = NODE / 2;
/// A variable, and the call, link or stores that fill it. This and the next weigh more than their memory, as each use
/// has tables of its own, which take long to make.
const TEMPORARY: usize = 8 * NODE;
/// What Lua keeps for an `On`, a `Send`, a `ForEach` or a candidate, besides the node.
const HOSTED: usize = 3 * NODE;
/// A name, a value or an operator in an expression.
const TERM: usize = NODE / 8;

/// How many nodes the tree of these members counts as. Each tree has its own list of variables and scripts.
pub fn in_nodes(measure: &Measure, members: &[&Template], library: &Library, catalog: Option<&Catalog>) -> usize {
    let variables = scope::declarations(members, library).map(|InScope { declaration, .. }| {
        let is_active = declaration.sensor.is_some() || declaration.ty == Some(Type::Trigger);
        declaration.bytes().max(if is_active { ACTIVE_VARIABLE } else { NODE })
    });
    let scripts = members.iter().filter_map(|member| member.script.as_ref());
    let scripts = scripts.map(|script| script.paths.iter().chain(&script.entry).map(String::len).sum());
    let declared = variables.chain(scripts.map(|bytes: usize| bytes.max(NODE)));
    let counted = [
        (measure.nodes, NODE),
        (measure.bindings, NODE),
        (catalog.map_or(0, |catalog| catalog.shared.len()), NODE),
        (measure.action_parameters, ACTION_PARAMETER),
        (measure.temporaries, TEMPORARY),
        (measure.hosted, HOSTED),
        (measure.terms, TERM),
        (measure.bytes, 1),
    ];
    counted.into_iter().map(|(count, each)| count.saturating_mul(each)).chain(declared).fold(0, usize::saturating_add)
        / NODE
}

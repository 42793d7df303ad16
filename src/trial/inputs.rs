//! A step, with its names found in the tree and its values read.

use super::scenario::Step;
use super::values::{Named, find, parse};
use super::{functions, inbox, squad, variables};
use behavior_tree::expression::VariableId;
use behavior_tree::tree::{Detail, EventId, Parameter, Passing, Tree};
use behavior_tree::value::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Inputs {
    pub writes: Vec<(VariableId, Value)>,
    pub events: Vec<(EventId, Named)>,
    pub functions: Vec<(String, Option<Value>)>,
    pub holders: Vec<(Arc<str>, u32)>,
    /// By action.
    pub outputs: BTreeMap<String, Named>,
}

/// By action and by name, the outputs that some node binds to a variable.
pub fn outputs(tree: &Tree) -> BTreeMap<&str, BTreeMap<&str, &Parameter>> {
    let mut found: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for node in &tree.nodes {
        let Detail::Action { behavior, parameters } = &node.detail else { continue };
        for output in parameters.iter().filter(|it| matches!(it.passing, Passing::Output(_))) {
            found.entry(&**behavior).or_default().insert(&*output.name, output);
        }
    }
    found
}

fn resolve_outputs(tree: &Tree, action: &str, given: &BTreeMap<String, String>) -> Result<Named, String> {
    let known = outputs(tree).remove(action).unwrap_or_default();
    let resolve = |(name, text): (&String, &String)| {
        let output = find(&format!("output of `{action}` called"), name, known.iter().map(|(&name, &it)| (name, it)))?;
        Ok((output.name.clone(), parse(name, text, output.ty, &output.values)?))
    };
    given.iter().map(resolve).collect()
}

fn each<T, U, All: FromIterator<U>>(
    items: impl IntoIterator<Item = T>,
    resolve: impl FnMut(T) -> Result<U, String>,
) -> Result<All, String> {
    items.into_iter().map(resolve).collect()
}

impl Inputs {
    pub fn of(step: &Step, tree: &Tree) -> Result<Self, String> {
        if !(step.dt >= 0.0 && step.dt.is_finite()) {
            return Err("a step takes a number of seconds, 0 or more".into());
        }
        Ok(Self {
            writes: each(&step.writes, |(name, text)| variables::resolve(tree, name, text))?,
            events: each(&step.events, |sent| inbox::resolve(tree, sent))?,
            functions: each(&step.functions, |(call, text)| functions::resolve(tree, call, text.as_deref()))?,
            holders: each(&step.holders, |(name, &count)| squad::resolve(tree, name, count))?,
            outputs: each(&step.outputs, |(name, given)| Ok((name.clone(), resolve_outputs(tree, name, given)?)))?,
        })
    }
}

//! What an element says, apart from spacing, comments, quotes, and the letter case that the loader ignores.

use behavior_tree::document::{Attribute, Element};
use behavior_tree::expression::evenly_spaced;
use behavior_tree::tree::kind::Holds;
use behavior_tree::tree::{code_in, holds, is_parameter, items, kind_of, kinds};
use std::collections::{BTreeMap, BTreeSet};

/// By name, each attribute and a text that is equal for equal values.
fn attributes<'a>(element: &'a Element) -> BTreeMap<String, (&'a Attribute, String)> {
    let entry = |written: &'a Attribute| {
        let Attribute { name, value, .. } = written;
        let (lower, is_passed) = (name.to_ascii_lowercase(), is_parameter(element, name));
        let meaning = match code_in(element, written) {
            Some(code) => format!("{{{}}}", evenly_spaced(&value[code])),
            None if is_passed || lower == "value" => value.clone(),
            None if ["values", "among", "takes"].contains(&&*lower) => {
                Vec::from_iter(items(written).map(|item| &value[item])).join(" ")
            }
            None => value.trim_ascii().to_owned(),
        };
        (if is_passed { name.clone() } else { lower }, (written, meaning))
    };
    element.attributes.iter().map(entry).collect()
}

/// The attributes that a reload goes by, as one text.
pub fn essence(node: &Element) -> String {
    let is_declared = |name: &str| holds(node, name).is_some_and(|it| it != Holds::Behavior && !is_rank(name));
    let counted = attributes(node).into_iter().filter(|(name, _)| is_declared(name) || is_parameter(node, name));
    counted.map(|(name, (_, meaning))| format!("{name}={meaning:?}")).collect()
}

fn is_rank(name: &str) -> bool {
    kinds::ALL.iter().any(|kind| kind.child_attribute.is_some_and(|rank| rank.name == name))
}

/// What has changed in the start tag, each in a few words.
pub fn edits(old: &Element, new: &Element) -> Vec<String> {
    let (before, after) = (attributes(old), attributes(new));
    let edit = |name: &String| match (before.get(name), after.get(name)) {
        (Some((_, was)), Some((_, is))) if was == is => None,
        (Some((was, _)), Some((is, _))) => Some(format!("{} was `{}`, now `{}`", is.name, was.value, is.value)),
        (Some((was, _)), None) => Some(format!("{} `{}` is gone", was.name, was.value)),
        (None, is) => is.map(|(is, _)| format!("{} `{}` is new", is.name, is.value)),
    };
    let renamed = (!old.is(&new.name)).then(|| format!("it was a {}", old.name));
    renamed
        .into_iter()
        .chain(BTreeSet::from_iter(before.keys().chain(after.keys())).into_iter().filter_map(edit))
        .collect()
}

/// What tells an element from its neighbours: "Action Flee", "Variable hp".
pub fn title(element: &Element) -> String {
    let main = kind_of(element).and_then(|kind| kind.attributes.first()).map(|attribute| attribute.name);
    let names = main.into_iter().chain(["name", "filename", "race", "label"]);
    let subject = names.map(|name| element.value(name)).find(|value| !value.is_empty());
    subject.map_or_else(|| element.name.clone(), |subject| format!("{} `{subject}`", element.name))
}

//! What has to follow an edit for the file to say what the user meant.

use super::request::Edit;
use super::subject::Subject;
use behavior_tree::document::edit::Splice;
use behavior_tree::document::{Attribute, Element};
use behavior_tree::expression::read_value;
use behavior_tree::tree::{Kind, is_reserved, kinds};
use behavior_tree::value::Type;
use std::collections::HashSet;

/// Is given the edit, its subject as it was, and the element that the edit has left in focus.
type Rule = fn(&Edit, &Subject, &Subject) -> Vec<Splice>;

/// Each sees what those before it have written.
pub const RULES: [Rule; 7] = [
    hand_on_rank,
    drop_stale_ranks,
    drop_old_kinds_attributes,
    drop_old_types_values,
    drop_constants_sensor,
    drop_repeated_ids,
    escape_copies,
];

/// The name of the `weight` or `score` that a node asks of its children.
fn rank_name(parent: &Element) -> Option<&'static str> {
    Some(kinds::find(&parent.name)?.child_attribute?.name)
}

fn declares(kind: &Kind, attribute: &Attribute) -> bool {
    kind.attributes.iter().any(|declared| declared.name.eq_ignore_ascii_case(&attribute.name))
}

/// A weight or a score belongs to a place under its parent, so it passes to the node that takes that place.
fn hand_on_rank(edit: &Edit, was: &Subject, now: &Subject) -> Vec<Splice> {
    let rank = was.path.last().and_then(|child| was.element.attribute(rank_name(child.parent)?));
    let (Edit::Wrap { .. } | Edit::Unwrap { .. }, Some(rank)) = (edit, rank) else { return Vec::new() };
    let spelling = &now.element.attribute(&rank.name).unwrap_or(rank).name;
    let wrapped = now.element.children.first().filter(|_| matches!(edit, Edit::Wrap { .. }));
    let taken = wrapped.and_then(|wrapped| now.writer.set(wrapped, &rank.name, None));
    now.writer.set(now.element, spelling, Some(&rank.value)).into_iter().chain(taken).collect()
}

/// A node that has come under another kind of parent loses the weight or score that this one does not ask for.
fn drop_stale_ranks(_: &Edit, was: &Subject, now: &Subject) -> Vec<Splice> {
    let Some(parent) = now.path.last().map(|child| child.parent) else { return Vec::new() };
    let mut splices = Vec::new();
    for (parent, child) in
        [parent, now.element].into_iter().flat_map(|it| it.children.iter().map(move |child| (it, child)))
    {
        let earlier = was.version.find(now.version.id(child)).and_then(|(_, mut path)| path.pop());
        let is_stale = |name: &&str| {
            rank_name(parent) != Some(name) && earlier.is_none_or(|earlier| rank_name(earlier.parent) == Some(name))
        };
        let names: HashSet<_> = kinds::ALL.iter().filter_map(|kind| Some(kind.child_attribute?.name)).collect();
        let stale = names.into_iter().filter(is_stale).filter_map(|name| child.attribute(name));
        let stale = stale.filter(|rank| kinds::find(&child.name).is_some_and(|kind| !declares(kind, rank)));
        splices.extend(stale.filter_map(|rank| now.writer.set(child, &rank.name, None)));
    }
    splices
}

/// A node of another kind keeps its label, id and notes, and the attributes that both kinds declare.
fn drop_old_kinds_attributes(edit: &Edit, was: &Subject, now: &Subject) -> Vec<Splice> {
    let kinds = kinds::find(&was.element.name).zip(kinds::find(&now.element.name)).filter(|(old, new)| old != new);
    let (Edit::ChangeKind { .. }, Some((old, new))) = (edit, kinds) else { return Vec::new() };
    let is_old = |it: &&Attribute| {
        if declares(old, it) { !declares(new, it) } else { old.takes_parameters() && !is_reserved(old, &it.name) }
    };
    now.element.attributes.iter().filter(is_old).filter_map(|it| now.writer.set(now.element, &it.name, None)).collect()
}

/// A declaration of another type keeps its `value` only if that type can read it, and its `values` only as a string.
fn drop_old_types_values(edit: &Edit, _: &Subject, now: &Subject) -> Vec<Splice> {
    let is_retyped = matches!(edit, Edit::Set { name, .. } if name.eq_ignore_ascii_case("type"))
        && now.path.last().is_some_and(|child| child.parent.is("BlackBoard") || child.parent.is("Event"));
    let Some(ty) = Type::from_name(now.element.value("type")).filter(|_| is_retyped) else { return Vec::new() };
    let value = now.element.attribute("value").filter(|written| read_value(&written.value, ty).is_err());
    let values = now.element.attribute("values").filter(|_| ty != Type::String);
    value.into_iter().chain(values).filter_map(|stale| now.writer.set(now.element, &stale.name, None)).collect()
}

fn drop_constants_sensor(edit: &Edit, _: &Subject, now: &Subject) -> Vec<Splice> {
    let has_become_one = matches!(edit, Edit::ChangeKind { .. }) && now.element.is("Constant");
    let stale = ["sensor", "interval", "stagger"].into_iter().filter_map(|name| now.element.attribute(name));
    stale.filter(|_| has_become_one).filter_map(|it| now.writer.set(now.element, &it.name, None)).collect()
}

/// An `id` is unique in its template, so a copy goes without.
fn drop_repeated_ids(edit: &Edit, was: &Subject, now: &Subject) -> Vec<Splice> {
    let (Edit::Paste { .. } | Edit::Duplicate { .. }, Some(template)) = (edit, now.path.first()) else {
        return Vec::new();
    };
    let named = template.element().descendants().filter(|element| element.attribute("id").is_some());
    let (others, copies): (Vec<_>, Vec<_>) = named.partition(|element| was.version.has(now.version.id(element)));
    let taken: HashSet<_> = others.into_iter().map(|element| element.value("id")).collect();
    let repeats = copies.into_iter().filter(|copy| taken.contains(copy.value("id")));
    repeats.filter_map(|copy| now.writer.set(copy, &copy.attribute("id")?.name, None)).collect()
}

/// The elements that we add are well-formed XML, even if they are copies of ones with a raw `<` or `&&`.
fn escape_copies(_: &Edit, was: &Subject, now: &Subject) -> Vec<Splice> {
    now.version.added_since(was.version).flat_map(|element| now.writer.make_well_formed(element)).collect()
}

//! The elements that were added, removed, moved and edited. Nodes are paired as a reload pairs them, the rest by name.
//!
//! It works on the files as they are written, so it needs neither their includes nor trees that load.

use super::elements::{edits, essence, title};
use behavior_tree::document::Element;
use behavior_tree::persist::matching::match_nodes;
use behavior_tree::persist::outline::Outline;
use behavior_tree::tree::{kind_of, kinds};
use serde::Serialize;
use std::collections::{HashMap, HashSet, VecDeque};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "ChangeVerb"))]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Added,
    Removed,
    Moved,
    Edited,
}

pub struct Change<'a> {
    pub verb: Verb,
    /// Of the old version if it was removed, and otherwise of the new.
    pub element: &'a Element,
    /// `None` if it was added or removed with its parent, whose text counts it.
    pub text: Option<String>,
}

/// Some elements, each before its children and with its parent's place.
type List<'a> = Vec<(&'a Element, Option<usize>)>;

/// The changes within two elements that stand for each other, such as two files' roots.
pub fn changes<'a>(old: &'a Element, new: &'a Element) -> Vec<Change<'a>> {
    let (before, after) = (list(old), list(new));
    let mut pairs = HashMap::new();
    pair(old, new, &mut pairs);
    let places: HashMap<_, _> = before.iter().enumerate().map(|(place, (it, _))| (it.span.start, place)).collect();
    let partners = Vec::from_iter(after.iter().map(|(it, _)| Some(places[pairs.get(&it.span.start)?])));
    let kept: HashSet<_> = partners.iter().flatten().copied().collect();
    let moved = moved(&before, &after, &partners, &kept);
    let mut found = unpaired(&before, Verb::Removed, |place| kept.contains(&place));
    let mut others = unpaired(&after, Verb::Added, |place| partners[place].is_some());
    for (place, &(element, _)) in after.iter().enumerate() {
        let Some(was) = partners[place] else { continue };
        if moved.contains(&place) {
            others.push(Change { verb: Verb::Moved, element, text: Some(format!("moved {}", title(element))) });
        }
        let edits = edits(before[was].0, element);
        let text = (!edits.is_empty()).then(|| format!("edited {}: {}", title(element), edits.join("; ")));
        others.extend(text.map(|text| Change { verb: Verb::Edited, element, text: Some(text) }));
    }
    others.sort_by_key(|change| change.element.span.start);
    found.extend(others);
    found
}

/// The templates of two roots that stand for each other.
pub fn templates<'a>(old: &'a Element, new: &'a Element) -> impl Iterator<Item = (&'a Element, &'a Element)> {
    by_name(old, new).into_iter().filter(|(_, new)| new.is("BehaviorTemplate"))
}

fn list(top: &Element) -> List<'_> {
    let (mut found, mut unseen) = (Vec::new(), vec![(top, None)]);
    while let Some((element, parent)) = unseen.pop() {
        unseen.extend(element.children.iter().rev().map(|child| (child, Some(found.len()))));
        found.push((element, parent));
    }
    found
}

/// Notes, by where each new element starts, where its old one does.
fn pair(old: &Element, new: &Element, pairs: &mut HashMap<u32, u32>) {
    pairs.insert(new.span.start, old.span.start);
    if !new.is("BehaviorTree") {
        return by_name(old, new).into_iter().for_each(|(old, new)| pair(old, new, pairs));
    }
    let (before, after) = (list(old), list(new));
    let matches = match_nodes(&outline(&before), &outline(&after));
    let found = before.iter().zip(matches).filter_map(|((was, _), found)| Some((after[found?.node as usize].0, was)));
    pairs.extend(found.map(|(is, was)| (is.span.start, was.span.start)));
}

fn outline(nodes: &List) -> Outline {
    let essences = Vec::from_iter(nodes.iter().map(|(node, _)| essence(node)));
    Outline::of_written(nodes.iter().zip(&essences).map(|(&(node, parent), essence)| match kind_of(node) {
        Some(kind) if *kind == kinds::action::KIND => {
            (parent, kind, [node.value("id"), node.value("behavior"), essence])
        }
        Some(kind) => (parent, kind, [node.value("id"), "", essence]),
        // The `BehaviorTree` itself, or a misspelt node.
        None => (parent, &kinds::sequence::KIND, ["", if parent.is_some() { &node.name } else { " " }, ""]),
    }))
}

/// Pairs children of one name. If that leaves one of a sort on each side, it has been renamed.
fn by_name<'a>(old: &'a Element, new: &'a Element) -> Vec<(&'a Element, &'a Element)> {
    let sort = |it: &Element| it.name.to_ascii_lowercase();
    let key = |it: &'a Element| (sort(it), it.value("name"), it.value("filename"));
    let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
    old.children.iter().for_each(|child| waiting.entry(key(child)).or_default().push_back(child));
    let (mut pairs, mut left) = (Vec::new(), HashMap::<_, [Vec<_>; 2]>::new());
    for child in &new.children {
        match waiting.get_mut(&key(child)).and_then(VecDeque::pop_front) {
            Some(was) => pairs.push((was, child)),
            None => left.entry(sort(child)).or_default()[1].push(child),
        }
    }
    waiting.into_values().flatten().for_each(|was| left.entry(sort(was)).or_default()[0].push(was));
    pairs.extend(left.values().filter(|sides| sides.iter().all(|side| side.len() == 1)).map(|[a, b]| (a[0], b[0])));
    pairs.sort_by_key(|(_, new)| new.span.start);
    pairs
}

fn unpaired<'a>(all: &List<'a>, verb: Verb, is_paired: impl Fn(usize) -> bool) -> Vec<Change<'a>> {
    let mut below = vec![0; all.len()];
    for (place, &(_, parent)) in all.iter().enumerate().rev().filter(|(place, _)| !is_paired(*place)) {
        parent.inspect(|&parent| below[parent] += below[place] + 1);
    }
    let change = |(place, &(element, parent)): (usize, &(&'a Element, Option<usize>))| {
        let word = if verb == Verb::Added { "added" } else { "removed" };
        let rest = if below[place] > 0 { format!(" with {} below it", below[place]) } else { String::new() };
        Change {
            verb,
            element,
            text: parent.is_none_or(&is_paired).then(|| format!("{word} {}{rest}", title(element))),
        }
    };
    all.iter().enumerate().filter(|(place, _)| !is_paired(*place)).map(change).collect()
}

/// The fewest paired elements without which all others have the same paired ancestor and the same order as before.
fn moved(before: &List, after: &List, partners: &[Option<usize>], kept: &HashSet<usize>) -> HashSet<usize> {
    let above = |all: &List, place: usize, is_paired: &dyn Fn(usize) -> bool| {
        std::iter::successors(all[place].1, |&parent| all[parent].1).find(|&parent| is_paired(parent))
    };
    let (mut moved, mut siblings) = (HashSet::new(), HashMap::<_, Vec<_>>::new());
    for (place, was) in partners.iter().enumerate().filter_map(|(place, was)| Some((place, (*was)?))) {
        let parent = above(after, place, &|it| partners[it].is_some()).and_then(|parent| partners[parent]);
        moved.insert(place);
        if parent == above(before, was, &|it| kept.contains(&it)) {
            siblings.entry(parent).or_default().push((was, place));
        }
    }
    siblings.values().flat_map(|group| longest_in_order(group)).for_each(|place| _ = moved.remove(&place));
    moved
}

/// The second of each pair, for the most pairs whose firsts ascend.
fn longest_in_order(pairs: &[(usize, usize)]) -> impl Iterator<Item = usize> {
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::new());
    for (index, &(key, _)) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].0 < key);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        ends.splice(length..ends.len().min(length + 1), [index]);
    }
    std::iter::successors(ends.last().copied(), move |&index| previous[index]).map(|index| pairs[index].1)
}

//! Merges two versions that were made from the same base, element by element.
//!
//! Changes to different elements never conflict, even on one line or in a branch that the other side has moved. It
//! serves changes on disk under unsaved edits, and undoing an edit after someone else has changed the file.

use super::matching::unify_additions;
use super::parts::{Part, Parts, same_words, split};
use super::version::{Id, Version};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Mine,
    Theirs,
}

/// What each side has made of one element, as XML. `None` where it was deleted.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Conflict {
    pub element: Id,
    pub mine: Option<String>,
    pub theirs: Option<String>,
}

pub struct Merged {
    pub version: Version,
    pub conflicts: Vec<Conflict>,
}

/// Where the two conflict, the result has what `winner` has.
pub fn merge(base: &Version, mine: &Version, theirs: &Version, winner: Side) -> Merged {
    if mine.pack().is_same_as(&base.pack()) {
        return Merged { version: theirs.clone(), conflicts: Vec::new() };
    }
    if mine.text() == theirs.text() {
        return Merged { version: mine.clone(), conflicts: Vec::new() };
    }
    let theirs = &unify_additions(base, mine, theirs);
    let sides = [split(mine), split(theirs)];
    let mut merger = Merger { base: &split(base), sides: &sides, winner, conflicts: Vec::new() };
    let root = mine.root().map(|root| mine.id(root)).unwrap_or_default();
    let version = merger.run(root).map(|(mut text, ids)| {
        let newline = |version: &Version| version.writer().map_or("\n", |writer| writer.newline());
        if let Some(changed) = [mine, theirs].map(newline).into_iter().find(|&it| it != newline(base)) {
            text = text.replace("\r\n", "\n").replace(['\r', '\n'], changed);
        }
        Version::new(mine.parse(text), ids.into_iter().map(Some))
    });
    let Some(version) = version.filter(|version| version.document().problems.is_empty()) else {
        let whole = Conflict { element: root, mine: Some(mine.text().into()), theirs: Some(theirs.text().into()) };
        return Merged { version: [mine, theirs][winner as usize].clone(), conflicts: vec![whole] };
    };
    merger.conflicts.sort_by_key(|conflict| conflict.element);
    merger.conflicts.dedup();
    Merged { version, conflicts: merger.conflicts }
}

/// The value of the side that changed it, or `None` if both did, in different ways.
fn changed<T: Copy>(base: T, [mine, theirs]: [T; 2], same: impl Fn(T, T) -> bool) -> Option<T> {
    if same(mine, base) { Some(theirs) } else { (same(theirs, base) || same(mine, theirs)).then_some(mine) }
}

struct Merger<'a> {
    base: &'a Parts<'a>,
    /// Mine, then theirs.
    sides: &'a [Parts<'a>; 2],
    winner: Side,
    conflicts: Vec<Conflict>,
}

/// The parent of each element that stays.
type Parents = HashMap<Id, Option<Id>>;

impl<'a> Merger<'a> {
    /// The text and its elements' ids. `None` if each side has moved a node into the one that the other moved.
    fn run(&mut self, root: Id) -> Option<(String, Vec<Id>)> {
        let deleted: HashSet<_> = [Side::Mine, Side::Theirs].into_iter().flat_map(|it| self.deleted_from(it)).collect();
        let sides = self.sides;
        let staying: HashSet<_> = sides.iter().flat_map(Parts::keys).filter(|id| !deleted.contains(id)).collect();
        let parents: Parents = staying.into_iter().map(|&id| (id, self.parent(id, &deleted))).collect();
        let (mut text, mut ids) = (String::new(), Vec::new());
        self.write(root, &parents, &mut text, &mut ids);
        let written: HashSet<_> = ids.iter().collect();
        let is_whole = sides[0].keys().all(|id| !sides[1].contains_key(id) || written.contains(id));
        is_whole.then_some((text, ids))
    }

    /// The element on each side. If only one side has it, that one stands for both.
    fn both(&self, id: Id) -> [&'a Part<'a>; 2] {
        let [mine, theirs] = self.sides;
        [mine.get(&id).unwrap_or_else(|| &theirs[&id]), theirs.get(&id).unwrap_or_else(|| &mine[&id])]
    }

    /// The element in the base, which for a new one is taken to be mine.
    fn original(&self, id: Id) -> &'a Part<'a> {
        self.base.get(&id).unwrap_or(self.both(id)[0])
    }

    fn conflict<T: Copy>(&mut self, element: Id, values: [T; 2], shown: [String; 2]) -> T {
        let [mine, theirs] = shown.map(Some);
        self.conflicts.push(Conflict { element, mine, theirs });
        values[self.winner as usize]
    }

    /// The elements that `keeper` still has, and that go because the other side has deleted them.
    /// A deleted branch in which `keeper` has changed anything is a conflict, and stays or goes as a whole.
    fn deleted_from(&mut self, keeper: Side) -> Vec<Id> {
        let (base, kept, other) = (self.base, &self.sides[keeper as usize], &self.sides[1 - keeper as usize]);
        let is_deleted = |id: &Id| base.contains_key(id) && !other.contains_key(id);
        let is_changed = |id: &Id| base.get(id).is_none_or(|original| kept[id].differs_from(original));
        let is_moved_in = |id: &Id| base.get(id).is_none_or(|original| kept[id].parent != original.parent);
        let mut deleted = Vec::new();
        for &top in kept.keys().filter(|id| is_deleted(id) && !kept[id].parent.as_ref().is_some_and(is_deleted)) {
            let (mut branch, mut next) = (vec![top], 0);
            while let Some(id) = branch.get(next) {
                branch.extend(kept[id].children.iter().copied().filter(is_deleted));
                next += 1;
            }
            let children = branch.iter().flat_map(|id| &kept[id].children);
            let touched = branch.iter().find(|id| is_changed(id)).or(children.into_iter().find(|id| is_moved_in(id)));
            if let Some(&element) = touched {
                let shown = |side| (side == keeper).then(|| kept[&element].start_tag());
                self.conflicts.push(Conflict { element, mine: shown(Side::Mine), theirs: shown(Side::Theirs) });
            }
            if touched.is_none() || self.winner != keeper {
                deleted.extend(branch);
            }
        }
        deleted
    }

    fn parent(&mut self, id: Id, deleted: &HashSet<Id>) -> Option<Id> {
        let parts = self.both(id);
        let parents = parts.map(|part| part.parent);
        let chosen = changed(self.original(id).parent, parents, |a, b| a == b).unwrap_or_else(|| {
            let outer = |side: usize| parents[side].map(|parent| self.sides[side][&parent].start_tag());
            let shown =
                [0, 1].map(|side| format!("{}\n  {}", outer(side).unwrap_or_default(), parts[side].start_tag()));
            self.conflict(id, parents, shown)
        });
        [chosen, parents[0], parents[1]].into_iter().flatten().find(|parent| !deleted.contains(parent))
    }

    fn text(&mut self, id: Id, of: fn(&Part<'a>) -> &'a str) -> &'a str {
        let (base, parts) = (of(self.original(id)), self.both(id));
        let texts = parts.map(of);
        changed(base, texts, |a, b| a == b).or_else(|| changed(base, texts, same_words)).unwrap_or_else(|| {
            let shown = |part: &Part| [part.before, &part.start_tag(), part.inside.trim(), part.after].concat();
            self.conflict(
                id,
                texts,
                parts.map(|part| Vec::from_iter(shown(part).trim().lines().map(str::trim)).join("\n")),
            )
        })
    }

    /// The order of the side that reordered them, with each of the other side's children after the one it follows there.
    fn children(&mut self, id: Id, parents: &Parents) -> Vec<Id> {
        let (base, parts) = (self.original(id), self.both(id));
        let is_common = |child: &&Id| {
            [self.base, &self.sides[0], &self.sides[1]]
                .iter()
                .all(|it| it.get(child).is_some_and(|it| it.parent == Some(id)))
        };
        let order = |part: &Part| part.children.iter().filter(is_common).copied().collect::<Vec<_>>();
        let orders = parts.map(order);
        let leader = match changed(&order(base), orders.each_ref(), |a, b| a == b) {
            Some(order) => usize::from(*order == orders[1]),
            None => {
                let list = |part: &Part| part.children.iter().map(|&it| self.both(it)[0].start_tag() + "\n").collect();
                self.conflict(id, [0, 1], parts.map(list))
            }
        };
        let stays = |child: &Id| parents.get(child) == Some(&Some(id));
        let leading: Vec<_> = parts[leader].children.iter().copied().filter(stays).collect();
        let known: HashSet<_> = leading.iter().collect();
        let (mut following, mut previous) = (HashMap::<_, Vec<_>>::new(), None);
        for child in parts[1 - leader].children.iter().copied().filter(stays) {
            match known.contains(&child) {
                true => previous = Some(child),
                false => following.entry(previous).or_default().push(child),
            }
        }
        let with_followers = |child: Option<Id>| child.into_iter().chain(following.remove(&child).unwrap_or_default());
        std::iter::once(None).chain(leading.iter().copied().map(Some)).flat_map(with_followers).collect()
    }

    fn write(&mut self, id: Id, parents: &Parents, out: &mut String, ids: &mut Vec<Id>) {
        let (parts, children) = (self.both(id), self.children(id, parents));
        let (tag, mut inside) = (self.text(id, |part| part.tag), self.text(id, |part| part.inside));
        let mut brackets = parts.map(|part| part.brackets);
        if brackets[0] == self.original(id).brackets {
            brackets.reverse();
        }
        // One side may have emptied the element to `<Element/>` while the other put something in it.
        let (mut bracket, mut end_tag) = brackets[0];
        if end_tag.is_empty() && !(children.is_empty() && inside.trim().is_empty()) {
            (bracket, end_tag) = brackets[1];
            inside = [inside, parts[0].inside, parts[1].inside].into_iter().find(|it| !it.is_empty()).unwrap_or("");
        }
        ids.push(id);
        out.extend([self.text(id, |part| part.before), tag, bracket]);
        children.into_iter().for_each(|child| self.write(child, parents, out, ids));
        if !end_tag.is_empty() {
            let name = &parts[usize::from(tag != parts[0].tag)].element.name;
            let spacing = &end_tag[end_tag.trim_end_matches('>').trim_end().len()..];
            out.extend([inside, "</", name, spacing]);
        }
        out.push_str(self.text(id, |part| part.after));
    }
}

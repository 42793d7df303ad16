//! Finds the elements of one version in a text that was changed outside the editor, so that they keep their ids.
//!
//! Branches that are unchanged and unique are paired first, wherever they now stand. Their parents follow, and then the
//! remaining children of each pair.

use super::version::{Id, Version};
use behavior_tree::document::{Document, Element};
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// An element in a list that is in file order.
struct Entry<'a> {
    element: &'a Element,
    parent: Option<usize>,
    children: Vec<usize>,
    /// A hash of its name and attributes.
    tag: u64,
    /// A hash of its tag and of all below it.
    branch: u64,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn flatten(document: &Document) -> Vec<Entry<'_>> {
    fn add<'a>(element: &'a Element, parent: Option<usize>, entries: &mut Vec<Entry<'a>>) -> usize {
        let attributes: Vec<_> = element.attributes.iter().map(|it| (&it.name, &it.value)).collect();
        let (index, tag) = (entries.len(), hash((&element.name, attributes)));
        entries.push(Entry { element, parent, children: Vec::new(), tag, branch: 0 });
        let children: Vec<_> = element.children.iter().map(|child| add(child, Some(index), entries)).collect();
        entries[index].branch = hash((tag, children.iter().map(|&child| entries[child].branch).collect::<Vec<_>>()));
        entries[index].children = children;
        index
    }
    let mut entries = Vec::new();
    document.root.iter().for_each(|root| _ = add(root, None, &mut entries));
    entries
}

struct Matching<'a> {
    old: Vec<Entry<'a>>,
    new: Vec<Entry<'a>>,
    /// For each new entry, the old one that it is.
    origins: Vec<Option<usize>>,
    /// For each old entry, whether it has been paired.
    taken: Vec<bool>,
}

/// `text` as a later version of `earlier`.
pub fn recognize(earlier: &Version, text: &str) -> Version {
    let document = earlier.parse(text);
    let (old, new) = (flatten(earlier.document()), flatten(&document));
    let mut matching = Matching { origins: vec![None; new.len()], taken: vec![false; old.len()], old, new };
    if !matching.old.is_empty() && !matching.new.is_empty() {
        matching.pair(0, 0);
        matching.pair_unique_branches();
        matching.pair_parents();
        (0..matching.new.len()).for_each(|parent| matching.pair_children(parent));
    }
    let ids: Vec<_> = matching.origins.iter().map(|&old| Some(earlier.id(matching.old[old?].element))).collect();
    Version::new(document, ids)
}

impl Matching<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        if !self.taken[old] && self.origins[new].is_none() {
            (self.taken[old], self.origins[new]) = (true, Some(old));
        }
    }

    fn pair_unique_branches(&mut self) {
        let unique = |entries: &[Entry]| {
            let mut found = HashMap::new();
            for (index, entry) in entries.iter().enumerate() {
                found.entry(entry.branch).and_modify(|only| *only = None).or_insert(Some(index));
            }
            found
        };
        let (old, new) = (unique(&self.old), unique(&self.new));
        for (branch, new) in new {
            if let (Some(&Some(old)), Some(new)) = (old.get(&branch), new) {
                self.pair(old, new);
            }
        }
    }

    /// Pairs an element with the one of the same name that had most of its children.
    fn pair_parents(&mut self) {
        for new in (0..self.new.len()).rev() {
            let mut votes = BTreeMap::new();
            let parents = self.new[new].children.iter().filter_map(|&child| self.old[self.origins[child]?].parent);
            for old in parents.filter(|&old| !self.taken[old] && self.old[old].element.is(&self.new[new].element.name))
            {
                *votes.entry(old).or_insert(0) += 1;
            }
            if let Some((old, _)) = votes.into_iter().max_by_key(|&(_, count)| count) {
                self.pair(old, new);
            }
        }
    }

    /// Pairs those that are alike, and then those of the same name that follow the same paired sibling.
    fn pair_children(&mut self, parent: usize) {
        let Some(origin) = self.origins[parent] else { return };
        let keys: [fn(&Entry, Option<usize>) -> u64; 4] = [
            |entry, after| hash((entry.branch, after)),
            |entry, _| entry.branch,
            |entry, _| entry.tag,
            |entry, after| hash((&entry.element.name, after)),
        ];
        for key in keys {
            let (mut waiting, mut after) = (HashMap::<_, VecDeque<_>>::new(), None);
            for &old in &self.old[origin].children {
                match self.taken[old] {
                    true => after = Some(old),
                    false => waiting.entry(key(&self.old[old], after)).or_default().push_back(old),
                }
            }
            after = None;
            for new in self.new[parent].children.clone() {
                if self.origins[new].is_some() {
                    after = self.origins[new];
                } else if let Some(old) = waiting.get_mut(&key(&self.new[new], after)).and_then(VecDeque::pop_front) {
                    self.pair(old, new);
                }
            }
        }
    }
}

/// `theirs`, in which a branch that both sides have added to the same parent has the ids that it has in `mine`.
pub fn unify_additions(base: &Version, mine: &Version, theirs: &Version) -> Version {
    let (my_entries, their_entries) = (flatten(mine.document()), flatten(theirs.document()));
    let mut added = HashMap::<_, VecDeque<_>>::new();
    for entry in &my_entries {
        let (id, parent) = (mine.id(entry.element), entry.parent.map(|parent| mine.id(my_entries[parent].element)));
        if !base.has(id) && !theirs.has(id) {
            added.entry((parent, entry.branch)).or_default().push_back(id);
        }
    }
    let mut ids: Vec<Id> = Vec::new();
    for entry in &their_entries {
        let (id, parent) = (theirs.id(entry.element), entry.parent.map(|parent| ids[parent]));
        let twins = added.get_mut(&(parent, entry.branch)).filter(|_| !base.has(id) && !mine.has(id));
        ids.push(twins.and_then(VecDeque::pop_front).unwrap_or(id));
    }
    Version::new(theirs.parse(theirs.text()), ids.into_iter().map(Some))
}

//! The other agents of a trial's shared blackboard, which do nothing but hold Slots.

use super::values::find;
use behavior_tree::squad::{Membership, Squad};
use behavior_tree::tree::{Detail, Tree, kinds};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Each holder takes some memory, and a typing slip should not.
const MOST_HOLDERS: u32 = 1000;

#[derive(Default)]
pub struct Others {
    pub squad: Arc<Squad>,
    holders: BTreeMap<Arc<str>, Vec<Membership>>,
}

pub fn slot_names(tree: &Tree) -> BTreeSet<&Arc<str>> {
    let slots = tree.nodes.iter().filter(|node| *node.kind == kinds::slot::KIND);
    slots.filter_map(|node| if let Detail::Named { name } = &node.detail { Some(name) } else { None }).collect()
}

/// The Slot for one of a step's `holders`.
pub fn resolve(tree: &Tree, name: &str, count: u32) -> Result<(Arc<str>, u32), String> {
    if count > MOST_HOLDERS {
        return Err(format!("at most {MOST_HOLDERS} others can hold a Slot in a trial"));
    }
    Ok((find("Slot", name, slot_names(tree).iter().map(|&it| (&**it, it)))?.clone(), count))
}

impl Others {
    pub fn set_holders(&mut self, name: Arc<str>, count: u32) {
        self.holders.entry(name.clone()).or_default().resize_with(count as usize, || {
            let mut holder = Membership::default();
            holder.join(&self.squad);
            holder.hold(0, &name);
            holder
        });
    }

    pub fn holders(&self, name: &str) -> usize {
        self.holders.get(name).map_or(0, Vec::len)
    }
}

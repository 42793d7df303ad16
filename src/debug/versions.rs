//! The versions of a game's trees, and their heat.

use super::format::{Heat, TreeId, TreeView};
use super::probe::Counts;
use crate::machine::Machine;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Machines of the same text are one version: those of a file that is loaded for each unit, or reloaded unchanged.
pub struct Version {
    pub view: TreeView,
    /// The sums of the machines that have been dropped.
    retired: Vec<Counts>,
    /// Each with whether it was the first. What agents bring to a later one has been counted on an earlier one.
    machines: Vec<(Arc<Machine>, bool)>,
}

#[derive(Default)]
pub struct Versions {
    pub by_id: BTreeMap<TreeId, Version>,
    by_address: FxHashMap<usize, TreeId>,
    next_id: TreeId,
}

impl Versions {
    pub fn id_of(&mut self, machine: &Arc<Machine>) -> TreeId {
        let address = Arc::as_ptr(machine) as usize;
        if let Some(&id) = self.by_address.get(&address) {
            return id;
        }
        let mut view = TreeView::of(&machine.plan, self.next_id);
        let is_new = !self.by_id.values().any(|version| {
            view.id = version.view.id;
            version.view == view
        });
        if is_new {
            view.id = self.next_id;
            self.next_id += 1;
        }
        let (id, retired) = (view.id, vec![Counts::default(); view.nodes.len()]);
        let version = self.by_id.entry(id).or_insert(Version { view, retired, machines: Vec::new() });
        version.machines.push((machine.clone(), is_new));
        self.by_address.insert(address, id);
        id
    }

    pub fn machines(&self) -> impl Iterator<Item = &Machine> {
        self.by_id.values().flat_map(|version| &version.machines).map(|(machine, _)| &**machine)
    }

    /// Drops the machines that neither the game nor any history uses, and the versions that then have none.
    pub fn drop_unused(&mut self) {
        for version in self.by_id.values_mut() {
            for (machine, is_first) in version.machines.extract_if(.., |(it, _)| Arc::strong_count(it) == 1) {
                self.by_address.remove(&(Arc::as_ptr(&machine) as usize));
                add_counts(&mut version.retired, &machine, is_first);
            }
        }
        self.by_id.retain(|_, version| !version.machines.is_empty());
    }
}

impl Version {
    pub fn heat(&self) -> Heat {
        let mut sums = self.retired.clone();
        self.machines.iter().for_each(|(machine, is_first)| add_counts(&mut sums, machine, *is_first));
        let column = |pick: fn(&Counts) -> u64| sums.iter().map(pick).collect();
        Heat {
            tree: self.view.id,
            nodes: None,
            entries: column(|counts| counts.entries),
            restarts: column(|counts| counts.restarts),
            laps: column(|counts| counts.laps),
            nanoseconds: column(|counts| counts.nanoseconds),
        }
    }
}

fn add_counts(sums: &mut [Counts], machine: &Machine, is_first: bool) {
    for (sum, counts) in sums.iter_mut().zip(machine.counts()) {
        sum.entries += counts.entries + if is_first { counts.carried } else { 0 };
        sum.restarts += counts.restarts;
        sum.laps += counts.laps;
        sum.nanoseconds += counts.nanoseconds;
    }
}

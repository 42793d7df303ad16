//! What one reader, an editor or a recording, has yet to be told of a chronicle.
//!
//! It is worked out when the reader is ready, so one that is slow makes nothing pile up.

use super::chronicle::Chronicle;
use super::format::{Event, Heat, TreeId};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Feed {
    /// The trees that it has been given, each with its last heat.
    trees: BTreeMap<TreeId, Heat>,
    revision: u64,
    lost: u64,
    summarized: Option<Instant>,
}

impl Feed {
    pub fn trees(&mut self, chronicle: &Chronicle) -> Vec<Event> {
        self.trees.retain(|id, _| chronicle.versions.contains_key(id));
        let unseen = chronicle.versions.iter().filter(|(id, _)| !self.trees.contains_key(id));
        let unseen: Vec<_> = unseen.map(|(_, version)| version.view.clone()).collect();
        self.trees.extend(unseen.iter().map(|view| (view.id, Heat::default())));
        unseen.into_iter().map(Event::Tree).collect()
    }

    /// Has the next summary tell of every agent, changed or not.
    pub fn start_over(&mut self) {
        (self.revision, self.summarized) = (0, None);
    }

    /// Up to `most` of the agents that have changed, and the heat, unless it was given those within `every`.
    pub fn summary(&mut self, chronicle: &Chronicle, every: Duration, most: usize) -> Vec<Event> {
        if self.summarized.is_some_and(|then| then.elapsed() < every) {
            return Vec::new();
        }
        self.summarized = Some(Instant::now());
        let mut changed: Vec<_> = chronicle.agents.iter().filter(|(_, it)| it.revision > self.revision).collect();
        changed.sort_unstable_by_key(|(_, history)| history.revision);
        changed.truncate(most);
        self.revision = changed.last().map_or(self.revision, |(_, history)| history.revision);
        let views = changed.into_iter().filter_map(|(id, it)| it.view(*id, chronicle.clocks.get(id).copied()));
        let mut events: Vec<_> = views.map(Event::Agent).collect();
        for (id, given) in &mut self.trees {
            if let Some(heat) = chronicle.versions.get(id).map(|version| version.heat()).filter(|heat| heat != given) {
                *given = heat.clone();
                events.push(Event::Heat(heat));
            }
        }
        if std::mem::replace(&mut self.lost, chronicle.lost) != chronicle.lost {
            events.push(Event::Lost(chronicle.lost));
        }
        events
    }
}

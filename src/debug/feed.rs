//! What one reader, an editor or a recording, has yet to be told of the histories.
//!
//! It is worked out when the reader is ready, so one that is slow makes nothing pile up.

use super::format::{Event, Heat, TreeId};
use super::histories::Histories;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const SUMMARY_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Feed {
    /// The trees that it has been given, each with the heat that it has been given.
    trees: BTreeMap<TreeId, Heat>,
    /// What had been counted before this reader began, and is left out.
    past_heat: BTreeMap<TreeId, Heat>,
    past_lost: u64,
    revision: u64,
    lost: u64,
    summarized: Option<Instant>,
}

impl Feed {
    /// One that counts heat and losses from this moment, and not from the debugger's start.
    pub fn from_now(histories: &Histories) -> Self {
        Self { past_heat: histories.past_heat(), past_lost: histories.lost, lost: histories.lost, ..Self::default() }
    }

    pub fn trees(&mut self, histories: &Histories) -> Vec<Event> {
        let versions = &histories.versions.by_id;
        self.trees.retain(|id, _| versions.contains_key(id));
        let unseen = versions.iter().filter(|(id, _)| !self.trees.contains_key(id));
        let unseen: Vec<_> = unseen.map(|(_, version)| version.view.clone()).collect();
        self.trees.extend(unseen.iter().map(|view| (view.id, Heat::default())));
        unseen.into_iter().map(Event::Tree).collect()
    }

    /// Has the next summary tell of every agent, changed or not.
    pub fn repeat_agents(&mut self) {
        self.revision = 0;
    }

    pub fn lacks_agents(&self, histories: &Histories) -> bool {
        self.revision < histories.revision
    }

    pub fn is_summary_due(&self) -> bool {
        self.summarized.is_none_or(|then| then.elapsed() >= SUMMARY_INTERVAL)
    }

    /// Up to `most` of the agents that have changed, and the heat of the nodes whose heat has.
    pub fn summary(&mut self, histories: &Histories, most: usize) -> Vec<Event> {
        self.summarized = Some(Instant::now());
        let mut changed: Vec<_> = histories.agents.iter().filter(|(_, it)| it.revision > self.revision).collect();
        changed.sort_unstable_by_key(|(_, history)| history.revision);
        changed.truncate(most);
        self.revision = changed.last().map_or(self.revision, |(_, history)| history.revision);
        let views = changed.into_iter().filter_map(|(&id, _)| histories.view(id));
        let mut events: Vec<_> = views.map(Event::Agent).collect();
        for (id, given) in &mut self.trees {
            let Some(total) = histories.versions.by_id.get(id).map(|version| version.heat()) else { continue };
            let heat = self.past_heat.get(id).map(|past| total.since(past)).unwrap_or(total);
            events.extend(heat.changes_from(given).map(Event::Heat));
            *given = heat;
        }
        if std::mem::replace(&mut self.lost, histories.lost) != histories.lost {
            events.push(Event::Lost(histories.lost - self.past_lost));
        }
        events
    }
}

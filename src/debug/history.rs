//! One agent's recent changes of mind.

use super::activity::Activity;
use super::format::{AgentId, AgentView, TreeId};
use super::frame::RecordedTick;
use super::snapshot::{Occasion, Snapshot};
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Default)]
pub struct History {
    pub name: Option<String>,
    pub is_gone: bool,
    /// When something that [`History::view`] shows last changed, by a count that all agents share.
    pub revision: u64,
    pub changes: VecDeque<Arc<RecordedTick>>,
    pub latest: Option<Arc<RecordedTick>>,
    /// After the latest tick, and after the one that was recorded before it.
    activity: Activity,
    earlier_activity: Activity,
    /// What restores have taken off its clock.
    rewound: f64,
    clock: f64,
}

impl History {
    /// Takes in the agent's next snapshot, and keeps at most `room` changes.
    pub fn add(&mut self, snapshot: Snapshot, tree: TreeId, room: usize) -> Arc<RecordedTick> {
        self.rewound = (self.rewound + (self.clock - snapshot.agent.clock()).max(0.0)).min(f64::MAX);
        self.clock = snapshot.agent.clock();
        let latest = self.latest.take();
        let tick = Arc::new(match &latest {
            Some(latest) if snapshot.completes(&latest.snapshot) => self.complete(latest, snapshot),
            _ => self.next(latest.as_deref(), snapshot, tree),
        });
        if tick.is_change {
            self.changes.drain(..(self.changes.len() + 1).saturating_sub(room.max(1))).for_each(RecordedTick::recycle);
            self.changes.push_back(tick.clone());
        }
        latest.into_iter().for_each(RecordedTick::recycle);
        self.latest.insert(tick).clone()
    }

    fn next(&mut self, latest: Option<&RecordedTick>, mut snapshot: Snapshot, tree: TreeId) -> RecordedTick {
        std::mem::swap(&mut self.activity, &mut self.earlier_activity);
        let is_same_tick = latest.is_some_and(|latest| latest.snapshot.is_at_tick_of(&snapshot));
        let has_changed_mind = self.activity.update(&snapshot.agent, &self.earlier_activity);
        let is_change = match snapshot.occasion {
            Occasion::Stop { is_error, .. } => {
                self.activity = Activity::default();
                is_error || !self.earlier_activity.leaves.is_empty()
            }
            Occasion::Restore => true,
            Occasion::Tick => has_changed_mind,
            Occasion::Request | Occasion::End => {
                self.activity.clone_from(&self.earlier_activity);
                false
            }
        };
        if is_same_tick && snapshot.occasion == Occasion::End {
            snapshot.details = latest.and_then(|latest| latest.snapshot.details.clone());
        }
        let is_new_tree = latest.is_none_or(|latest| latest.tree != tree);
        if is_new_tree {
            self.activity.update(&snapshot.agent, &Activity::default());
        }
        let texts_before = latest.filter(|_| !is_new_tree).map(|latest| latest.texts.clone()).unwrap_or_default();
        let is_next_tick = |latest: &RecordedTick| {
            let (ticks, earlier) = (snapshot.agent.ticks(), latest.snapshot.agent.ticks());
            latest.snapshot.details.is_some() && (is_same_tick || ticks <= 1 || ticks == earlier + 1)
        };
        RecordedTick {
            tree,
            number: latest.map_or(0, |latest| latest.number + 1),
            time: self.time(),
            is_change: is_change || is_new_tree,
            replaces_change: false,
            follows: latest.is_some_and(is_next_tick),
            interruption: interruption(latest, &snapshot, tree),
            texts: snapshot.texts.take().unwrap_or_else(|| texts_before.clone()),
            texts_before,
            snapshot,
        }
    }

    /// A tick is first seen as its last action starts, and again if that action ends or the host has more to tell.
    fn complete(&mut self, first: &RecordedTick, mut snapshot: Snapshot) -> RecordedTick {
        let has_gone_on = snapshot.before.is_some();
        let mut is_change = first.is_change;
        if has_gone_on {
            is_change = self.activity.update(&snapshot.agent, &self.earlier_activity);
            is_change |= first.is_change && first.interruption.is_some();
        }
        snapshot.before = snapshot.before.or_else(|| first.snapshot.before.clone());
        if first.is_change {
            self.changes.pop_back();
        }
        let texts = snapshot.texts.take().unwrap_or_else(|| first.texts.clone());
        let (replaces_change, texts_before) = (first.is_change, first.texts_before.clone());
        RecordedTick { snapshot, is_change, replaces_change, texts, texts_before, ..*first }
    }

    fn time(&self) -> f64 {
        (self.clock + self.rewound).min(f64::MAX)
    }

    /// `clock` is a later one than any snapshot's, if it is known.
    pub fn view(&self, id: AgentId, clock: Option<f64>) -> Option<AgentView> {
        let latest = self.latest.as_ref()?;
        let doing = self.activity.describe(latest.snapshot.agent.plan());
        let time = (self.time() + (clock.unwrap_or(0.0) - self.clock).max(0.0)).min(f64::MAX);
        Some(AgentView { id, name: self.name.clone(), tree: latest.tree, doing, time, gone: self.is_gone })
    }
}

/// What has come between an agent's latest recorded tick and this snapshot, so that the two cannot be compared.
fn interruption(latest: Option<&RecordedTick>, snapshot: &Snapshot, tree: TreeId) -> Option<&'static str> {
    let (agent, is_tick) = (&snapshot.agent, snapshot.occasion == Occasion::Tick);
    let is_first_tick = is_tick && agent.ticks() == 1;
    let Some(latest) = latest else {
        return Some(match agent.ticks() {
            _ if is_first_tick => "its first tick",
            0 if agent.running().is_empty() => "it has yet to be ticked",
            _ => "it was doing this when the debugger started",
        });
    };
    let earlier = &latest.snapshot;
    let is_after_stop = snapshot.before.as_ref().is_some_and(|before| before.ticks() == earlier.agent.ticks());
    Some(match earlier.occasion {
        _ if earlier.agent.plan().tree.name != agent.plan().tree.name => "the game gave it this tree",
        _ if latest.tree != tree => "the tree was reloaded",
        Occasion::Stop { is_error: true, .. } if is_after_stop => "starting over after the error",
        Occasion::Stop { .. } if is_after_stop || is_first_tick => "starting over after the game stopped it",
        _ if !is_first_tick => return None,
        Occasion::Restore => "its first tick after the restore",
        _ if earlier.agent.ticks() == 0 => "its first tick",
        _ => "its first tick after a reload",
    })
}

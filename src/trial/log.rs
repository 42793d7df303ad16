//! What has happened in a trial.

use super::values::Named;
use behavior_tree::tree::Status;
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;

/// How many entries of earlier ticks are remembered.
const MAX_LOGGED: usize = 200;

#[derive(Default)]
pub struct Log {
    /// Oldest first. It has all of the last tick, however much that is.
    pub entries: VecDeque<Entry>,
    /// Where the last tick's entries begin.
    pub last_tick: usize,
}

pub struct Entry {
    pub clock: f64,
    /// The action's or the event's.
    pub name: Arc<str>,
    pub values: Named,
    pub what: Happening,
}

#[derive(Clone, Copy)]
pub enum Happening {
    /// Its end, or with `None` its start.
    Action(Option<Status>),
    Event(EventStage),
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum EventStage {
    /// The designer has sent it.
    Received,
    SentToSelf,
    SentToSquad,
    Taken,
}

impl Log {
    pub fn begin_tick(&mut self) {
        self.entries.drain(..self.entries.len().saturating_sub(MAX_LOGGED));
        self.last_tick = self.entries.len();
    }
}

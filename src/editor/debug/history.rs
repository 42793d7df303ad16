//! One agent's frames.

use behavior_tree::debug::format::Frame;
use serde::Deserialize;
use std::collections::BTreeMap;

/// Ticks in which nothing changed are kept for two minutes of a game at 60 frames a second.
const MAX_TICKS: usize = 7200;

#[derive(Default)]
pub struct AgentHistory {
    /// Both by number.
    pub changes: BTreeMap<u64, Frame>,
    pub ticks: BTreeMap<u64, Frame>,
    pub bytes: usize,
}

/// Which frame to show.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub enum Seek {
    Number(u64),
    Time(f64),
    Before(u64),
    After(u64),
    ChangeBefore(u64),
    ChangeAfter(u64),
}

fn bytes_of(frame: &Frame) -> usize {
    let reasons =
        frame.report.nodes.iter().map(|entry| size_of_val(entry) + entry.reason.as_ref().map_or(0, String::len));
    let values = frame.values.iter().map(|value| size_of_val(value) + value.as_ref().map_or(0, String::len));
    let lines = frame.lines.iter().map(|line| size_of_val(line) + line.head.len() + line.rest.len());
    size_of::<Frame>() + frame.doing.len() + frame.cause.len() + reasons.chain(values).chain(lines).sum::<usize>()
}

impl AgentHistory {
    pub fn add(&mut self, frame: Frame) {
        self.remove(frame.number);
        self.bytes += bytes_of(&frame);
        if frame.change { &mut self.changes } else { &mut self.ticks }.insert(frame.number, frame);
        if let Some(&oldest) = self.ticks.keys().next().filter(|_| self.ticks.len() > MAX_TICKS) {
            self.remove(oldest);
        }
    }

    fn remove(&mut self, number: u64) {
        let removed = self.ticks.remove(&number).or_else(|| self.changes.remove(&number));
        self.bytes -= removed.as_ref().map_or(0, bytes_of);
    }

    pub fn forget_half(&mut self) {
        let ticks = self.ticks.keys().take(self.ticks.len().div_ceil(2));
        let old: Vec<_> = ticks.chain(self.changes.keys().take(self.changes.len().div_ceil(2))).copied().collect();
        old.into_iter().for_each(|number| self.remove(number));
    }

    fn changes(&self, range: impl std::ops::RangeBounds<u64>) -> impl DoubleEndedIterator<Item = &Frame> {
        self.changes.range(range).map(|(_, frame)| frame)
    }

    fn last(&self, range: impl std::ops::RangeBounds<u64> + Clone) -> Option<&Frame> {
        let tick = self.ticks.range(range.clone()).next_back().map(|(_, frame)| frame);
        tick.into_iter().chain(self.changes(range).next_back()).max_by_key(|frame| frame.number)
    }

    fn first_from(&self, number: u64) -> Option<&Frame> {
        let tick = self.ticks.range(number..).next().map(|(_, frame)| frame);
        tick.into_iter().chain(self.changes(number..).next()).min_by_key(|frame| frame.number)
    }

    pub fn first(&self) -> Option<&Frame> {
        self.first_from(0)
    }

    pub fn latest(&self) -> Option<&Frame> {
        self.last(..)
    }

    /// The frame before this one. Of several of one tick, as after a variable was set, the one that the tick left.
    pub fn tick_before(&self, frame: &Frame) -> Option<&Frame> {
        let same_tick =
            |later: &&Frame| self.before(later.number).filter(|it| it.time == later.time && it.time != frame.time);
        std::iter::successors(self.before(frame.number), same_tick).last()
    }

    fn before(&self, number: u64) -> Option<&Frame> {
        self.last(..number)
    }

    /// The times from and to which every tick is known, oldest first.
    pub fn watched_spans(&self) -> Vec<(f64, f64)> {
        let mut frames: Vec<_> = self.ticks.values().chain(self.changes.values()).collect();
        frames.sort_by_key(|frame| frame.number);
        let spans = frames.chunk_by(|earlier, later| later.follows && later.number - earlier.number == 1);
        spans.map(|span| (span[0].time, span[span.len() - 1].time)).filter(|(from, to)| from < to).collect()
    }

    /// The nearest that there is.
    pub fn find(&self, seek: Seek) -> Option<&Frame> {
        match seek {
            Seek::Number(number) => self.last(..=number).or(self.first()),
            Seek::Time(time) => {
                let is_past = |frame: &&Frame| frame.time <= time;
                let both = self.ticks.values().rfind(is_past).into_iter().chain(self.changes(..).rfind(is_past));
                both.max_by_key(|frame| frame.number).or(self.first())
            }
            Seek::Before(number) => self.before(number).or(self.first()),
            Seek::After(number) => self.first_from(number.saturating_add(1)).or(self.latest()),
            Seek::ChangeBefore(number) => self.changes(..number).next_back().or(self.first()),
            Seek::ChangeAfter(number) => self.changes(number.saturating_add(1)..).next().or(self.latest()),
        }
    }
}

//! One agent's frames, and for each change of mind the one reason that best accounts for it.

use behavior_tree::debug::format::{Frame, TreeView};
use behavior_tree::explain::NodeView;
use behavior_tree::tree::Status;
use serde::Deserialize;
use std::collections::BTreeMap;

/// Ticks in which nothing changed are kept for two minutes of a game at 60 frames a second.
const MAX_TICKS: usize = 7200;

#[derive(Default)]
pub struct Past {
    /// Both by number.
    pub changes: BTreeMap<u64, Change>,
    pub ticks: BTreeMap<u64, Frame>,
    pub bytes: usize,
}

pub struct Change {
    pub frame: Frame,
    pub why: String,
}

/// Which frame to show.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Seek {
    Number(u64),
    Time(f64),
    Before(u64),
    After(u64),
    ChangeBefore(u64),
    ChangeAfter(u64),
}

fn weight(frame: &Frame) -> usize {
    let reasons =
        frame.report.nodes.iter().map(|entry| size_of_val(entry) + entry.reason.as_ref().map_or(0, String::len));
    let values = frame.values.iter().map(|value| size_of_val(value) + value.as_ref().map_or(0, String::len));
    size_of::<Change>() + frame.doing.len() + frame.explanation.len() + reasons.chain(values).sum::<usize>()
}

impl Past {
    pub fn add(&mut self, frame: Frame, tree: &TreeView) {
        self.remove(frame.number);
        self.bytes += weight(&frame);
        if frame.change {
            let why = why(self.before(frame.number), &frame, tree);
            self.changes.insert(frame.number, Change { frame, why });
        } else {
            self.ticks.insert(frame.number, frame);
        }
        if let Some(&oldest) = self.ticks.keys().next().filter(|_| self.ticks.len() > MAX_TICKS) {
            self.remove(oldest);
        }
    }

    fn remove(&mut self, number: u64) {
        let removed = self.ticks.remove(&number).or_else(|| Some(self.changes.remove(&number)?.frame));
        self.bytes -= removed.as_ref().map_or(0, weight);
    }

    pub fn forget_half(&mut self) {
        let ticks = self.ticks.keys().take(self.ticks.len().div_ceil(2));
        let old: Vec<_> = ticks.chain(self.changes.keys().take(self.changes.len().div_ceil(2))).copied().collect();
        old.into_iter().for_each(|number| self.remove(number));
    }

    fn changes(&self, range: impl std::ops::RangeBounds<u64>) -> impl DoubleEndedIterator<Item = &Frame> {
        self.changes.range(range).map(|(_, change)| &change.frame)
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

    pub fn before(&self, number: u64) -> Option<&Frame> {
        self.last(..number)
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

/// The first node whose verdict has turned; or else the step that has ended; or else the last condition that passed.
fn why(before: Option<&Frame>, now: &Frame, tree: &TreeView) -> String {
    if before.is_some_and(|before| before.tree != now.tree) {
        return "the tree has changed".into();
    }
    let was = |entry: &NodeView| before?.report.find(entry.node)?.status;
    let failure = Some(Status::Failure);
    let is_leaf =
        |entry: &NodeView| tree.nodes.get(entry.node as usize + 1).is_none_or(|next| next.parent != Some(entry.node));
    let is_verdict = |entry: &&NodeView| entry.reason.as_ref().is_some_and(|reason| reason.contains(" is "));
    let has_turned = |entry: &&NodeView| was(entry).is_some() && (was(entry) == failure) != (entry.status == failure);
    let has_ended = |entry: &&NodeView| {
        is_leaf(entry)
            && was(entry) == Some(Status::Running)
            && matches!(entry.status, Some(Status::Success) | Some(Status::Failure))
    };
    let ending = |entry: &NodeView| {
        let node = &tree.nodes[entry.node as usize];
        match (node.kind.as_str(), entry.status == failure) {
            ("WaitUntil", _) => entry.reason.clone(),
            ("Action", true) => Some(format!("{} failed", node.text)),
            ("Action", false) => Some(format!("{} succeeded", node.text)),
            _ => Some("the time is up".into()),
        }
    };
    let nodes = || now.report.nodes.iter();
    let why = nodes().find(has_ended).and_then(ending);
    let why = why.or_else(|| nodes().filter(has_turned).find_map(|entry| entry.reason.clone()));
    let why = why.or_else(|| nodes().rfind(is_verdict)?.reason.clone());
    why.unwrap_or_default()
}

//! Which of the values that an expression read in two ticks account for its new result.

use super::trace::Trace;
use crate::explain::evaluation::Reading;
use crate::plan::code::{Code, Leaf};
use std::convert::Infallible;

/// One value as two ticks read it.
#[derive(Clone, Debug)]
pub struct Change {
    pub was: Reading,
    pub now: Reading,
}

/// Some expressions, as an earlier tick and a later one evaluated them.
pub struct Inputs<'a> {
    pub before: &'a Trace<'a>,
    pub now: &'a Trace<'a>,
    pub codes: &'a [&'a Code],
}

impl Inputs<'_> {
    /// The values that both ticks read, and found different.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::<Change>::new();
        for code in self.codes {
            let earlier = self.before.agent.readings(code, self.before.texts);
            for now in self.now.agent.readings(code, self.now.texts) {
                let was = earlier.iter().find(|was| was.source == now.source);
                let is_new = changes.iter().all(|change| change.now.source != now.source);
                let was = was
                    .filter(|was| is_new && (was.number.to_bits() != now.number.to_bits() || was.is_other_text(&now)));
                changes.extend(was.cloned().map(|was| Change { was, now }));
            }
        }
        changes
    }

    /// A smallest set of changes that, put back, gives results for which `margin` is positive. `None` if not even all of
    /// them do. Where either of two would do, the one that moves the margin more is kept.
    pub fn deciding(&self, margin: impl Fn(&[f64]) -> f64) -> Option<Vec<Change>> {
        let margin_with = |changes: &[Change]| self.results_with(changes).map_or(0.0, |results| margin(&results));
        let mut changes = self.changes();
        let answers = [self.before, self.now].map(|tick| self.host_comparisons(tick));
        if answers.iter().any(|answers| !answers.is_empty()) {
            // What the host would have said of other values is not known, so nothing is left out. One object in place of
            // another is no change that can be named, so then the whole expression has to stand for it.
            let is_named = answers[0] == answers[1] || changes.iter().any(|it| it.was.is_other_text(&it.now));
            return Some(if is_named { changes } else { Vec::new() });
        }
        (margin_with(&changes) > 0.0).then_some(())?;
        let alone = |change: &Change| margin_with(std::slice::from_ref(change));
        changes.sort_by(|a, b| alone(b).total_cmp(&alone(a)));
        for at in (0..changes.len()).rev() {
            let change = changes.remove(at);
            if margin_with(&changes) <= 0.0 {
                changes.insert(at, change);
            }
        }
        Some(changes)
    }

    /// The answers that the host gave in one tick to whether two strings or objects are the same.
    fn host_comparisons(&self, tick: &Trace) -> Vec<f64> {
        let mut answers = Vec::new();
        for code in self.codes {
            let Ok(_) = code.evaluate(&mut |leaf| {
                let value = tick.agent.last_read(leaf);
                answers.extend(self.is_host_comparison(leaf).then_some(value));
                Ok::<_, Infallible>(value)
            });
        }
        answers
    }

    fn is_host_comparison(&self, leaf: Leaf) -> bool {
        matches!(leaf, Leaf::Read(site) if self.now.agent.plan().inputs[site.input as usize].same_as.is_some())
    }

    /// What each expression would have come to now, had these values not changed. `None` if only the host could say.
    fn results_with(&self, put_back: &[Change]) -> Option<Vec<f64>> {
        let mut value = |leaf: Leaf| {
            let source = self.now.agent.reading(leaf, false, self.now.texts).map(|reading| reading.source);
            let change = put_back.iter().find(|change| Some(change.now.source) == source);
            let value = change.map_or(self.now.agent.last_read(leaf), |change| change.was.number);
            if self.is_host_comparison(leaf) { Err(()) } else { Ok(value) }
        };
        self.codes.iter().map(|code| code.evaluate(&mut value).ok()).collect()
    }
}

impl Reading {
    /// All strings that the tree does not spell have the same number.
    fn is_other_text(&self, other: &Reading) -> bool {
        self.is_string && self.text.is_some() && other.text.is_some() && self.text != other.text
    }
}

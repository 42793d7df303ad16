//! Which of the values that an expression read in two ticks account for its new result.

use super::trace::Trace;
use crate::explain::evaluation::{Reading, Source};
use crate::plan::code::{Code, Leaf};
use crate::value::Type;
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
        let margin_with = |changes: &[Change]| margin(&self.results_with(changes));
        let mut changes = self.changes();
        (margin_with(&changes) > 0.0).then_some(())?;
        let alone = |change: &Change| margin_with(std::slice::from_ref(change));
        changes.sort_by(|a, b| alone(b).total_cmp(&alone(a)));
        for at in (0..changes.len()).rev() {
            let change = changes.remove(at);
            if changes.is_empty() || self.is_string(change.now.source) || margin_with(&changes) <= 0.0 {
                changes.insert(at, change);
            }
        }
        Some(changes)
    }

    /// Only the host can compare two strings, so what one of them alone would have done is not known.
    fn is_string(&self, source: Source) -> bool {
        matches!(source, Source::Variable(id) if self.now.agent.plan().tree.variable(id).ty == Type::String)
    }

    /// What each expression would have come to now, had these values not changed.
    fn results_with(&self, put_back: &[Change]) -> Vec<f64> {
        let is_put_back = |source: Source| put_back.iter().any(|change| change.now.source == source);
        let value = |leaf: Leaf| {
            // A leaf with no source of its own is the host's comparison of two others.
            let source = self.now.agent.reading(leaf, false, self.now.texts).map(|reading| reading.source);
            let tick = if source.is_none_or(is_put_back) { self.before } else { self.now };
            Ok::<_, Infallible>(tick.agent.last_read(leaf))
        };
        let result = |code: &&Code| {
            let Ok(result) = code.evaluate(&mut |leaf| value(leaf));
            result
        };
        self.codes.iter().map(result).collect()
    }
}

impl Reading {
    /// All strings that the tree does not spell have the same number.
    fn is_other_text(&self, other: &Reading) -> bool {
        self.number == 0.0 && self.text.is_some() && other.text.is_some() && self.text != other.text
    }
}

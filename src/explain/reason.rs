//! The words for one node's reason. Explanations, `inspect`, cards and causes all take theirs from here.

use super::evaluation::{Evaluation, Reading, Source};
use super::report::NodeReport;
use crate::expression::Expr;
use crate::value::{Type, rounded, show_number};

impl Reading {
    /// "hp is 42.5"
    pub(super) fn statement(&self) -> String {
        let value = self.text.as_deref().unwrap_or("a string that the tree does not spell");
        if self.source == Source::Chance { format!("chance gave {value}") } else { format!("{} is {value}", self.name) }
    }
}

/// "hp is 42.5, armed is false"
pub(super) fn statements(readings: &[Reading]) -> String {
    readings.iter().map(Reading::statement).collect::<Vec<_>>().join(", ")
}

impl Evaluation {
    pub(super) fn result_text(&self) -> String {
        match self.formula.ty {
            Type::Bool => self.holds().to_string(),
            _ => show_number(if self.may_round { rounded(self.result) } else { self.result }),
        }
    }

    /// "false: hp is 42.5"
    fn outcome(&self) -> String {
        if self.readings.is_empty() || self.is_bare() {
            return self.result_text();
        }
        format!("{}: {}", self.result_text(), statements(&self.readings))
    }

    /// "hp < 30 is false: hp is 42.5"
    pub(super) fn statement(&self) -> String {
        if matches!(self.formula.expr, Expr::Literal(_)) && self.formula.ty != Type::Bool {
            return self.result_text();
        }
        format!("{} is {}", self.source_text(), self.outcome())
    }

    /// The expression as it is written, on one line.
    pub(super) fn source_text(&self) -> String {
        self.formula.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl NodeReport {
    /// Why the node decided as it did, where there is something to say.
    pub fn reason(&self) -> Option<String> {
        self.reason_with(Evaluation::statement, true)
    }

    /// The reason without a commitment, for a list in which the Commit speaks for itself.
    pub(super) fn own_reason(&self) -> Option<String> {
        self.reason_with(Evaluation::statement, false)
    }

    /// The reason without the node's own expression, for a card that shows that already.
    pub fn brief_reason(&self) -> Option<String> {
        self.reason_with(Evaluation::outcome, true)
    }

    fn reason_with(&self, show_condition: fn(&Evaluation) -> String, has_commitment: bool) -> Option<String> {
        let score = self.score.as_ref().map(|score| format!("score {}", score.statement()));
        let commitment = self.commitment.as_ref().filter(|_| has_commitment).map(|name| format!("committed to {name}"));
        let parts = [self.condition.as_ref().map(show_condition), self.note.clone(), commitment, score];
        parts.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
    }
}

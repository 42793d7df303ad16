//! One line of an explanation.

use serde::{Deserialize, Serialize};
use std::fmt;

/// It is kept in parts, so that the page can set them off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Line {
    pub kind: LineKind,
    /// What the line is about, as in "Running Flee" or "Not Flee:". It may be empty.
    pub head: String,
    /// The rest, with the space that divides it from the head.
    pub rest: String,
    /// `file:line`
    pub place: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    Plain,
    Running,
    /// A reason for the running line above it.
    Because,
    /// A branch that was passed over.
    Passed,
}

impl Line {
    pub fn headless(kind: LineKind, text: impl Into<String>) -> Self {
        Self { kind, head: String::new(), rest: text.into(), place: None }
    }

    pub fn join(lines: &[Self]) -> String {
        lines.iter().map(Self::to_string).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let indent = if self.kind == LineKind::Because { "  " } else { "" };
        write!(out, "{indent}{}{}", self.head, self.rest)?;
        self.place.as_ref().map_or(Ok(()), |place| write!(out, " ({place})"))
    }
}

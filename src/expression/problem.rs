//! An error or a warning about a part of an expression.

use crate::diagnostic::Severity;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Bytes in the expression's text.
    pub range: Range<usize>,
    pub severity: Severity,
    pub message: String,
}

impl Problem {
    pub(super) fn error(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, severity: Severity::Error, message: message.into() }
    }
}

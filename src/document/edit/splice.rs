//! Replacing ranges of a text.

use std::ops::Range;

/// Puts `text` in place of `range`.
#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

/// The text after `splices`, which must not overlap. It sorts them.
pub fn apply(text: &str, splices: &mut [Splice]) -> String {
    splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for splice in splices.iter() {
        result.extend([&text[copied..splice.range.start], &splice.text]);
        copied = splice.range.end;
    }
    result + &text[copied..]
}

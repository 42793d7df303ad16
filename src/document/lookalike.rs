//! Finds the look-alike characters that have taken the place of markup.

use crate::lookalike;
use std::ops::Range;

pub fn is_quote(character: char) -> bool {
    lookalike::is_curly_quote(character) || matches!(character, '＂' | '＇')
}

/// The first look-alike within `range` of `text` that `wanted` accepts, and what to say about it.
pub fn find(text: &str, range: Range<usize>, wanted: fn(char) -> bool) -> Option<(Range<usize>, String)> {
    text.get(range.clone())?.char_indices().filter(|&(_, character)| wanted(character)).find_map(|(at, character)| {
        let start = range.start + at;
        Some((start..start + character.len_utf8(), describe(character)?))
    })
}

/// Other look-alikes, such as `。`, are ordinary in a label or a name, and are never the cause of broken markup.
pub fn describe(character: char) -> Option<String> {
    let is_markup =
        is_quote(character) || matches!(character, '！'..='～' | '\u{3000}' | '\u{A0}' | '\u{200B}' | '\u{FEFF}');
    is_markup.then(|| lookalike::describe(character, '"'))?
}

//! Finds names, strings and numbers in a text, without parsing it.

use super::grammar::{self, Rule, range_of};
use std::ops::Range;

/// Where a text names variables, and fields as in `noise.at`. It need not be a finished expression.
pub fn names(text: &str) -> Vec<Range<usize>> {
    find_tokens(text, Rule::name).filter(|name| !is_called(text, name)).collect()
}

/// Where a text names the functions that it calls.
pub fn called_names(text: &str) -> Vec<Range<usize>> {
    find_tokens(text, Rule::name).filter(|name| is_called(text, name)).collect()
}

/// Where a text spells this string, with its quotes.
pub fn find_strings(text: &str, string: &str) -> impl Iterator<Item = Range<usize>> {
    find_tokens(text, Rule::string).filter(move |found| text[found.start + 1..found.end - 1] == *string)
}

/// Where a text spells numbers, without their signs.
pub fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    find_tokens(text, Rule::number)
}

/// A text's tokens with one space between them, so that two which differ only in spacing come out equal.
pub fn evenly_spaced(text: &str) -> String {
    Vec::from_iter(grammar::tokens(text).map(|token| token.as_str())).join(" ")
}

fn find_tokens(text: &str, rule: Rule) -> impl Iterator<Item = Range<usize>> {
    grammar::tokens(text).filter(move |token| token.as_rule() == rule).map(|token| range_of(&token))
}

fn is_called(text: &str, name: &Range<usize>) -> bool {
    text[name.end..].trim_ascii_start().starts_with('(')
}

/// The word before each `(`, which is far quicker to find than [`called_names`]. Some may stand inside a string.
pub fn words_before_brackets(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii();
    let pieces = text.rsplit('(').skip(1).map(str::trim_ascii_end);
    pieces.map(move |piece| &piece[piece.trim_end_matches(is_in_word).len()..])
}

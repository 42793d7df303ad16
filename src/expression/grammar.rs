//! The pest parser, and the limits that are applied before it runs.

use super::Problem;
use crate::limits::{MAX_EXPRESSION_BYTES, MAX_EXPRESSION_DEPTH};
use pest::Parser;
use std::ops::Range;

/// They ignore letter case, and no variable may be named after one.
pub const KEYWORDS: &[&str] =
    &["and", "or", "xor", "not", "less", "lessequal", "greater", "greaterequal", "true", "false", "nil"];

#[derive(pest_derive::Parser)]
#[grammar = "expression/grammar.pest"]
struct Grammar;

pub type Pair<'a> = pest::iterators::Pair<'a, Rule>;

pub fn range_of(pair: &Pair) -> Range<usize> {
    pair.as_span().start()..pair.as_span().end()
}

/// The `expression` that is the whole text, if it is one. The text must be `within_limits`, as this recurses.
pub fn parse(text: &str) -> Option<Pair<'_>> {
    Grammar::parse(Rule::whole, text).ok()?.next()
}

/// Splits any text, without recursion.
pub fn tokens(text: &str) -> impl Iterator<Item = Pair<'_>> {
    Grammar::parse(Rule::tokens, text).into_iter().flatten().filter(|token| token.as_rule() != Rule::EOI)
}

/// How many bytes at the start of `text` the rule matches.
pub fn matched(rule: Rule, text: &str) -> Option<usize> {
    Some(Grammar::parse(rule, text).ok()?.next()?.as_str().len())
}

pub fn too_deep(range: Range<usize>) -> Problem {
    Problem::error(range, format!("this expression is nested deeper than the limit of {MAX_EXPRESSION_DEPTH}"))
}

/// How many names, values and operators a text has, counted without parsing. A run of signs counts once, apart
/// from `!` and `-`, which can be repeated. Brackets and commas leave nothing behind, and do not count.
pub fn count_terms(text: &str) -> usize {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | 0x80..);
    let (mut terms, mut quote, mut previous) = (0, None, b' ');
    for byte in text.bytes() {
        terms += usize::from(match (quote, byte) {
            (Some(_), _) => {
                quote.take_if(|open| *open == byte);
                false
            }
            (None, b'\'' | b'"') => quote.replace(byte).is_none(),
            (None, b'(' | b')' | b',' | ..=b' ') => false,
            (None, b'=' | b'&' | b'|') => !b"=&|<>!~".contains(&previous),
            _ => !(is_in_word(byte) && is_in_word(previous)),
        });
        previous = byte;
    }
    terms
}

/// The limits that can be checked without parsing.
pub fn within_limits(text: &str) -> Result<(), Problem> {
    if text.len() > MAX_EXPRESSION_BYTES {
        let message = format!(
            "this expression is {} bytes long, over the limit of {MAX_EXPRESSION_BYTES} bytes; \
             split it, or work it out in a sensor",
            text.len()
        );
        return Err(Problem::error(0..text.len(), message));
    }
    let (mut depth, mut quote) = (0usize, None);
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (Some(open), _) if open == byte => quote = None,
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'(') if depth == MAX_EXPRESSION_DEPTH => return Err(too_deep(at..at + 1)),
            (None, b'(') => depth += 1,
            (None, b')') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

//! From a script's text to its facts, or to the reason that there are none.

use super::dialects::{self, Word};
use super::facts::Facts;
use super::nesting::{MAX_NESTING, too_deep};
use behavior_tree::diagnostic::Severity;
use behavior_tree::expression::quoted;
use full_moon::Error;
use std::ops::Range;

/// The editor parses each script again after every edit.
const MAX_PARSED_BYTES: usize = 1 << 20;

/// Enough for [`MAX_NESTING`] in a build without optimisation. Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

/// Why a script was not understood. It is an error only if no supported Lua would compile it.
#[derive(Debug)]
pub struct Unparsed {
    pub span: Range<usize>,
    pub severity: Severity,
    pub message: String,
}

pub fn parse(text: &str) -> Result<Facts, Unparsed> {
    if text.len() > MAX_PARSED_BYTES {
        return Err(unchecked(0..0, &format!("it is over the limit of {} MiB", MAX_PARSED_BYTES >> 20)));
    }
    let parsed = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, || parse_on_this_stack(text)).ok()?.join().ok()
    });
    parsed.unwrap_or_else(|| Err(unchecked(0..0, "the parser failed")))
}

fn unchecked(span: Range<usize>, reason: &str) -> Unparsed {
    Unparsed { span, severity: Severity::Warning, message: format!("this script is not checked, as {reason}") }
}

fn parse_on_this_stack(text: &str) -> Result<Facts, Unparsed> {
    let plain = dialects::plain(text);
    let words = dialects::words(&plain);
    if let Some(span) = too_deep(&words) {
        return Err(unchecked(span, &format!("it nests deeper here than the limit of {MAX_NESTING}")));
    }
    let mut errors = Vec::new();
    for (reading, version) in dialects::readings(&plain, &words) {
        match full_moon::parse_fallible(&reading, version).into_result() {
            Ok(ast) => return Ok(Facts::of(&ast, text)),
            Err(found) => {
                // What the lexer refuses is also reported as a gap, which it causes, earlier on its line.
                let line = |error: &Error| error.range().0.line();
                let refusal =
                    found.iter().find(|it| matches!(it, Error::TokenizerError(_)) && line(it) == line(&found[0]));
                errors.extend(refusal.or(found.first()).cloned());
            }
        }
    }
    let around = lines_around(&plain, &words, stop(&errors[0]).start);
    if let Some(span) = dialects::luajit_extension(&plain, &words, around) {
        let sign = &text[span.clone()];
        let advice = [("!=", "~="), ("!", "not"), ("&&", "and"), ("||", "or")].into_iter().find(|it| it.0 == sign);
        let advice = advice.map_or_else(String::new, |(_, usual)| format!("; write `{usual}`"));
        let reason = format!("{} is not standard Lua, and only the newest LuaJIT may accept it{advice}", quoted(sign));
        return Err(unchecked(span, &reason));
    }
    // The reading that gets furthest is most likely of the Lua that the script was written for.
    let error = errors.iter().rev().max_by_key(|error| stop(error).start).unwrap_or(&errors[0]);
    Err(syntax_error(error, text, &words))
}

/// The token at which the parser stopped.
fn stop(error: &Error) -> Range<usize> {
    let (start, end) = match error {
        Error::AstError(error) => (error.token().start_position(), error.token().end_position()),
        Error::TokenizerError(error) => error.range(),
    };
    start.bytes()..end.bytes()
}

/// From the line of the word before `offset` to that of the word after it.
fn lines_around(plain: &str, words: &[Word], offset: usize) -> Range<usize> {
    let next = words.partition_point(|word| word.span.start < offset);
    let from = next.checked_sub(1).map_or(0, |before| words[before].span.start);
    plain[..from].rfind('\n').map_or(0, |at| at + 1)..plain[offset..].find('\n').map_or(plain.len(), |at| offset + at)
}

fn syntax_error(error: &Error, text: &str, words: &[Word]) -> Unparsed {
    let mut span = stop(error);
    let near = match text.get(span.clone()).and_then(|token| token.lines().next()) {
        Some(token) => format!("near {}", quoted(token)),
        None => {
            span = words.last().map_or(span, |word| word.span.clone());
            "at the end".into()
        }
    };
    let cause = error.error_message();
    // The lexer's own words end in the position, and may name a character that stands in for the file's.
    let cause = match error {
        Error::AstError(_) => &cause,
        Error::TokenizerError(_) if cause.starts_with("unclosed") || cause.starts_with("invalid number") => {
            cause.split(" (").next().unwrap_or_default()
        }
        Error::TokenizerError(_) => "unexpected symbol",
    };
    Unparsed { span, severity: Severity::Error, message: format!("syntax error {near}: {cause}") }
}

//! How deep a script's syntax tree can be, told from its tokens. full_moon recurses with no limit of its own.

use super::dialects::Word;
use std::ops::Range;

/// Lua itself stops at 200 levels of blocks and brackets, but lets a chain such as `a + b + c` be of any length.
pub const MAX_NESTING: usize = 1000;

/// A bracket or a block that is open.
#[derive(Default)]
struct Level {
    closer: &'static str,
    /// The depth at its start.
    base: usize,
    /// A comma does not end these, as they may open Luau's type arguments.
    angles: usize,
}

/// The first token at which blocks, brackets and the operators of one expression add up to more than the limit.
pub fn too_deep(words: &[Word]) -> Option<Range<usize>> {
    let (mut outer, mut level, mut depth) = (Vec::new(), Level::default(), 0);
    for word in words {
        let closer = match word.text {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            "do" | "if" | "function" => "end",
            "repeat" => "until",
            text if text.starts_with('`') && !text.ends_with('`') => "`",
            _ => "",
        };
        match word.text {
            _ if !closer.is_empty() => {
                outer.push((std::mem::replace(&mut level, Level { closer, base: depth + 1, angles: 0 }), depth));
                depth += 1;
            }
            text if text == level.closer || (level.closer == "`" && text.ends_with('`') && !text.starts_with('`')) => {
                (level, depth) = outer.pop().unwrap_or_default();
            }
            "," => depth = level.base + level.angles,
            "=" | ";" | "then" | "else" | "local" | "return" => (depth, level.angles) = (level.base, 0),
            "<" | "<<" => (depth, level.angles) = (depth + 1, level.angles + 1),
            "and" | "or" | "not" => depth += 1,
            text if !matches!(text, "." | ":")
                && text.len() <= 2
                && text.bytes().all(|it| it.is_ascii_punctuation()) =>
            {
                depth += 1;
            }
            _ => {}
        }
        if depth > MAX_NESTING {
            return Some(word.span.clone());
        }
    }
    None
}

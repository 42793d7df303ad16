//! The attributes of one tag, with a way back from each value to the file.

use super::element::Attribute;
use super::lookalike;
use crate::source::{FileId, Span};
use quick_xml::events::attributes::{AttrError, Attributes};
use std::ops::Range;

/// Longer than any entity that has a meaning.
const MAX_ENTITY_BYTES: usize = 32;

pub type Fault = (Range<usize>, String);

/// Reads the attributes that stand in `range` of `text`, lazily, so that the caller can stop at a limit.
pub fn read(text: &str, range: Range<usize>, file: FileId) -> impl Iterator<Item = Result<Attribute, Fault>> {
    let mut attributes = Attributes::new(&text[range.clone()], 0);
    // Its own search for repeats would stop at the first, and hide the rest of the tag.
    attributes.with_checks(false);
    let mut previous = range.start..range.start;
    attributes.map(move |attribute| {
        let fault = match attribute {
            Ok(found) => {
                let (name, value) = (place(text, found.key.as_ref()), place(text, &found.value));
                match check_name(text, name.clone()) {
                    Ok(()) => {
                        previous = value.clone();
                        return resolve(text, name, value, file);
                    }
                    Err(fault) => fault,
                }
            }
            Err(error) => malformed(&error, range.clone()),
        };
        // A value closed by a curly quote runs on to the next straight one, and only what follows it looks wrong.
        let to_next_value = text[previous.end..range.end].char_indices().skip(1).find(|&(_, c)| c == '"');
        let rest = previous.end..to_next_value.map_or(range.end, |(at, _)| previous.end + at);
        Err(lookalike::find(text, rest, |_| true)
            .or_else(|| lookalike::find(text, previous.clone(), lookalike::is_quote))
            .or_else(|| runaway(text, previous.clone()))
            .unwrap_or(fault))
    })
}

/// The range of `text` that `part` borrows.
fn place(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn runaway(text: &str, value: Range<usize>) -> Option<Fault> {
    let swallowed_a_name = text[value.clone()].trim_end().ends_with('=');
    swallowed_a_name.then(|| (value.start - 1..value.start, "this quote is never closed".into()))
}

fn malformed(error: &AttrError, tag: Range<usize>) -> Fault {
    let (at, message) = match *error {
        AttrError::ExpectedName(at) => (at, "an attribute's name is missing before `=`"),
        AttrError::ExpectedEq(at) | AttrError::ExpectedValue(at) | AttrError::Duplicated(at, _) => {
            (at, "an attribute needs a value, as in `name=\"value\"`; or the tag's `>` is missing")
        }
        AttrError::UnquotedValue(at) => (at, "an attribute's value needs quotes, as in `name=\"value\"`"),
        AttrError::ExpectedQuote(at, _) => (at, "the value's closing quote is missing"),
    };
    let at = (tag.start + at).min(tag.end);
    (at..at, message.into())
}

pub fn check_name(text: &str, range: Range<usize>) -> Result<(), Fault> {
    let fits = |c: char| match c {
        '_' | ':' | '-' | '.' => true,
        _ if c.is_ascii() => c.is_ascii_alphanumeric(),
        _ => lookalike::describe(c).is_none(),
    };
    match text[range.clone()].char_indices().find(|&(_, character)| !fits(character)) {
        None if range.is_empty() => Err((range, "a name must follow `<` at once".into())),
        None => Ok(()),
        Some((at, character)) => {
            let message = lookalike::describe(character).unwrap_or_else(|| match character {
                '<' => "the tag before this one lacks its `>`".into(),
                _ => format!("`{}` cannot be part of a name", character.escape_debug()),
            });
            Err((range.start + at..range.start + at + character.len_utf8(), message))
        }
    }
}

fn resolve(text: &str, name: Range<usize>, raw: Range<usize>, file: FileId) -> Result<Attribute, Fault> {
    let mut value = String::with_capacity(raw.len());
    let mut anchors = Vec::new();
    let mut at = raw.start;
    while let Some(plain) = text.as_bytes()[at..raw.end].iter().position(|&byte| byte == b'&' || byte < b' ') {
        value.push_str(&text[at..at + plain]);
        at += plain;
        let (character, length) = special(&text[at..raw.end]).map_err(|(length, why)| (at..at + length, why))?;
        value.push(character);
        at += length;
        if length != character.len_utf8() {
            anchors.push((value.len() as u32, at as u32));
        }
    }
    value.push_str(&text[at..raw.end]);
    Ok(Attribute {
        name: text[name.clone()].to_owned(),
        name_span: Span::new(file, name),
        value,
        value_span: Span::new(file, raw),
        anchors: anchors.into(),
    })
}

/// The character that the start of `rest` stands for, and how many bytes spell it.
fn special(rest: &str) -> Result<(char, usize), (usize, String)> {
    match rest.as_bytes() {
        [b'\r', b'\n', ..] => Ok((' ', 2)),
        [b'\r' | b'\n' | b'\t', ..] => Ok((' ', 1)),
        [b'&', tail @ ..] => {
            let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'#';
            let length = tail.iter().take(MAX_ENTITY_BYTES).take_while(in_name).count();
            // Only `&name;` is an entity: any other `&` is itself, as in a raw `&&`.
            if length == 0 || tail.get(length) != Some(&b';') {
                return Ok(('&', 1));
            }
            let name = &rest[1..=length];
            let unknown = || (length + 2, format!("there is no entity `&{name};`; write `&amp;` for an ampersand"));
            entity(name).map(|character| (character, length + 2)).ok_or_else(unknown)
        }
        _ => Err((1, format!("the control character U+{:04X} cannot stand in a value", rest.as_bytes()[0]))),
    }
}

fn entity(name: &str) -> Option<char> {
    let Some(number) = name.strip_prefix('#') else {
        return quick_xml::escape::resolve_xml_entity(name)?.chars().next();
    };
    let code = number.strip_prefix(['x', 'X']).map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
    char::from_u32(code.ok()?).filter(|&character| character >= ' ' || matches!(character, '\t' | '\n' | '\r'))
}

//! Characters that word processors and input methods put in place of markup.

use std::ops::Range;

pub fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‘' | '’' | '＂' | '＇')
}

/// The first lookalike within `range` of `text` that `wanted` accepts, and what to say about it.
pub fn find(text: &str, range: Range<usize>, wanted: fn(char) -> bool) -> Option<(Range<usize>, String)> {
    text.get(range.clone())?.char_indices().filter(|&(_, character)| wanted(character)).find_map(|(at, character)| {
        let start = range.start + at;
        Some((start..start + character.len_utf8(), describe(character)?))
    })
}

pub fn describe(character: char) -> Option<String> {
    Some(match character {
        '“' | '”' | '„' => format!("`{character}` is a curly quote; type a straight `\"`"),
        '‘' | '’' => format!("`{character}` is a curly quote; type a straight `'`"),
        '\u{3000}' => "this is a full-width space; type a plain space".into(),
        '\u{A0}' => "this is a no-break space; type a plain space".into(),
        '\u{200B}' | '\u{FEFF}' => format!("there is an invisible character, U+{:04X}; delete it", character as u32),
        '！'..='～' => {
            let plain = char::from_u32(character as u32 - 0xFEE0)?;
            format!("`{character}` is a full-width character; type `{plain}`")
        }
        _ => return None,
    })
}

//! Characters that word processors and input methods put in place of plain ones.

pub fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‘' | '’' | '‚')
}

/// Says what the character is and what to type, if it is one of these. `double_quote` is what replaces `“`: XML
/// wants `"`, and an expression, which stands between those, wants `'`.
pub fn describe(character: char, double_quote: char) -> Option<String> {
    let code = character as u32;
    let plain = match character {
        '！'..='～' => char::from_u32(code - 0xFEE0)?,
        '。' => '.',
        '、' => ',',
        '《' | '〈' => '<',
        '》' | '〉' => '>',
        '【' => '(',
        '】' => ')',
        '「' | '」' | '『' | '』' => double_quote,
        '\u{3000}' => return Some("this is a full-width space; type a plain space".into()),
        '\u{A0}' | '\u{202F}' => return Some("this is a non-breaking space; type a plain space".into()),
        ' ' | '\t' | '\r' | '\n' => return None,
        _ if is_curly_quote(character) => {
            let straight = if matches!(character, '“' | '”' | '„') { double_quote } else { '\'' };
            return Some(format!("`{character}` is a curly quote; type the straight quote `{straight}`"));
        }
        _ if is_invisible(character) => {
            return Some(format!("there is an invisible character here (U+{code:04X}); remove it"));
        }
        _ => return None,
    };
    Some(format!("`{character}` is a full-width character; type the plain `{plain}`"))
}

fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(character as u32, 0xAD | 0x200B..=0x200F | 0x202A..=0x206F | 0xFEFF)
}

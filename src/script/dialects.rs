//! Rewrites what a supported Lua accepts and full_moon does not. Every byte keeps its offset.

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, TokenKind};
use std::ops::Range;

/// A token that is neither a blank nor a comment.
pub struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    pub is_name: bool,
}

/// The text in ASCII, with `\n` for every line's end. LuaJIT takes any other byte for a letter.
pub fn plain(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let mark = text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len();
    let skipped = if text[mark..].starts_with('#') { text.find(['\r', '\n']).unwrap_or(text.len()) } else { mark };
    bytes[..skipped].fill(b' ');
    for at in 0..bytes.len() {
        match bytes[at] {
            b'\r' if bytes.get(at + 1) == Some(&b'\n') => bytes[at..at + 2].copy_from_slice(b"\n "),
            b'\r' => bytes[at] = b'\n',
            0x0B | 0x0C => bytes[at] = b' ',
            0x80.. => bytes[at] = b'_',
            _ => {}
        }
    }
    // In a string, `\z` skips any number of lines, and full_moon only one.
    for (at, _) in text.match_indices("\\z") {
        let blanks = bytes[at + 2..].iter_mut().take_while(|byte| byte.is_ascii_whitespace());
        blanks.filter(|byte| **byte == b'\n').skip(1).for_each(|byte| *byte = b' ');
    }
    bytes.into_iter().map(char::from).collect()
}

/// The words of a plain text. What is no token in any Lua is left out.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let (mut lexer, mut words) = (Lexer::new_lazy(text, LuaVersion::new()), Vec::new());
    while let Some(result) = lexer.process_next() {
        let (LexerResult::Ok(token) | LexerResult::Recovered(token, _)) = result else { continue };
        let span = token.start_position().bytes()..token.end_position().bytes();
        if !token.token_type().is_trivia() && !span.is_empty() {
            words.push(Word { text: &text[span.clone()], span, is_name: token.token_kind() == TokenKind::Identifier });
        }
    }
    words
}

/// The ways to read a plain text, the likeliest first.
pub fn readings<'a>(text: &'a str, words: &'a [Word]) -> impl Iterator<Item = (String, LuaVersion)> + 'a {
    // full_moon panics at a backtick outside Luau.
    let standard = || text.replace('`', "$");
    let recent = move |mut spans: Vec<Range<usize>>| {
        let mut text = standard();
        // Since Lua 5.2 a `break` may stand wherever a label may.
        for word in words.iter().filter(|word| word.text == "break") {
            text.replace_range(word.span.clone(), "::b::");
        }
        spans.extend(empty_statements(words));
        spans.into_iter().for_each(|span| text.replace_range(span.clone(), &" ".repeat(span.len())));
        text
    };
    (0..4).map(move |attempt| match attempt {
        0 => (recent(Vec::new()), LuaVersion::lua54().with_luajit()),
        1 => (recent(new_in_lua55(words)), LuaVersion::lua54()),
        2 => (standard(), LuaVersion::lua51()),
        // It also panics at `&` and `|` between values, unless it is told of Lua 5.3.
        _ if words.iter().any(|word| matches!(word.text, "&" | "|")) => {
            (text.to_owned(), LuaVersion::luau().with_lua53())
        }
        _ => (text.to_owned(), LuaVersion::luau()),
    })
}

/// Each `;` that follows no statement.
fn empty_statements(words: &[Word]) -> Vec<Range<usize>> {
    let (mut found, mut is_in_head, mut is_at_start) = (Vec::new(), false, true);
    for word in words {
        found.extend((word.text == ";" && is_at_start).then(|| word.span.clone()));
        is_at_start = matches!(word.text, ";" | "do" | "then" | "else" | "repeat") || (is_in_head && word.text == ")");
        is_in_head = word.text == "function" || (is_in_head && word.text != ")");
    }
    found
}

/// What to leave out of Lua 5.5 for it to be Lua 5.4 with the same globals and functions.
fn new_in_lua55(words: &[Word]) -> Vec<Range<usize>> {
    let text = |at: usize| words.get(at).map_or("", |word| word.text);
    let is_name = |at: usize| words.get(at).is_some_and(|word| word.is_name);
    let past_attribute = |at: usize| if text(at) == "<" && text(at + 2) == ">" { at + 3 } else { at };
    let mut dropped = Vec::new();
    for at in 0..words.len() {
        let first = past_attribute(at + 1);
        let past_semicolon = |at: usize| at + usize::from(text(at) == ";");
        let is_statement = || at == 0 || !matches!(text(at - 1), "." | ":" | "," | "=" | "local" | "function");
        match text(at) {
            "..." if is_name(at + 1) && text(at + 2) == ")" => dropped.push(at + 1..at + 2),
            "local" => dropped.push(at + 1..first),
            "global" if !is_statement() => {}
            "global" if text(first) == "function" => dropped.push(at..first),
            "global" if text(first) == "*" => dropped.push(at..past_semicolon(first + 1)),
            "global" if is_name(first) => {
                let mut end = first;
                while is_name(end) && (end == first || text(end - 1) == ",") {
                    let next = past_attribute(end + 1);
                    dropped.push(end + 1..next);
                    end = next + usize::from(text(next) == ",");
                }
                dropped.push(at..if text(end) == "=" { first } else { past_semicolon(end) });
            }
            _ => {}
        }
    }
    dropped.into_iter().flat_map(|range| &words[range]).map(|word| word.span.clone()).collect()
}

/// The first sign, in the code between these offsets, of the syntax that only the newest LuaJIT has.
pub fn luajit_extension(text: &str, words: &[Word], within: Range<usize>) -> Option<Range<usize>> {
    const SIGNS: [&str; 19] = [
        "!=", "!", "??", "?", "&&", "||", "->", "~>>", "+=", "-=", "*=", "/=", "%=", "..=", "&=", "|=", "<<=", ">>=",
        "^=",
    ];
    let near = || words.iter().filter(|word| within.contains(&word.span.start));
    let is_string = |word: &&Word| word.text.len() > 1 && word.text.starts_with(['"', '\'', '[']);
    let is_code = |at: usize| !near().filter(is_string).any(|word| word.span.contains(&at));
    let is_number = |word: &Word| word.text.starts_with(|first: char| first.is_ascii_digit());
    let is_new =
        |word: &&Word| matches!(word.text, "continue" | "const") || (is_number(word) && word.text.contains('_'));
    let mut start = within.start;
    for line in text[within.clone()].split_inclusive('\n') {
        let end = line.match_indices("--").map(|(at, _)| at).find(|at| is_code(start + at)).unwrap_or(line.len());
        let places = |sign: &str| line[..end].find(sign).map(|at| start + at..start + at + sign.len());
        if let Some(sign) = SIGNS.into_iter().filter_map(places).find(|span| is_code(span.start)) {
            return Some(sign);
        }
        start += line.len();
    }
    near().find(is_new).map(|word| word.span.clone())
}

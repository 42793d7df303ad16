//! Says why a text is not an expression. pest only knows which rules it tried; a designer needs the cause and the fix.

use super::Problem;
use super::grammar::{self, Pair, Rule, range_of};
use crate::lookalike::is_curly_quote;
use std::ops::Range;

pub const DECIMAL_COMMA: &str = "a decimal comma is not read; write the number with a point";

pub const NO_LOOKING_INSIDE: &str =
    "it cannot look inside a value, so give that part a variable, a sensor or a `Function`";

/// The first mistake in a text that the grammar refused.
pub fn explain(text: &str) -> Problem {
    let mut reader = Reader { text, previous: None, brackets: Vec::new() };
    for token in grammar::tokens(text) {
        if let Some(message) = misspelt(&token).or_else(|| reader.misplaced(&token)) {
            return Problem::error(range_of(&token), message);
        }
        reader.previous = Some(token);
    }
    match (&reader.previous, reader.brackets.last()) {
        (None, _) => Problem::error(0..text.len(), "this expression is empty"),
        (Some(last), _) if reader.wants_value() => {
            Problem::error(range_of(last), format!("a value is missing after `{}`", last.as_str()))
        }
        (_, Some(open)) => Problem::error(open.range.clone(), "this bracket is never closed; add a `)`"),
        _ => Problem::error(0..text.len(), "this is not an expression"),
    }
}

struct Bracket {
    range: Range<usize>,
    is_call: bool,
}

struct Reader<'a> {
    text: &'a str,
    previous: Option<Pair<'a>>,
    brackets: Vec<Bracket>,
}

impl Reader<'_> {
    fn after(&self, rule: Rule) -> bool {
        self.previous.as_ref().is_some_and(|previous| previous.as_rule() == rule)
    }

    fn wants_value(&self) -> bool {
        ![Rule::number, Rule::string, Rule::word, Rule::name, Rule::close].into_iter().any(|rule| self.after(rule))
    }

    fn in_call(&self) -> bool {
        self.brackets.last().is_some_and(|bracket| bracket.is_call)
    }

    /// What is wrong with this token here, if anything.
    fn misplaced(&mut self, token: &Pair) -> Option<String> {
        let (shown, wants_value) = (token.as_str(), self.wants_value());
        let previous = self.previous.as_ref().map_or("", Pair::as_str);
        match token.as_rule() {
            Rule::open if wants_value || self.after(Rule::name) => {
                self.brackets.push(Bracket { range: range_of(token), is_call: !wants_value });
                None
            }
            Rule::close if self.brackets.is_empty() => Some("this `)` has no `(` to match; remove it".into()),
            Rule::close if !wants_value || (self.after(Rule::open) && self.in_call()) => {
                self.brackets.pop();
                None
            }
            Rule::comma if !self.in_call() && is_decimal_comma(self.text, range_of(token).start) => {
                Some(DECIMAL_COMMA.into())
            }
            Rule::comma if !self.in_call() => {
                Some("a comma only separates the arguments of a function; join conditions with `and` or `or`".into())
            }
            Rule::number | Rule::string | Rule::word | Rule::name | Rule::open | Rule::not => {
                (!wants_value).then(|| missing_operator(previous, shown))
            }
            Rule::minus => None,
            _ if !wants_value => None,
            _ if previous.is_empty() => Some(format!("a value is missing before `{shown}`")),
            _ => Some(format!("a value is missing between `{previous}` and `{shown}`")),
        }
    }
}

fn missing_operator(previous: &str, next: &str) -> String {
    let advice = match next.to_ascii_lowercase().as_str() {
        "equal" | "equals" | "eq" | "is" => "; to compare, write `==`".into(),
        "notequal" | "ne" | "not" => "; for \"is not equal to\", write `!=`".into(),
        "mod" => "; for the remainder, write `%`".into(),
        word => crate::suggest::did_you_mean(word, super::KEYWORDS[..8].iter().copied().filter(|_| word.len() > 2)),
    };
    format!("an operator is missing between `{previous}` and `{next}`{advice}")
}

/// Whether the comma at `at` has a digit on each side.
pub fn is_decimal_comma(text: &str, at: usize) -> bool {
    let digit = |c: char| c.is_ascii_digit();
    text[..at].ends_with(digit) && text[at + 1..].starts_with(digit)
}

/// What is wrong with this token wherever it stands, if anything.
fn misspelt(token: &Pair) -> Option<String> {
    let shown = token.as_str();
    match token.as_rule() {
        Rule::bad_number => Some(shown.chars().find_map(lookalike).unwrap_or_else(|| {
            format!(
                "`{shown}` is not a number, and a name cannot start with a digit; numbers look like `3`, `0.5` or `1e3`"
            )
        })),
        Rule::open_string => Some(
            shown
                .chars()
                .filter(|&c| is_curly_quote(c))
                .find_map(lookalike)
                .unwrap_or_else(|| format!("this quote is never closed; end the text with `{}`", &shown[..1])),
        ),
        Rule::bad_operator | Rule::stray => Some(shown.chars().find_map(lookalike).unwrap_or_else(|| foreign(shown))),
        _ => None,
    }
}

/// Explains a sign that belongs to some other language.
fn foreign(sign: &str) -> String {
    let advice = match sign {
        "=" | "===" => "to compare, write `==`",
        "!==" | "<>" | "≠" => "write `!=`",
        "=<" | "≤" => "write `<=`",
        "=>" | "≥" => "write `>=`",
        "&" => "write `and` or `&&`",
        "|" => "write `or` or `||`",
        "~" => "write `not`, or `~=` to compare",
        "×" => "write `*`",
        "÷" => "write `/`",
        "−" | "–" | "—" => "write the plain minus sign `-`",
        "^" | "**" => "write `pow(x, 2)`, or multiply: `x * x`",
        "//" => "write `floor(a / b)`",
        ".." => "strings cannot be joined",
        "+=" | "-=" => "to change a variable, use a Set node with a value such as `n + 1`",
        "." | ":" | "[" | "]" | "#" => NO_LOOKING_INSIDE,
        "{" | "}" => "remove the braces, which only go around the whole value of a parameter",
        _ => "remove it, or put it in quotes if it is text",
    };
    format!("`{sign}` has no meaning in an expression; {advice}")
}

/// Explains a look-alike character in an expression or a value.
pub fn lookalike(character: char) -> Option<String> {
    crate::lookalike::describe(character, '\'')
}

//! Values and names as attributes spell them.

use super::grammar::{self, Rule};
use super::{KEYWORDS, mistakes};
use crate::limits::MAX_INT;
use crate::value::{Type, Value, fits_int};

/// Characters of a wrong value that its message repeats.
const QUOTED_CHARS: usize = 40;

/// Whether a variable may have this name.
pub fn check_name(name: &str) -> Result<(), String> {
    if matches!(name, "get" | "set") {
        return Err(format!("`{name}` cannot name a variable, as it is a method of blackboards; choose another name"));
    }
    check_name_of("a variable", name)
}

/// Whether an expression could spell this name. `what` is the thing to be named, with its article.
pub fn check_name_of(what: &str, name: &str) -> Result<(), String> {
    let shown = quoted(name);
    if name.is_empty() {
        return Err(format!("{what} needs a name"));
    }
    if KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(name)) {
        return Err(format!("{shown} cannot name {what}, as it is a keyword; choose another name"));
    }
    let rest = &name[grammar::matched(Rule::plain_name, name).unwrap_or(0)..];
    let Some(wrong) = rest.chars().next() else { return Ok(()) };
    let rule = || "use letters, digits and `_`, and do not start with a digit".into();
    Err(format!("{shown} cannot name {what}: {}", mistakes::lookalike(wrong).unwrap_or_else(rule)))
}

/// Reads a `value` attribute as the given type.
pub fn read_value(text: &str, ty: Type) -> Result<Value, String> {
    let plain = text.trim_ascii();
    let value = match ty {
        Type::String => Some(Value::String(text.into())),
        Type::Bool | Type::Trigger => word(plain).filter(|value| *value != Value::Nil),
        Type::Object => (plain.is_empty() || word(plain) == Some(Value::Nil)).then_some(Value::Nil),
        Type::Float | Type::Int => match (signed_number(plain), ty) {
            (Some(Value::Int(whole)), Type::Float) => Some(Value::Float(whole as f64)),
            // Digits alone give a float only past the range of an int, where they may have been rounded back into it.
            (Some(Value::Float(real)), Type::Int) => {
                (fits_int(real) && !is_digits(unsigned(plain))).then_some(Value::Int(real as i64))
            }
            (number, _) => number,
        },
    };
    value.ok_or_else(|| {
        let shown = if plain.is_empty() { "an empty value".into() } else { quoted(plain) };
        format!("{shown} is not {}: {}", ty.with_article(), advice(plain, ty))
    })
}

/// Reads a parameter that has no declared type: a number, `true` or `false` where it reads as one, else a string.
pub fn guess_value(text: &str) -> Value {
    let plain = text.trim_ascii();
    let bool = || word(plain).filter(|value| *value != Value::Nil);
    signed_number(plain).or_else(bool).unwrap_or_else(|| Value::String(text.into()))
}

/// The value of a `number` of the grammar, unless it is too large for a float.
pub fn number(text: &str) -> Option<Value> {
    match text.parse::<i64>() {
        Ok(whole) if whole <= MAX_INT as i64 => Some(Value::Int(whole)),
        _ => text.trim_end_matches(['f', 'F']).parse().ok().filter(|real: &f64| real.is_finite()).map(Value::Float),
    }
}

/// The value of `true`, `false` or `nil`.
pub fn word(text: &str) -> Option<Value> {
    let words = [("true", Value::Bool(true)), ("false", Value::Bool(false)), ("nil", Value::Nil)];
    words.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, value)| value)
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['-', '+']).unwrap_or(text)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && grammar::matched(Rule::number, text) == Some(text.len())
}

fn signed_number(text: &str) -> Option<Value> {
    Some(match number(Some(unsigned(text)).filter(|digits| is_number(digits))?)? {
        Value::Int(whole) if text.starts_with('-') => Value::Int(-whole),
        Value::Float(real) if text.starts_with('-') => Value::Float(-real),
        positive => positive,
    })
}

fn advice(text: &str, ty: Type) -> String {
    if let Some(cause) = text.chars().find_map(mistakes::lookalike) {
        return cause;
    }
    let has_comma = text.find(',').is_some_and(|at| mistakes::is_decimal_comma(text, at));
    let advice = match ty {
        Type::Int if has_comma => "write a whole number, with no comma",
        Type::Float if has_comma => mistakes::DECIMAL_COMMA,
        Type::Int => match signed_number(text) {
            Some(Value::Float(real)) if real.fract() != 0.0 => "write a whole number, or make the type `float`",
            Some(_) => "an int is within ±2^53; make the type `float`",
            None => "write a whole number, such as `3`",
        },
        Type::Float if is_number(unsigned(text)) => "it is too large",
        Type::Float => "write a number, such as `2.5`",
        Type::Object => "an object starts as `nil`, and only the game can give it another value",
        Type::Bool | Type::Trigger | Type::String => "write `true` or `false`",
    };
    advice.into()
}

/// The text in backticks, on one line, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(QUOTED_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(QUOTED_CHARS).is_some() { "..." } else { "" })
}

//! Writes the first version of an entry function.

use behavior_tree::value::{Type, Value};

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// Whether every Lua takes this for a name.
pub fn is_name(text: &str) -> bool {
    let is_letter = |it: char| it.is_ascii_alphabetic() || it == '_';
    text.starts_with(is_letter)
        && text.chars().all(|it| is_letter(it) || it.is_ascii_digit())
        && !KEYWORDS.contains(&text)
}

/// A function that gives each variable its starting value, for the designer to replace. `entry` has to be a name.
/// Each variable comes with its name, its type, that value and its description.
pub fn entry_function<'a>(entry: &str, variables: impl Iterator<Item = (&'a str, Type, Value, &'a str)>) -> String {
    let line = |(name, ty, value, description): (&str, Type, Value, &str)| {
        let field = if is_name(name) { format!(".{name}") } else { format!("[{}]", string(name)) };
        let about = if description.is_empty() { String::new() } else { format!(": {description}") };
        format!("  blackboard{field} = {} -- {}{}\n", literal(&value), ty.name(), about.replace(char::is_control, " "))
    };
    let lines: String = variables.map(line).collect();
    format!("-- Fills the blackboard as each tick begins.\nfunction {entry}(owner, blackboard, dt)\n{lines}end\n")
}

fn literal(value: &Value) -> String {
    match value {
        Value::String(text) => string(text),
        _ => value.to_string(),
    }
}

/// Any text as a Lua string.
pub fn string(text: &str) -> String {
    let escaped = |it: char| match it {
        '"' | '\\' => format!("\\{it}"),
        _ if it.is_ascii_control() => format!("\\{:03}", u32::from(it)),
        _ => it.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

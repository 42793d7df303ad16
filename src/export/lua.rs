//! Values as Lua source. Every text from a tree passes through [`string`], and so stays text.

use crate::script::is_name;
pub use crate::script::string;
use behavior_tree::value::Value;
use serde_json::Value as Json;

/// A Lua function holds only so many constants and so long a jump. Source of this length is far within both.
pub const MAX_FUNCTION_BYTES: usize = 20_000;

/// Always a float, where Lua has integers too.
pub fn number(number: f64) -> String {
    match number {
        f64::INFINITY => "1e309".into(),
        // Lua 5.1 takes the constants 0 and -0 for one.
        _ if number.is_sign_negative() => format!("(MINUS * {})", self::number(-number)),
        _ => format!("{number:?}"),
    }
}

pub fn value(value: &Value) -> String {
    match value {
        Value::String(text) => string(text),
        Value::Float(real) => number(*real),
        _ => value.to_string(),
    }
}

/// A table that is too long for one function is built by several. Its entries are keys, each with a value.
fn table(entries: Vec<(String, String)>, is_list: bool) -> String {
    let length: usize = entries.iter().map(|(_, value)| value.len() + 2).sum();
    if length <= MAX_FUNCTION_BYTES {
        let entry = |(key, value)| if is_list { value } else { format!("{key} = {value}") };
        let separator = if is_list && length > 200 { ",\n" } else { ", " };
        return format!("{{{}}}", Vec::from_iter(entries.into_iter().map(entry)).join(separator));
    }
    let mut pages = vec![String::new()];
    for (key, value) in entries {
        if pages[pages.len() - 1].len() > MAX_FUNCTION_BYTES {
            pages.push(String::new());
        }
        *pages.last_mut().expect("there is a first") += &format!("{key} = {value},\n");
    }
    format!(
        "merge({{{}}})",
        String::from_iter(pages.iter().map(|page| format!("function() return {{\n{page}}} end, ")))
    )
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    table((1..).zip(items).map(|(index, item): (usize, _)| (format!("[{index}]"), item)).collect(), true)
}

/// Entries that are `nil` are left out.
pub fn record<'a>(entries: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let key = |name: &str| if is_name(name) { name.to_owned() } else { format!("[{}]", string(name)) };
    table(entries.into_iter().filter(|(_, value)| value != "nil").map(|(name, it)| (key(name), it)).collect(), false)
}

pub fn numbered(entries: impl IntoIterator<Item = (u32, String)>) -> String {
    table(entries.into_iter().map(|(number, value)| (format!("[{number}]"), value)).collect(), false)
}

/// As the module gives it to Lua.
pub fn data(described: &impl serde::Serialize) -> String {
    with(described, [])
}

/// Likewise, with more entries.
pub fn with<'a>(described: &impl serde::Serialize, more: impl IntoIterator<Item = (&'a str, String)>) -> String {
    match serde_json::to_value(described).expect("a description is plain data") {
        Json::Object(entries) => {
            let own = entries.iter().map(|(name, value)| (&**name, data(value)));
            let more: Vec<(&str, String)> = Vec::from_iter(more);
            record(own.chain(more))
        }
        Json::Array(items) => list(items.iter().map(data)),
        Json::String(text) => string(&text),
        Json::Number(real) if real.is_f64() => number(real.as_f64().unwrap_or_default()),
        Json::Null => "nil".into(),
        other => other.to_string(),
    }
}

//! Values as a scenario spells them. Any name stands for one of the game's objects, and `[a, b]` for a list.

use behavior_tree::expression::{guess_value, quoted, read_value};
use behavior_tree::suggest::did_you_mean;
use behavior_tree::value::{Type, Value, Values, show_number};
use std::collections::BTreeMap;
use std::sync::Arc;

/// An action's parameters, or an event's fields.
pub type Named = BTreeMap<Arc<str>, Value>;

/// Reads the value of what is called `name`.
pub fn parse(name: &str, text: &str, ty: Type, values: &Values) -> Result<Value, String> {
    let value = read_value(text, ty).or_else(|message| match (ty, guess_value(text.trim())) {
        (Type::Object, Value::Bool(false)) => Ok(Value::Nil),
        (Type::Object, value) => Ok(value),
        _ => Err(format!("`{name}`: {message}")),
    })?;
    check(name, &value, values).map(|()| value)
}

/// Refuses a string that is not listed.
pub fn check(name: &str, value: &Value, values: &Values) -> Result<(), String> {
    match value {
        Value::String(text) if !values.allows(text) => {
            Err(format!("`{name}` cannot be {}; its values are {}", quoted(text), values.shown()))
        }
        _ => Ok(()),
    }
}

pub fn spell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Float(number) => show_number(*number),
        other => other.to_string(),
    }
}

/// The text of a list's item, from 0. As in Lua, a list ends at its first `nil`.
pub fn item(list: &Value, index: usize) -> Result<Option<&str>, String> {
    let inside = match list {
        Value::Nil => Some(""),
        Value::String(text) => text.strip_prefix('[').and_then(|text| text.strip_suffix(']')),
        _ => None,
    };
    let inside =
        inside.ok_or_else(|| format!("{} is not a list; write one as `[gate, tower]`", quoted(&spell(list))))?;
    let mut depth = 0;
    let mut items = inside.split(|character| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        character == ',' && depth == 0
    });
    Ok(items.nth(index).map(str::trim).filter(|item| !item.is_empty() && *item != "nil"))
}

/// The one of `all` that has this name, or else a message with the nearest. `noun` says what they are.
pub fn find<'a, T>(noun: &str, name: &str, all: impl Iterator<Item = (&'a str, T)> + Clone) -> Result<T, String> {
    let found = all.clone().find(|(known, _)| *known == name).map(|(_, item)| item);
    found.ok_or_else(|| format!("there is no {noun} `{name}`{}", did_you_mean(name, all.map(|(known, _)| known))))
}

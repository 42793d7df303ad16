//! What ran in one tick, as a scenario file and `diff` spell it: `Flee(speed = 2), Shout succeeds`.

use super::values::{Named, spell};
use std::collections::BTreeMap;

/// An action that was updated, an event that was sent, or an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Activity {
    pub name: String,
    /// An action's parameters, or an event's fields. An expectation without them fits any.
    pub values: Option<BTreeMap<String, String>>,
    pub verb: Verb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Runs,
    /// It was interrupted and started again.
    Restarts,
    Succeeds,
    Fails,
    Sent,
    Error,
}

impl Verb {
    pub const WORDS: [(Verb, &str); 5] = [
        (Verb::Runs, "runs"),
        (Verb::Restarts, "restarts"),
        (Verb::Succeeds, "succeeds"),
        (Verb::Fails, "fails"),
        (Verb::Sent, "sent"),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(verb, _)| *verb == self).map_or("error", |(_, word)| word)
    }
}

impl Activity {
    pub const ERROR: Activity = Activity { name: String::new(), values: None, verb: Verb::Error };

    pub fn new(name: &str, values: &Named, verb: Verb) -> Self {
        let values = values.iter().map(|(name, value)| (name.to_string(), spell(value))).collect();
        Self { name: name.into(), values: Some(values), verb }
    }

    fn spell(&self) -> String {
        let subject = word(&self.name) + &self.values.as_ref().map(bracketed).unwrap_or_default();
        match self.verb {
            Verb::Runs => subject,
            Verb::Error => self.verb.word().into(),
            verb => format!("{subject} {}", verb.word()),
        }
    }
}

pub fn meets(ran: &[Activity], expected: &[Activity]) -> bool {
    let fits = |(a, b): (&Activity, &Activity)| {
        (&a.name, a.verb) == (&b.name, b.verb) && (b.values.is_none() || a.values == b.values)
    };
    ran.len() == expected.len() && ran.iter().zip(expected).all(fits)
}

pub fn list(ran: &[Activity]) -> String {
    if ran.is_empty() { "nothing".into() } else { Vec::from_iter(ran.iter().map(Activity::spell)).join(", ") }
}

/// `(a = 1, b = 2)`, or nothing.
pub fn bracketed(values: &BTreeMap<String, String>) -> String {
    let pairs = Vec::from_iter(values.iter().map(|(name, value)| format!("{} = {}", word(name), word(value))));
    if pairs.is_empty() { String::new() } else { format!("({})", pairs.join(", ")) }
}

/// A name or a value, as a JSON string if it would otherwise not read back as one word.
pub fn word(text: &str) -> String {
    let ends_word = |it: char| it.is_whitespace() || it.is_control() || "\",()=".contains(it);
    let is_plain = !matches!(text, "" | "nothing" | "error") && !text.contains(ends_word);
    if is_plain { text.into() } else { serde_json::Value::from(text).to_string() }
}

/// Likewise for a text that takes the rest of its line.
pub fn phrase(text: &str) -> String {
    let is_plain =
        !text.is_empty() && text == text.trim() && !text.starts_with('"') && !text.contains(char::is_control);
    if is_plain { text.into() } else { word(text) }
}

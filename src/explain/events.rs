//! The words for events: the one that an On took, why it took none, and those that wait.

use super::evaluation::OtherTexts;
use super::line::{Line, LineKind};
use crate::expression::VariableId;
use crate::tree::{EventId, Tree};
use crate::value::Type;

/// The events of one name that wait for an agent.
pub struct Waiting {
    pub name: String,
    pub count: usize,
    /// The fields of the newest, each with its value as it is to be shown.
    pub fields: Vec<(String, String)>,
}

/// ": at is nil, loudness is 0.8", or nothing.
fn list(fields: impl Iterator<Item = String>) -> String {
    fields.reduce(|first, second| format!("{first}, {second}")).map_or(String::new(), |all| format!(": {all}"))
}

impl Waiting {
    pub fn line(&self) -> Line {
        let fields = list(self.fields.iter().map(|(name, value)| format!("{name} is {value}")));
        let rest = match self.count {
            1 => fields,
            count if fields.is_empty() => format!(", {count} times"),
            count => format!(", {count} times; the newest{fields}"),
        };
        Line { kind: LineKind::Plain, head: format!("Waiting event {}", self.name), rest, place: None }
    }
}

/// `fields` are the On's variables. Those that the host says nothing of are left out.
pub(super) fn taken(tree: &Tree, event: EventId, fields: &[VariableId], texts: OtherTexts) -> String {
    let event = tree.event(event);
    let fields = event.fields.iter().zip(fields).filter_map(|(field, &variable)| {
        let quote = if tree.variable(variable).ty == Type::String { "'" } else { "" };
        Some(format!("{} is {quote}{}{quote}", field.name, texts(variable)?))
    });
    format!("took the event {}{}", event.name, list(fields))
}

pub(super) fn none_taken(tree: &Tree, event: EventId, waiting: f64) -> String {
    let name = &tree.event(event).name;
    match waiting {
        0.0 => format!("no {name} event was waiting"),
        1.0 => format!("the one {name} event was passed over"),
        count => format!("that was the newest of {count} {name} events, and all were passed over"),
    }
}

//! The types of variables, and the values that a file can spell.

use crate::limits::MAX_INT;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Type {
    Bool,
    Int,
    Float,
    String,
    Object,
    Trigger,
}

impl Type {
    pub const ALL: [Type; 6] = [Type::Bool, Type::Int, Type::Float, Type::String, Type::Object, Type::Trigger];

    pub fn name(self) -> &'static str {
        match self {
            Type::Bool => "bool",
            Type::Int => "int",
            Type::Float => "float",
            Type::String => "string",
            Type::Object => "object",
            Type::Trigger => "trigger",
        }
    }

    /// Ignores letter case.
    pub fn from_name(name: &str) -> Option<Type> {
        Type::ALL.into_iter().find(|ty| ty.name().eq_ignore_ascii_case(name))
    }

    /// "an int", "a bool": for messages.
    pub fn with_article(self) -> String {
        format!("{} {}", if matches!(self, Type::Int | Type::Object) { "an" } else { "a" }, self.name())
    }

    pub fn is_number(self) -> bool {
        matches!(self, Type::Int | Type::Float)
    }

    /// The type that an expression sees: a trigger reads as a bool.
    pub fn as_read(self) -> Type {
        if self == Type::Trigger { Type::Bool } else { self }
    }

    /// Whether a variable of this type can be given the result of an expression of type `given`.
    pub fn accepts(self, given: Type) -> bool {
        self.as_read() == given.as_read() || (self, given) == (Type::Float, Type::Int) || self == Type::Object
    }

    /// What it accepts, in words: "a bool", "a number (int or float)".
    pub fn wanted(self) -> String {
        if self == Type::Float { "a number (int or float)".into() } else { self.as_read().with_article() }
    }

    /// How to make a value of type `given` fit, to end a message with. It may be empty.
    pub fn advice_for(self, given: Type) -> &'static str {
        match (self.as_read(), given) {
            (Type::Int, Type::Float) => "; round it with `floor(...)`",
            (Type::Bool, Type::Int | Type::Float) => "; compare it with something, as in `x > 0`",
            (Type::Bool, Type::Object) => "; compare it with `nil`, as in `x != nil`",
            _ => "",
        }
    }

    pub fn default_value(self) -> Value {
        match self {
            Type::Bool | Type::Trigger => Value::Bool(false),
            Type::Int => Value::Int(0),
            Type::Float => Value::Float(0.0),
            Type::String => Value::String(String::new()),
            Type::Object => Value::Nil,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(String),
}

impl Value {
    pub fn ty(&self) -> Type {
        match self {
            Value::Nil => Type::Object,
            Value::Bool(_) => Type::Bool,
            Value::Int(_) => Type::Int,
            Value::Float(_) => Type::Float,
            Value::String(_) => Type::String,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Nil => out.write_str("nil"),
            Value::Bool(value) => write!(out, "{value}"),
            Value::Int(value) => write!(out, "{value}"),
            Value::Float(value) => write!(out, "{value}"),
            Value::String(value) => write!(out, "{value:?}"),
        }
    }
}

/// The strings that a variable, a parameter or a field may hold, in the order they are listed. If there are none, it may
/// hold any. Two lists are equal whatever their order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Values(Option<Arc<Listed>>);

#[derive(Debug)]
struct Listed {
    list: Vec<String>,
    places: BTreeMap<String, usize>,
    bytes: usize,
}

impl Values {
    pub fn allows(&self, text: &str) -> bool {
        self.0.as_ref().is_none_or(|listed| listed.places.contains_key(text))
    }

    /// Where a string is in the list.
    pub fn position(&self, text: &str) -> Option<usize> {
        self.0.as_ref()?.places.get(text).copied()
    }

    /// Whether nothing is listed.
    pub fn is_any(&self) -> bool {
        self.0.is_none()
    }

    /// How long the list is when it is written out.
    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |listed| listed.bytes)
    }

    /// "`calm`, `alert`": for messages, and so cut short if there are many.
    pub fn shown(&self) -> String {
        const SHOWN: usize = 8;
        let first: Vec<_> = self.iter().take(SHOWN).map(|text| format!("`{text:.40}`")).collect();
        let rest = if self.len() > SHOWN { format!(" and {} more", self.len() - SHOWN) } else { String::new() };
        first.join(", ") + &rest
    }
}

impl From<Vec<String>> for Values {
    /// Leaves out repeats.
    fn from(mut list: Vec<String>) -> Self {
        let mut places = BTreeMap::new();
        list.retain(|text| {
            let next = places.len();
            *places.entry(text.clone()).or_insert(next) == next
        });
        let bytes = list.iter().map(|text| text.len() + 1).sum();
        Self((!list.is_empty()).then(|| Arc::new(Listed { list, places, bytes })))
    }
}

impl From<Values> for Vec<String> {
    fn from(values: Values) -> Self {
        values.to_vec()
    }
}

impl Deref for Values {
    type Target = [String];

    fn deref(&self) -> &[String] {
        self.0.as_ref().map_or(&[], |listed| &listed.list)
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(own), Some(other)) => Arc::ptr_eq(own, other) || own.places.keys().eq(other.places.keys()),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

/// Whether a number is whole and small enough for an `int`.
#[inline]
pub fn fits_int(number: f64) -> bool {
    // From here up every double is whole, so adding it rounds. That costs a tick less than a cast does.
    const ALL_WHOLE: f64 = MAX_INT / 2.0;
    let size = number.abs();
    if size < ALL_WHOLE { size + ALL_WHOLE - ALL_WHOLE == size } else { size <= MAX_INT }
}

/// A number in full, but with an exponent in place of a long row of zeros.
pub fn show_number(number: f64) -> String {
    let is_plain = number == 0.0 || !number.is_finite() || (1e-4..1e16).contains(&number.abs());
    if is_plain { number.to_string() } else { format!("{number:e}") }
}

/// To four decimals, which is as much as a designer wants to read, unless little or nothing would be left.
pub fn rounded(number: f64) -> f64 {
    if (1e-3..1e11).contains(&number.abs()) { (number * 1e4).round() / 1e4 } else { number }
}

/// Rounded, unless that would make a number look whole that is not.
pub fn show_rounded(number: f64) -> String {
    show_number(Some(rounded(number)).filter(|it| it.fract() != 0.0).unwrap_or(number))
}

/// A time to the hundredth of a second, with its unit.
pub fn show_seconds(seconds: f64) -> String {
    format!("{} s", (seconds * 100.0).round() / 100.0 + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_int_is_a_whole_number_up_to_the_limit_at_every_edge() {
        let edges = (-2..56).map(|power| 2f64.powi(power)).chain([0.0, 2.5, 3.0, f64::INFINITY, f64::NAN]);
        for number in edges.flat_map(|edge| [edge.next_down(), edge, edge.next_up()]).flat_map(|size| [size, -size]) {
            assert_eq!(fits_int(number), number.fract() == 0.0 && number.abs() <= MAX_INT, "{number}");
        }
    }
}

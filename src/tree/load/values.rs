//! Strings that list their `values`: reading the list, and finding the literals that are not on it.

use super::attributes::{Attributes, items};
use super::report::Report;
use crate::expression::{Expr, quoted};
use crate::source::Span;
use crate::value::{Type, Value, Values};

/// The `values` of a declaration of this type.
pub fn read(attributes: &Attributes, ty: Option<Type>, report: &mut Report) -> Values {
    let Some(written) = attributes.filled("values") else { return Values::default() };
    if let Some(other) = ty.filter(|&ty| ty != Type::String) {
        let message = format!("only a string can have `values`, and this is {}; remove them", other.with_article());
        report.error(written.name_span, message);
        return Values::default();
    }
    let listed: Vec<_> = items(written).map(|item| written.value[item].to_owned()).collect();
    if listed.iter().any(|value| value.starts_with(['\'', '"'])) {
        report.error(written.value_span, "write `values` without quotes, divided by spaces or commas");
        return Values::default();
    }
    listed.into()
}

/// The first string that the expression spells, may give as its value, and that is not listed.
pub fn unlisted<'e>(expr: &'e Expr, values: &Values) -> Option<&'e str> {
    if values.is_any() {
        return None;
    }
    expr.outcomes().find_map(|outcome| match outcome {
        Expr::Literal(Value::String(text)) if !values.allows(text) => Some(text.as_str()),
        _ => None,
    })
}

/// Reports a string that `owner` does not list.
pub fn refuse(text: &str, owner: &str, values: &Values, span: Span, report: &mut Report) {
    let advice = match report.suggest(text, values.iter().map(String::as_str)) {
        none if none.is_empty() => format!(", which are {}", values.shown()),
        suggestion => suggestion,
    };
    let text = if text.is_empty() { "the empty string".into() } else { quoted(text) };
    report.error(span, format!("{text} is not one of the values of {}{advice}", quoted(owner)));
}

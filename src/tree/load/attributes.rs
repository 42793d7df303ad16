//! Sorts an element's attributes into the known and the rest, whatever their letter case.

use super::report::Report;
use crate::diagnostic::Diagnostic;
use crate::document::{Attribute, Element};
use crate::expression::{Problem, quoted, read_value};
use crate::value::{Type, Value};
use std::ops::Range;
use std::sync::Arc;

pub struct Attributes<'a> {
    element: &'a Element,
    known: Vec<(&'static str, Option<&'a Attribute>)>,
    pub others: Vec<&'a Attribute>,
}

impl<'a> Attributes<'a> {
    pub fn sort(element: &'a Element, names: impl IntoIterator<Item = &'static str>, report: &mut Report) -> Self {
        let mut known: Vec<_> = names.into_iter().map(|name| (name, None)).collect();
        let mut others = Vec::new();
        for attribute in element.attributes.iter().filter(|attribute| !is_foreign(&attribute.name)) {
            match known.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(&attribute.name)) {
                Some((name, Some(_))) => {
                    report.error(attribute.name_span, format!("the attribute `{name}` is given twice; remove one"));
                }
                Some((_, place)) => *place = Some(attribute),
                None => others.push(attribute),
            }
        }
        Self { element, known, others }
    }

    /// For an element that takes no others and has nothing inside it.
    pub fn of_leaf(element: &'a Element, names: &[&'static str], report: &mut Report) -> Self {
        if let Some(child) = element.children.first() {
            report.error(child.name_span, format!("`{}` takes no child; end its tag with `/>`", element.name));
        }
        Self::only(element, names, report)
    }

    /// For an element that takes no others.
    pub fn only(element: &'a Element, names: &[&'static str], report: &mut Report) -> Self {
        let attributes = Self::sort(element, names.iter().copied(), report);
        attributes.refuse_others(names, report);
        attributes
    }

    pub fn refuse_others(&self, offered: &[&str], report: &mut Report) {
        for other in &self.others {
            let advice = advice(&other.name, offered, report);
            let message = format!("`{}` has no attribute {}{advice}", self.element.name, quoted(&other.name));
            report.error(other.name_span, message);
        }
    }

    pub fn get(&self, name: &str) -> Option<&'a Attribute> {
        self.known.iter().find(|(known, _)| *known == name)?.1
    }

    /// An empty attribute counts as left out.
    pub fn filled(&self, name: &str) -> Option<&'a Attribute> {
        self.get(name).filter(|attribute| !text(attribute).is_empty())
    }

    pub fn description(&self) -> Option<Arc<str>> {
        self.filled("description").map(|written| text(written).into())
    }

    /// A plain number of seconds, or 0 if it is left out or wrong.
    pub fn seconds(&self, name: &str, report: &mut Report) -> f64 {
        let Some(written) = self.filled(name) else { return 0.0 };
        match literal(written, Type::Float, name, report) {
            Some(Value::Float(seconds)) if seconds >= 0.0 => return seconds,
            Some(_) => report.error(written.value_span, format!("`{name}` must be a number of seconds, 0 or more")),
            None => {}
        }
        0.0
    }

    /// The other attribute that looks like a misspelling of `name`.
    pub fn misspelling(&self, name: &str, report: &Report) -> Option<&'a Attribute> {
        self.others.iter().copied().find(|other| !report.suggest(&other.name, [name]).is_empty())
    }

    /// Says nothing of one that is misspelt, as `refuse_others` does.
    pub fn required(&self, name: &str, report: &mut Report) -> Option<&'a Attribute> {
        let element = &self.element.name;
        match self.get(name) {
            Some(attribute) if !text(attribute).is_empty() => return Some(attribute),
            Some(empty) => report.error(empty.name_span, format!("`{name}` is empty, but `{element}` needs it")),
            None if self.misspelling(name, report).is_some() => {}
            None => report.error(self.element.name_span, format!("`{element}` needs the attribute `{name}`")),
        }
        None
    }
}

/// The value without the white space around it.
pub fn text(attribute: &Attribute) -> &str {
    attribute.value.trim_ascii()
}

/// What stands between the braces of `{expression}`.
pub fn braced(written: &Attribute) -> Option<Range<usize>> {
    let inside = text(written).strip_prefix('{')?.strip_suffix('}')?;
    let start = written.value.len() - written.value.trim_ascii_start().len() + 1;
    Some(start..start + inside.len())
}

/// Where each item of a list stands in an attribute's value. Spaces or commas divide them.
pub fn items(attribute: &Attribute) -> impl Iterator<Item = Range<usize>> {
    let value = attribute.value.as_str();
    let found = value.split(|c: char| c == ',' || c.is_ascii_whitespace()).filter(|item| !item.is_empty());
    found.map(|item| {
        let start = item.as_ptr().addr() - value.as_ptr().addr();
        start..start + item.len()
    })
}

/// Reads the type that stands `within` an attribute's value.
pub fn type_at(attribute: &Attribute, within: Range<usize>, report: &mut Report) -> Option<Type> {
    let name = attribute.value[within.clone()].trim_ascii();
    let ty = Type::from_name(name);
    if ty.is_none() {
        let advice = match report.suggest(name, Type::ALL.map(Type::name)) {
            none if none.is_empty() => format!("; the types are `{}`", Type::ALL.map(Type::name).join("`, `")),
            suggestion => suggestion,
        };
        report.error(attribute.span_of(within), format!("there is no type {}{advice}", quoted(name)));
    }
    ty
}

/// Reads a plain value. `what` names it in the message.
pub fn literal(attribute: &Attribute, ty: Type, what: &str, report: &mut Report) -> Option<Value> {
    let value = read_value(&attribute.value, ty);
    value.map_err(|reason| report.error(attribute.value_span, format!("for {}, {reason}", quoted(what)))).ok()
}

/// A problem of the expression that stands `within` an attribute's value.
pub fn locate(problem: Problem, written: &Attribute, within: &Range<usize>) -> Diagnostic {
    let Problem { range, severity, message } = problem;
    Diagnostic { span: written.span_of(within.start + range.start..within.start + range.end), severity, message }
}

/// The nearest of a few names, or else all of them, to end a message with.
pub fn advice(name: &str, offered: &[&str], report: &Report) -> String {
    match report.suggest(name, offered.iter().copied()) {
        none if none.is_empty() && offered.is_empty() => "; remove it".into(),
        none if none.is_empty() => format!("; it takes `{}`", offered.join("`, `")),
        suggestion => suggestion,
    }
}

/// Likewise for an element that its parent does not take, which may be a declaration that belongs elsewhere.
pub fn advice_for_element(element: &Element, offered: &[&str], report: &Report) -> String {
    let is_any = |names: &[&str]| names.iter().any(|name| element.is(name));
    match () {
        _ if is_any(&["Event", "Function"]) => "; declare it directly under `Root`".into(),
        _ if is_any(&["Variable", "Parameter", "Constant"]) && offered.contains(&"BlackBoard") => {
            "; declare it in a `BlackBoard`".into()
        }
        _ => advice(&element.name, offered, report),
    }
}

/// Whether an attribute is there for other tools.
pub fn is_foreign(name: &str) -> bool {
    let prefix = name.split_once(':').map(|(prefix, _)| prefix);
    name.starts_with('_')
        || prefix.unwrap_or(name).eq_ignore_ascii_case("xmlns")
        || prefix.is_some_and(|prefix| prefix.eq_ignore_ascii_case("xsi"))
}

//! Names and attributes, and the text of new elements.

use super::spacing::Writer;
use super::splice::Splice;
use crate::document::{Attribute, Element, attributes};
use serde::{Deserialize, Serialize};

/// An element that is not in a file yet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Draft {
    pub name: String,
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub attributes: Vec<(String, String)>,
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub children: Vec<Draft>,
}

impl Draft {
    pub fn new(name: &str, attributes: &[(&str, &str)]) -> Self {
        let attributes = attributes.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self { name: name.into(), attributes, children: Vec::new() }
    }

    /// Refuses a name that XML does not allow.
    pub fn check_name(name: &str) -> Result<(), String> {
        let fits = name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && attributes::check_name(name, 0..name.len()).is_ok();
        if fits { Ok(()) } else { Err(format!("`{name}` cannot be a name: start with a letter, and use no spaces")) }
    }

    pub fn check(&self) -> Result<(), String> {
        Self::check_name(&self.name)?;
        self.attributes.iter().try_for_each(|(name, _)| Self::check_name(name))?;
        self.children.iter().try_for_each(Self::check)
    }

    /// The start tag without its `>`.
    pub(super) fn opening(&self) -> String {
        let written = |(name, value): &(String, String)| format!(" {name}=\"{}\"", escape(value, '"'));
        format!("<{}{}", self.name, self.attributes.iter().map(written).collect::<String>())
    }
}

impl Writer<'_> {
    /// A new element as a fragment.
    pub fn compose(&self, draft: &Draft) -> String {
        if draft.children.is_empty() {
            return draft.opening() + "/>";
        }
        let line = |child| format!("\n{}", self.compose(child)).replace('\n', &format!("\n{}", self.unit));
        format!("{}>{}\n</{}>", draft.opening(), draft.children.iter().map(line).collect::<String>(), draft.name)
    }

    /// Changes, adds or, with `None`, removes an attribute.
    pub fn set(&self, element: &Element, name: &str, value: Option<&str>) -> Option<Splice> {
        let exact = element.attributes.iter().find(|attribute| attribute.name == name);
        match (exact, value) {
            (Some(attribute), Some(value)) => (attribute.value != value).then(|| self.rewrite(attribute, value)),
            (Some(attribute), None) => {
                let start = self.text[..attribute.name_span.start as usize].trim_ascii_end().len();
                Some(Splice::new(start..attribute.value_span.end as usize + 1, ""))
            }
            (None, Some(value)) => {
                let last = element.attributes.last();
                let at = last.map_or(element.name_span.end, |last| last.value_span.end + 1);
                let quote = last.map_or('"', |last| self.quote(last));
                Some(Splice::insert(at as usize, format!(" {name}={quote}{}{quote}", escape(value, quote))))
            }
            (None, None) => None,
        }
    }

    pub fn rename(&self, element: &Element, name: &str) -> Vec<Splice> {
        let closing = element.content.as_ref().map(|content| content.end as usize + 2..element.span.end as usize - 1);
        [Some(element.name_span.range()), closing].into_iter().flatten().map(|range| Splice::new(range, name)).collect()
    }

    /// Escapes the raw `<` and `&` in an element's values, which we read but other XML tools refuse.
    pub fn make_well_formed(&self, element: &Element) -> Vec<Splice> {
        let raw = element.attributes.iter().filter(|attribute| self.is_raw(attribute));
        raw.map(|attribute| self.rewrite(attribute, &attribute.value)).collect()
    }

    fn is_raw(&self, attribute: &Attribute) -> bool {
        attribute.value.match_indices(['<', '&']).any(|(at, _)| attribute.span_of(at..at + 1).range().len() == 1)
    }

    pub fn rewrite(&self, attribute: &Attribute, value: &str) -> Splice {
        Splice::new(attribute.value_span.range(), escape(value, self.quote(attribute)))
    }

    fn quote(&self, attribute: &Attribute) -> char {
        self.text.as_bytes()[attribute.value_span.end as usize] as char
    }
}

/// Leaves `>` and the other quote alone, so that expressions stay easy to read.
fn escape(value: &str, quote: char) -> String {
    let mut escaped = String::with_capacity(value.len());
    for character in value.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '"' if quote == '"' => escaped.push_str("&quot;"),
            '\'' if quote == '\'' => escaped.push_str("&apos;"),
            '\t' | '\n' | '\r' => escaped.push_str(&format!("&#{};", character as u32)),
            _ => escaped.push(character),
        }
    }
    escaped
}

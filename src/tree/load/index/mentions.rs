//! Where the attributes of a node spell the name of a variable, a function, an event or a field.

use crate::document::Attribute;
use crate::expression;
use crate::tree::kind::Holds;
use crate::tree::load::draft::Draft;
use std::ops::Range;

#[derive(Debug)]
pub struct Mention<'a> {
    pub attribute: &'a Attribute,
    /// Where the name stands in the attribute's `value`. [`Attribute::span_of`] finds each in the file.
    pub ranges: Vec<Range<usize>>,
}

impl<'a> Mention<'a> {
    /// `None` if there are no ranges.
    pub(super) fn of(attribute: &'a Attribute, ranges: impl IntoIterator<Item = Range<usize>>) -> Option<Self> {
        let ranges = Vec::from_iter(ranges);
        (!ranges.is_empty()).then_some(Self { attribute, ranges })
    }

    /// Where the attribute's whole value is this name.
    pub(super) fn whole(attribute: &'a Attribute, name: &str) -> Option<Self> {
        let start = attribute.value.find(name).filter(|_| attribute.value.trim_ascii() == name);
        Self::of(attribute, start.map(|start| start..start + name.len()))
    }
}

/// A variable, or a field as `event.field`.
pub fn of_variable<'a>(node: &Draft<'a>, name: &str) -> Vec<Mention<'a>> {
    search(node, name, |text| {
        expression::names(text).into_iter().filter(|found| text[found.clone()] == *name).collect()
    })
}

pub fn of_function<'a>(node: &Draft<'a>, name: &str) -> Vec<Mention<'a>> {
    search(node, name, |text| {
        expression::called_names(text).into_iter().filter(|found| text[found.clone()] == *name).collect()
    })
}

/// In `event="noise"`, and before the point of `noise.at`.
pub fn of_event<'a>(node: &Draft<'a>, name: &str) -> Vec<Mention<'a>> {
    let prefix = format!("{name}.");
    let mut found = search(node, &prefix, |text| {
        let fields = expression::names(text).into_iter().filter(|found| text[found.clone()].starts_with(&prefix));
        fields.map(|field| field.start..field.start + name.len()).collect()
    });
    found.extend(node.naming(Holds::Event).and_then(|written| Mention::whole(written, name)));
    found
}

/// After the point of `noise.at`.
pub fn of_field<'a>(node: &Draft<'a>, event: &str, name: &str) -> Vec<Mention<'a>> {
    let mut found = of_variable(node, &format!("{event}.{name}"));
    found.iter_mut().flat_map(|mention| &mut mention.ranges).for_each(|range| range.start += event.len() + 1);
    found
}

/// What `find` gives for each of the node's expressions, and for the variable that it writes.
/// Those that do not contain `needle` are not read.
pub fn search<'a>(node: &Draft<'a>, needle: &str, find: impl Fn(&str) -> Vec<Range<usize>>) -> Vec<Mention<'a>> {
    let assigned = node.naming(Holds::Variable).map(|written| (written, 0..written.value.len()));
    let code = node.expressions().chain(assigned).filter(|(attribute, _)| attribute.value.contains(needle));
    let mention = |(attribute, within): (&'a Attribute, Range<usize>)| {
        let found = find(&attribute.value[within.clone()]).into_iter();
        Mention::of(attribute, found.map(|range| within.start + range.start..within.start + range.end))
    };
    code.filter_map(mention).collect()
}

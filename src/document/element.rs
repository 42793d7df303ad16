//! Elements and attributes, which point into the text of their document.

use crate::source::Span;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Element {
    pub name: String,
    pub name_span: Span,
    /// From the start tag's `<` to the end tag's `>`.
    pub span: Span,
    /// What lies between the two tags; `None` for `<Element/>`.
    pub content: Option<Range<u32>>,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub name_span: Span,
    /// With entities resolved, and line breaks as spaces.
    pub value: String,
    /// Without the quotes.
    pub value_span: Span,
    /// Offsets in `value` and in the file that belong together, one pair after each entity or CRLF.
    pub(super) anchors: Box<[(u32, u32)]>,
}

impl Element {
    /// Ignores letter case.
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Ignores letter case.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }

    /// An attribute's value without the blanks around it, or else nothing.
    pub fn value(&self, name: &str) -> &str {
        self.attribute(name).map_or("", |attribute| attribute.value.trim_ascii())
    }

    pub fn children_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.is(name))
    }
}

impl Attribute {
    /// Where these bytes of `value` stand in the file.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        Span { file: self.value_span.file, start: self.offset_of(range.start), end: self.offset_of(range.end) }
    }

    fn offset_of(&self, offset: usize) -> u32 {
        let offset = offset.min(self.value.len()) as u32;
        let passed = self.anchors.partition_point(|&(in_value, _)| in_value <= offset);
        let (in_value, in_file) = passed.checked_sub(1).map_or((0, self.value_span.start), |last| self.anchors[last]);
        in_file + (offset - in_value)
    }
}

//! Edits as splices of a document's text. Each touches only its own lines, and writes them the way the file is written.

mod codec;
mod spacing;
mod structure;
mod tags;
#[cfg(test)]
mod tests;

pub use codec::Codec;
pub use structure::InsertionPoint;
pub use tags::Draft;

use super::Element;
use std::ops::Range;

/// Puts `text` in place of `range`.
#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

/// The new text, and the splices that lead back from it. `splices` must not overlap; they are left in order.
pub fn apply(text: &str, splices: &mut [Splice]) -> (String, Vec<Splice>) {
    splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let mut result = String::with_capacity(text.len());
    let mut inverse = Vec::with_capacity(splices.len());
    let mut copied = 0;
    for splice in splices.iter() {
        result.push_str(&text[copied..splice.range.start]);
        inverse.push(Splice::new(result.len()..result.len() + splice.text.len(), &text[splice.range.clone()]));
        result.push_str(&splice.text);
        copied = splice.range.end;
    }
    result.push_str(&text[copied..]);
    (result, inverse)
}

/// Makes splices for one document's text, following its line endings and indentation.
pub struct Writer<'a> {
    text: &'a str,
    newline: &'static str,
    /// One level of indentation.
    unit: &'a str,
}

impl Default for Writer<'_> {
    /// The style of a new file.
    fn default() -> Self {
        Self { text: "", newline: "\n", unit: "  " }
    }
}

/// An element as a child of its parent.
#[derive(Clone, Copy)]
pub struct Child<'a> {
    pub parent: &'a Element,
    pub index: usize,
}

impl<'a> Child<'a> {
    pub fn element(self) -> &'a Element {
        &self.parent.children[self.index]
    }
}

impl Element {
    /// This element and all below it, in file order.
    pub fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// The way down to the innermost element that holds `offset`. It is empty if no child does.
    pub fn path_to(&self, offset: u32) -> Vec<Child<'_>> {
        let below = |Element { children, .. }: &Element| {
            let index = children.partition_point(|child| child.span.end <= offset);
            children.get(index).filter(|child| child.span.start <= offset).map(|_| index)
        };
        let mut path: Vec<Child> = Vec::new();
        let mut parent = self;
        while let Some(index) = below(parent) {
            path.push(Child { parent, index });
            parent = &parent.children[index];
        }
        path
    }

    pub fn start_tag(&self) -> Range<usize> {
        self.span.start as usize..self.content.as_ref().map_or(self.span.end, |content| content.start) as usize
    }
}

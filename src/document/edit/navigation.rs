//! Finding elements, together with their parents.

use crate::document::Element;
use std::ops::Range;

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

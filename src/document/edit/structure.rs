//! Adding, moving, wrapping and removing elements.

use super::navigation::Child;
use super::spacing::{Writer, shift};
use super::splice::Splice;
use super::tags::Draft;
use crate::document::Element;

#[derive(Clone, Copy)]
pub enum InsertionPoint<'a> {
    Before(Child<'a>),
    After(Child<'a>),
    /// After the last child.
    Inside(&'a Element),
}

impl Writer<'_> {
    /// An element and its comments as a fragment: text that starts at the left margin.
    pub fn copy(&self, child: Child) -> String {
        self.dedented(self.block(child))
    }

    pub fn insert(&self, place: InsertionPoint, fragment: &str) -> Splice {
        let (neighbour, is_before) = match place {
            InsertionPoint::Before(child) => (child, true),
            InsertionPoint::After(child) => (child, false),
            InsertionPoint::Inside(parent) => match parent.children.len().checked_sub(1) {
                Some(index) => (Child { parent, index }, false),
                None => return self.insert_first_child(parent, fragment),
            },
        };
        let block = self.block(neighbour);
        let fragment = self.indented(fragment, self.indent(block.start).unwrap_or_default());
        let separator = self.separator(block.start);
        if is_before {
            Splice::insert(block.start, fragment + &separator)
        } else {
            Splice::insert(self.line_end(block.end).unwrap_or(block.end), separator + &fragment)
        }
    }

    fn insert_first_child(&self, parent: &Element, fragment: &str) -> Splice {
        let (outer, inner) = self.separators(parent.span.start as usize);
        let line = inner.clone() + &self.indented(fragment, inner.trim_start_matches(['\r', '\n']));
        let Some(content) = &parent.content else {
            let slash = parent.span.end as usize - 2;
            let ending = slash - self.blanks_before(slash).len()..slash + 2;
            return Splice::new(ending, format!(">{line}{outer}</{}>", parent.name));
        };
        let end = content.end as usize;
        let used = self.text[..end].trim_ascii_end().len();
        match self.line_end(used) {
            Some(line_end) => Splice::insert(line_end, line),
            None => Splice::new(used..end, line + &outer),
        }
    }

    /// What comes before a tag at the level of the element at `at`, and before one a level further in.
    fn separators(&self, at: usize) -> (String, String) {
        let outer = self.separator(at);
        let inner = format!("{outer}{}", self.indent(at).map_or("", |_| self.unit));
        (outer, inner)
    }

    /// Its comments go with it, since they would otherwise seem to be about the next element.
    pub fn remove(&self, child: Child) -> Splice {
        self.cut(self.block(child))
    }

    /// Takes the element's comments along. `None` if the place is within the element.
    pub fn relocate(&self, child: Child, place: InsertionPoint) -> Option<Vec<Splice>> {
        let span = child.element().span;
        let target = match place {
            InsertionPoint::Before(target) | InsertionPoint::After(target) if target.element().span == span => {
                return Some(Vec::new());
            }
            InsertionPoint::Inside(parent) if parent.children.last().is_some_and(|last| last.span == span) => {
                return Some(Vec::new());
            }
            InsertionPoint::Before(target) | InsertionPoint::After(target) => target.element(),
            InsertionPoint::Inside(parent) => parent,
        };
        let is_outside = !span.range().contains(&(target.span.start as usize));
        is_outside.then(|| vec![self.remove(child), self.insert(place, &self.copy(child))])
    }

    pub fn wrap(&self, child: Child, wrapper: &Draft) -> Vec<Splice> {
        let block = self.block(child);
        let (outer, inner) = self.separators(block.start);
        let mut splices = shift(self.text, block.clone(), "", &inner[outer.len()..]);
        splices.push(Splice::insert(block.start, format!("{}>{inner}", wrapper.opening())));
        splices.push(Splice::insert(block.end, format!("{outer}</{}>", wrapper.name)));
        splices
    }

    /// Removes an element's tags, and leaves what they held.
    pub fn unwrap(&self, child: Child) -> Vec<Splice> {
        let element = child.element();
        let Some(content) = &element.content else { return vec![self.remove(child)] };
        let opening = self.cut(element.start_tag());
        let mut closing = self.cut(content.end as usize..element.span.end as usize);
        closing.range.start = closing.range.start.max(opening.range.end);
        let mut splices = shift(self.text, opening.range.end..closing.range.start, self.unit, "");
        splices.extend([opening, closing]);
        splices
    }
}

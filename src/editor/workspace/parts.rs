//! A version cut into the text that belongs to each element. Put together again, the parts give the same text.

use super::version::{Id, Version};
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Child, Writer};
use std::collections::HashMap;
use std::ops::Range;

pub type Parts<'a> = HashMap<Id, Part<'a>>;

pub struct Part<'a> {
    pub element: &'a Element,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    /// The spacing and comments since the previous sibling.
    pub before: &'a str,
    /// The start tag, up to the end of its last attribute.
    pub tag: &'a str,
    /// The rest of the start tag, and the end tag, which is empty for `<Element/>`.
    pub brackets: (&'a str, &'a str),
    /// What stands between the last child and the end tag.
    pub inside: &'a str,
    /// The comment that ends its last line.
    pub after: &'a str,
}

impl Part<'_> {
    /// Whether it says something other than `other` does, or stands in another parent. Spacing does not count.
    pub fn differs_from(&self, other: &Part) -> bool {
        let texts = |part: &Part<'_>| [part.before, part.tag, part.inside, part.after].concat();
        self.parent != other.parent || !same_words(&texts(self), &texts(other))
    }

    /// The start tag, for showing.
    pub fn start_tag(&self) -> String {
        format!("{}{}", self.tag, self.brackets.0)
    }
}

pub fn same_words(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

pub fn split(version: &Version) -> Parts<'_> {
    let mut parts = Parts::new();
    if let Some((root, writer)) = version.root().zip(version.writer()) {
        add(version, &writer, root, None, 0..version.text().len(), &mut parts);
    }
    parts
}

/// `owned` is the element with what comes before and after it.
fn add<'a>(
    version: &'a Version,
    writer: &Writer,
    element: &'a Element,
    parent: Option<Id>,
    owned: Range<usize>,
    parts: &mut Parts<'a>,
) {
    let (text, id, span) = (version.text(), version.id(element), element.span.range());
    let tag_end = element.attributes.last().map_or(element.name_span.end, |last| last.value_span.end + 1) as usize;
    let content_end = element.content.as_ref().map_or(span.end, |content| content.end as usize);
    let mut at = element.start_tag().end;
    for (index, child) in element.children.iter().enumerate() {
        let end = writer.block(Child { parent: element, index }).end;
        add(version, writer, child, Some(id), at..end, parts);
        at = end;
    }
    let part = Part {
        element,
        parent,
        children: element.children.iter().map(|child| version.id(child)).collect(),
        before: &text[owned.start..span.start],
        tag: &text[span.start..tag_end],
        brackets: (&text[tag_end..element.start_tag().end], &text[content_end..span.end]),
        inside: &text[at..content_end],
        after: &text[span.end..owned.end],
    };
    parts.insert(id, part);
}

/// The element that best shows what has changed: a new one, an edited or moved one, or else a parent that lost a child.
pub fn first_difference(earlier: &Version, later: &Version) -> Option<Id> {
    let (old, new) = (split(earlier), split(later));
    let ids = || later.elements().map(|element| later.id(element));
    let is_edited = |id: &Id| old[id].tag != new[id].tag || old[id].parent != new[id].parent;
    let rearranged = |id: Id| {
        let (before, now) = (&old[&id].children, &new[&id].children);
        let moved = before.iter().zip(now).find(|(a, b)| a != b).filter(|_| before.len() == now.len());
        (before != now).then(|| moved.map_or(id, |(_, &child)| child))
    };
    ids().find(|id| !old.contains_key(id)).or_else(|| ids().find(is_edited)).or_else(|| ids().find_map(rearranged))
}

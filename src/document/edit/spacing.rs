//! What stands between tags: indentation, line endings, and the comments that belong to an element.

use super::navigation::Child;
use super::splice::{Splice, apply};
use crate::document::Element;
use std::ops::Range;

const BLANKS: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// Makes splices for one document's text, following its line endings and indentation.
pub struct Writer<'a> {
    pub(super) text: &'a str,
    newline: &'static str,
    /// One level of indentation.
    pub(super) unit: &'a str,
}

impl Default for Writer<'_> {
    /// The style of a new file.
    fn default() -> Self {
        Self { text: "", newline: "\n", unit: "  " }
    }
}

impl<'a> Writer<'a> {
    pub fn new(text: &'a str, root: &Element) -> Self {
        let newline = match text.find(LINE_ENDS).map(|at| &text.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let mut writer = Self { text, newline, ..Self::default() };
        let step = |parent: &Element| {
            let inner = writer.indent(parent.children.first()?.span.start as usize)?;
            inner.strip_prefix(writer.indent(parent.span.start as usize)?).filter(|unit| !unit.is_empty())
        };
        writer.unit = root.descendants().find_map(step).unwrap_or(writer.unit);
        writer
    }

    pub fn newline(&self) -> &'static str {
        self.newline
    }

    /// The spaces and tabs that end at `at`.
    pub(super) fn blanks_before(&self, at: usize) -> &'a str {
        &self.text[self.text[..at].trim_end_matches(BLANKS).len()..at]
    }

    /// The indentation, if `at` is the first thing on its line.
    pub(super) fn indent(&self, at: usize) -> Option<&'a str> {
        let blanks = self.blanks_before(at);
        let before = &self.text[..at - blanks.len()];
        (before.is_empty() || before.ends_with(LINE_ENDS)).then_some(blanks)
    }

    /// The end of the line, if nothing but blanks follows `at` on it.
    pub(super) fn line_end(&self, at: usize) -> Option<usize> {
        let rest = self.text[at..].trim_start_matches(BLANKS);
        rest.starts_with(LINE_ENDS).then(|| self.text.len() - rest.len())
    }

    /// What separates the element at `at` from a sibling: a new line, or the blanks of a file written on one line.
    pub(super) fn separator(&self, at: usize) -> String {
        format!("{}{}", self.indent(at).map_or("", |_| self.newline), self.blanks_before(at))
    }

    /// Removes `range`, and its line if nothing else is on it.
    pub(super) fn cut(&self, range: Range<usize>) -> Splice {
        let start = range.start - self.blanks_before(range.start).len();
        let range = match (self.indent(range.start), self.line_end(range.end)) {
            (Some(_), Some(end)) => start - if self.text[..start].ends_with("\r\n") { 2 } else { start.min(1) }..end,
            (Some(_), None) => range,
            (None, _) => start..range.end,
        };
        Splice::new(range, "")
    }

    /// An element with the comments on the lines just above it, and the one that ends its last line.
    pub fn block(&self, child: Child) -> Range<usize> {
        let Range { mut start, mut end } = child.element().span.range();
        for comment in self.comments_above(child) {
            start = comment.start;
        }
        let rest = self.text[end..].trim_start_matches(BLANKS);
        if let Some(length) = rest.starts_with("<!--").then(|| comment_length(rest)) {
            let comment_end = self.text.len() - rest.len() + length;
            end = self.line_end(comment_end).map_or(end, |_| comment_end);
        }
        start..end
    }

    /// What the comments just above an element say.
    pub fn remark(&self, child: Child) -> Option<String> {
        let inside = |comment: Range<usize>| self.text.get(comment.start + 4..comment.end - 3).unwrap_or_default();
        let words: Vec<_> =
            self.comments_above(child).into_iter().rev().map(inside).flat_map(str::split_whitespace).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }

    /// Puts one comment in place of those just above an element, or none for an empty text. XML allows no `--` in it.
    pub fn set_remark(&self, child: Child, text: &str) -> Splice {
        let mut words = Vec::from_iter(text.split_whitespace()).join(" ");
        while words.contains("--") {
            words = words.replace("--", "- -");
        }
        let (start, end) = (self.block(child).start, child.element().span.start as usize);
        match self.indent(start) {
            _ if words.is_empty() => Splice::new(start..end, ""),
            Some(indent) => Splice::new(start..end, format!("<!-- {words} -->{}{indent}", self.newline)),
            None => {
                let line = &self.text[self.text[..start].rfind(LINE_ENDS).map_or(0, |at| at + 1)..];
                let indent = &line[..line.len() - line.trim_start_matches(BLANKS).len()];
                let next = format!("{}{indent}{}", self.newline, self.unit);
                Splice::new(start - self.blanks_before(start).len()..end, format!("{next}<!-- {words} -->{next}"))
            }
        }
    }

    /// Nearest first. A blank line ends them.
    fn comments_above(&self, child: Child) -> Vec<Range<usize>> {
        let mut at = match child.index.checked_sub(1) {
            Some(previous) => child.parent.children[previous].span.end as usize,
            None => child.parent.start_tag().end,
        };
        let mut next = child.element().span.start as usize;
        let mut comments = Vec::new();
        while let Some(found) = self.text.get(at..next).and_then(|gap| gap.find("<!--")) {
            let start = at + found;
            at = start + comment_length(&self.text[start..next]);
            comments.push(start..at);
        }
        let belongs = |comment: &Range<usize>| {
            let gap = &self.text[comment.end..std::mem::replace(&mut next, comment.start)];
            gap.trim().is_empty() && gap.matches(self.newline).count() <= 1 && self.indent(comment.start).is_some()
        };
        comments.into_iter().rev().take_while(belongs).collect()
    }

    /// The text of `range` as it would read at the left margin.
    pub(super) fn dedented(&self, range: Range<usize>) -> String {
        let indent = self.indent(range.start).unwrap_or_default();
        let text = &self.text[range];
        apply(text, &mut shift(text, 0..text.len(), indent, ""))
    }

    /// A fragment from the left margin, as it reads in this file at `indent`.
    pub(super) fn indented(&self, fragment: &str, indent: &str) -> String {
        let fragment = fragment.replace("\r\n", "\n").replace(LINE_ENDS, self.newline);
        apply(&fragment, &mut shift(&fragment, 0..fragment.len(), "", indent))
    }
}

/// Trades the indentation `from` for `to` on each line of `range` but the first.
/// Lines inside a comment or a value are left: their blanks are content.
pub(super) fn shift(text: &str, range: Range<usize>, from: &str, to: &str) -> Vec<Splice> {
    let mut splices = Vec::new();
    let mut at = range.start;
    while let Some(found) = text[at..range.end].find(['<', '"', '\'', '\r', '\n']) {
        at += found;
        let rest = &text[at..range.end];
        at += match rest.as_bytes()[0] {
            b'<' if rest.starts_with("<!--") => comment_length(rest),
            quote @ (b'"' | b'\'') => rest[1..].find(quote as char).map_or(1, |length| length + 2),
            _ => 1,
        };
        let line = &text[at..range.end];
        let begins_line = rest.starts_with(LINE_ENDS) && !line.trim_start_matches(BLANKS).starts_with(LINE_ENDS);
        if begins_line && line.starts_with(from) && from != to {
            splices.push(Splice::new(at..at + from.len(), to));
        }
    }
    splices
}

fn comment_length(text: &str) -> usize {
    text[4..].find("-->").map_or(text.len(), |inside| inside + 7)
}

//! Text to elements. quick-xml finds the tags; what it lets pass (unclosed elements, two roots, stray text) is caught here.

use super::attributes::{self, Fault};
use super::element::{Attribute, Element};
use super::lookalike;
use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_DEPTH, MAX_NODES};
use crate::source::{FileId, Source, Span};
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::events::Event;
use std::collections::HashSet;
use std::ops::Range;

/// Leaves room for the elements around a tree, so that the checker is the one to refuse a tree just past the limit.
const MAX_NESTING: usize = MAX_DEPTH + 16;

/// Room for the largest tree and its variables. With the next, it keeps any file within 200 MB.
const MAX_ELEMENTS: usize = MAX_NODES * 5 / 2;
const MAX_ATTRIBUTES: usize = MAX_NODES * 5;

/// Nobody reads more, and each takes time to render.
const MAX_PROBLEMS: usize = 100;

/// Names in messages are cut to this many characters.
const SHOWN: usize = 60;

/// `misread_as` names the encoding if some bytes did not fit it.
pub fn read(source: &Source, misread_as: Option<&'static str>, file: FileId) -> (Option<Element>, Vec<Diagnostic>) {
    let mut builder = Builder {
        source,
        file,
        misread_as,
        open: Vec::new(),
        root: None,
        problems: Vec::new(),
        incomplete: false,
        elements: 0,
        attributes: 0,
    };
    if let Err(fault) = builder.run() {
        builder.report(fault);
        builder.incomplete = true;
    }
    (builder.root.filter(|_| !builder.incomplete), builder.problems)
}

struct Builder<'a> {
    source: &'a Source,
    file: FileId,
    misread_as: Option<&'static str>,
    open: Vec<Element>,
    root: Option<Element>,
    problems: Vec<Diagnostic>,
    /// Something was left out, so checking the rest would report mistakes that are not there.
    incomplete: bool,
    elements: usize,
    attributes: usize,
}

impl Builder<'_> {
    fn run(&mut self) -> Result<(), Fault> {
        let text = self.source.text.as_str();
        // quick-xml would skip these without counting them.
        let skipped = text.len() - text.trim_start_matches('\u{FEFF}').len();
        let mut reader = quick_xml::Reader::from_str(&text[skipped..]);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
        let mut in_stray_text = false;
        loop {
            let start = skipped + reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| self.unfinished(&error, start))?;
            let range = start..skipped + reader.buffer_position() as usize;
            let misread = !matches!(event, Event::Comment(_)) && self.check_encoding(range.clone());
            let is_text = matches!(event, Event::Text(_) | Event::CData(_) | Event::GeneralRef(_));
            in_stray_text = is_text && (in_stray_text || misread || self.check_text(range.clone()));
            match event {
                Event::Start(_) => self.start(range, false)?,
                Event::Empty(_) => self.start(range, true)?,
                Event::End(_) => self.end(range)?,
                Event::DocType(_) if text[range.clone()].contains("<!ENTITY") => {
                    return Err((range, "entities of a DOCTYPE are never expanded; write their text in place".into()));
                }
                Event::Eof => return self.finish(),
                _ => {}
            }
            if self.problems.len() >= MAX_PROBLEMS {
                return Err((start..start, format!("reading stops here, after {MAX_PROBLEMS} problems")));
            }
        }
    }

    fn report(&mut self, (range, message): Fault) {
        self.problems.push(Diagnostic::error(Span::new(self.file, range), message));
    }

    fn check_encoding(&mut self, range: Range<usize>) -> bool {
        let Some(encoding) = self.misread_as else { return false };
        let Some(at) = self.source.text[range.clone()].find(char::REPLACEMENT_CHARACTER) else { return false };
        let message = format!(
            "these bytes are not {encoding}; save the file as UTF-8, or declare its encoding on the first line, as in \
             `<?xml version=\"1.0\" encoding=\"GBK\"?>`"
        );
        self.report((range.start + at..range.start + at + char::REPLACEMENT_CHARACTER.len_utf8(), message));
        self.incomplete = true;
        true
    }

    fn check_text(&mut self, range: Range<usize>) -> bool {
        let text = self.source.text.as_str();
        let start = range.end - text[range.clone()].trim_ascii_start().len();
        let stray = start..start + text[start..range.end].trim_ascii_end().len();
        let Some(first) = text[stray.clone()].chars().next() else { return false };
        let message = lookalike::describe(first).unwrap_or_else(|| {
            "text cannot stand outside a tag; put it in an attribute, or in a comment: `<!-- ... -->`".into()
        });
        self.report((stray, message));
        true
    }

    fn start(&mut self, tag: Range<usize>, is_empty: bool) -> Result<(), Fault> {
        let text = self.source.text.as_str();
        let inside = tag.start + 1..tag.end - if is_empty { 2 } else { 1 };
        let length = text[inside.clone()].find([' ', '\t', '\r', '\n']).unwrap_or(inside.len());
        let name = inside.start..inside.start + length;
        attributes::check_name(text, name.clone())?;
        self.admit(name.clone())?;
        let element = Element {
            name: text[name.clone()].to_owned(),
            name_span: Span::new(self.file, name.clone()),
            span: Span::new(self.file, tag.clone()),
            content: (!is_empty).then_some(tag.end as u32..tag.end as u32),
            attributes: self.read_attributes(name.end..inside.end)?,
            children: Vec::new(),
        };
        if is_empty {
            self.attach(element)
        } else {
            self.open.push(element)
        }
        Ok(())
    }

    fn admit(&mut self, name: Range<usize>) -> Result<(), Fault> {
        self.elements += 1;
        let message = if self.elements > MAX_ELEMENTS {
            "the file has too many elements: the limit is 100,000 nodes".into()
        } else if self.open.len() >= MAX_NESTING {
            format!("nodes are nested deeper than the limit of {MAX_DEPTH}")
        } else if let Some(root) = &self.root {
            format!("a file has one root element; move this one inside `<{}>`", shown(&root.name))
        } else {
            return Ok(());
        };
        Err((name, message))
    }

    fn read_attributes(&mut self, range: Range<usize>) -> Result<Vec<Attribute>, Fault> {
        let text = self.source.text.as_str();
        let mut found: Vec<Attribute> = Vec::new();
        let mut names = HashSet::new();
        for attribute in attributes::read(text, range.clone(), self.file) {
            let attribute = match attribute {
                Ok(attribute) => attribute,
                // The tag has swallowed others, so nothing after it can be trusted.
                Err(fault) if text[range].contains(['<', '＞']) => return Err(fault),
                Err(fault) => {
                    self.report(fault);
                    self.incomplete = true;
                    break;
                }
            };
            let name = attribute.name_span.range();
            self.attributes += 1;
            if self.attributes > MAX_ATTRIBUTES {
                return Err((name, "the file has more attributes than the limit of 500,000, for 100,000 nodes".into()));
            } else if names.insert(&text[name.clone()]) {
                found.push(attribute);
            } else if self.problems.len() < MAX_PROBLEMS {
                self.report((name, format!("the attribute `{}` is given twice; remove one", shown(&attribute.name))));
            }
        }
        found.shrink_to_fit();
        Ok(found)
    }

    fn end(&mut self, tag: Range<usize>) -> Result<(), Fault> {
        let text = self.source.text.as_str();
        let name = text[tag.start + 2..tag.end - 1].trim_ascii();
        let Some(mut element) = self.open.pop_if(|element| element.is(name)) else {
            return Err(lookalike::find(text, tag.clone(), |_| true).unwrap_or_else(|| self.mismatch(name, tag)));
        };
        element.content = Some(element.span.end..tag.start as u32);
        element.span.end = tag.end as u32;
        element.children.shrink_to_fit();
        self.attach(element);
        Ok(())
    }

    fn mismatch(&self, name: &str, tag: Range<usize>) -> Fault {
        let found = shown(name);
        let Some(inner) = self.open.last() else {
            return (tag, format!("`</{found}>` closes nothing; remove it"));
        };
        let line = |offset: u32| self.source.line_at(offset).0;
        let open = shown(&inner.name);
        if self.open.iter().any(|element| element.is(name)) {
            let end = line(tag.start as u32);
            let advice = format!("add `</{open}>`, or end its tag with `/>`");
            (inner.name_span.range(), format!("`<{open}>` is not closed before `</{found}>` on line {end}; {advice}"))
        } else {
            (tag, format!("`</{found}>` does not match `<{open}>` on line {}", line(inner.span.start)))
        }
    }

    fn attach(&mut self, element: Element) {
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.root = Some(element),
        }
    }

    fn finish(&self) -> Result<(), Fault> {
        if let Some(element) = self.open.last() {
            let name = shown(&element.name);
            Err((element.name_span.range(), format!("the file ends before `<{name}>` is closed with `</{name}>`")))
        } else if self.root.is_none() && self.problems.is_empty() {
            Err((0..0, "the file is empty; it needs a `<Root>` element".into()))
        } else {
            Ok(())
        }
    }

    /// Markup that begins at `start` and never ends.
    fn unfinished(&self, error: &Error, start: usize) -> Fault {
        let text = self.source.text.as_str();
        let line = start..self.source.line_at(start as u32).1.end.max(start);
        let message = match error {
            Error::Syntax(SyntaxError::UnclosedComment) => return (line, "this comment lacks its `-->`".into()),
            Error::Syntax(SyntaxError::InvalidBangMarkup) => "a comment begins with `<!--`".into(),
            Error::Syntax(SyntaxError::UnclosedTag) => {
                let inside = self.open.last().map(|element| format!(", inside `<{}>`", shown(&element.name)));
                format!("the file ends before this tag's `>`{}", inside.unwrap_or_default())
            }
            Error::Syntax(
                SyntaxError::UnclosedSingleQuotedAttributeValue | SyntaxError::UnclosedDoubleQuotedAttributeValue,
            ) => {
                let name_end = text[line.clone()].find([' ', '\t']).map_or(line.end, |at| start + at);
                let mut attributes = attributes::read(text, name_end..text.len(), self.file).take(MAX_ATTRIBUTES);
                match attributes.find_map(Result::err) {
                    Some(fault) if fault.0.start < text.len() => return fault,
                    _ => "a quote in this tag is never closed".into(),
                }
            }
            other => other.to_string(),
        };
        lookalike::find(text, line.clone(), |_| true).unwrap_or((line, message))
    }
}

fn shown(name: &str) -> String {
    name.chars().take(SHOWN).collect()
}

//! Bytes to a lossless document with positions, and back.
//!
//! The document keeps the file's whole text, and its elements only point into it. An edit is a splice of that text,
//! so comments, spacing and anything unknown stay without being modelled. Nothing here knows what a node is.

mod attributes;
#[cfg(feature = "cli")]
pub mod edit;
mod element;
mod encoding;
mod lookalike;
mod not_xml;
mod reader;
#[cfg(test)]
mod tests;

pub use element::{Attribute, Element};

use crate::diagnostic::Diagnostic;
use crate::limits::MAX_FILE_BYTES;
use crate::source::{FileId, Source, Span};
use std::sync::Arc;

#[derive(Debug)]
pub struct Document {
    pub source: Arc<Source>,
    /// `None` if the file cannot be parsed; `problems` then says why.
    pub root: Option<Element>,
    pub problems: Vec<Diagnostic>,
}

impl Document {
    pub fn read(path: &str, bytes: &[u8], file: FileId) -> Document {
        if bytes.len() > MAX_FILE_BYTES {
            let message = format!("the file is over the limit of {} MiB; split it up", MAX_FILE_BYTES >> 20);
            return Self::refused(path, file, message);
        }
        match encoding::Format::detect(bytes) {
            Ok(format) => {
                let (text, damaged) = format.decode(bytes);
                Self::from_source(Source::new(path, text), damaged.then(|| format.name()), file)
            }
            Err(message) => Self::refused(path, file, message),
        }
    }

    /// Reads text that is decoded already, whatever encoding it declares.
    pub fn parse(path: &str, text: impl Into<String>, file: FileId) -> Document {
        Self::from_source(Source::new(path, text), None, file)
    }

    fn from_source(source: Source, misread_as: Option<&'static str>, file: FileId) -> Document {
        let (mut root, mut problems) = reader::read(&source, misread_as, file);
        if !problems.is_empty()
            && let Some((range, message)) = not_xml::describe(&source.text)
        {
            (root, problems) = (None, vec![Diagnostic::error(Span::new(file, range), message)]);
        }
        Document { source: Arc::new(source), root, problems }
    }

    fn refused(path: &str, file: FileId, message: String) -> Document {
        let problems = vec![Diagnostic::error(Span::new(file, 0..0), message)];
        Document { source: Arc::new(Source::new(path, "")), root: None, problems }
    }
}

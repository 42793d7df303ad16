//! The text of loaded files, and positions in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A file's place in [`Sources`].
pub type FileId = u32;

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn contains(self, file: FileId, offset: u32) -> bool {
        self.file == file && (self.start..self.end).contains(&offset)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One file, decoded to UTF-8.
#[derive(Debug)]
pub struct Source {
    pub path: String,
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    /// The number, from 1, of the line that holds `offset`, and that line's bytes without its ending.
    pub fn line_at(&self, offset: u32) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| line_starts(self.text.as_bytes()));
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1] as usize;
        let end = starts.get(number).map_or(self.text.len(), |&next| next as usize);
        (number, start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    /// The line and the column, in characters, both from 1.
    pub fn position(&self, offset: u32) -> (usize, usize) {
        let (number, line) = self.line_at(offset);
        (number, self.text[line.start..self.boundary(offset as usize)].chars().count() + 1)
    }

    /// The start of the character at `offset`, or the end of the text.
    pub fn boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.text.len())).rev().find(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }
}

fn line_starts(bytes: &[u8]) -> Vec<u32> {
    let ends_line = |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    std::iter::once(0).chain((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1)).collect()
}

/// The files of one load. Cloning shares their text.
#[derive(Clone, Debug, Default)]
pub struct Sources(Arc<Vec<Arc<Source>>>);

impl Sources {
    /// The id that the next file added will get.
    pub fn next_id(&self) -> FileId {
        self.0.len() as FileId
    }

    pub fn add(&mut self, source: Arc<Source>) -> FileId {
        Arc::make_mut(&mut self.0).push(source);
        self.next_id() - 1
    }

    /// Gives its text to a file that was added before it was read.
    pub fn replace(&mut self, file: FileId, source: Arc<Source>) {
        Arc::make_mut(&mut self.0)[file as usize] = source;
    }

    pub fn get(&self, file: FileId) -> &Source {
        &self.0[file as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.iter().map(|source| &**source)
    }

    /// `file:line`, for messages about a running tree.
    pub fn file_and_line(&self, span: Span) -> String {
        let source = self.get(span.file);
        format!("{}:{}", source.path, source.line_at(span.start).0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_and_every_line_ending() {
        let source = Source::new("t.xml", "a\r\n矿b\rc\n");
        assert_eq!([0, 3, 6, 8, 10].map(|offset| source.position(offset)), [(1, 1), (2, 1), (2, 2), (3, 1), (4, 1)]);
    }
}

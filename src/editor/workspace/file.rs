//! One open file: its text as edited, and what is known of it on disk.

use super::matching::recognize;
use super::merge::Conflict;
use super::version::Version;
use crate::editor::folder::{Folder, Stamp};
use behavior_tree::document::Document;
use behavior_tree::document::edit::Codec;
use behavior_tree::limits::MAX_FILE_BYTES;
use behavior_tree::source::Sources;
use std::sync::Arc;

/// A file as it was last read or written.
#[derive(Clone)]
pub struct Saved {
    pub bytes: Vec<u8>,
    /// Empty if the file cannot be edited.
    pub version: Version,
    /// Or why the file cannot be edited.
    pub codec: Result<Arc<Codec>, String>,
}

#[derive(Clone)]
pub struct OpenFile {
    pub version: Version,
    pub saved: Saved,
    /// What the disk held at the last look; `None` if the file was gone.
    pub on_disk: Option<Vec<u8>>,
    stamp: Option<Stamp>,
    /// Why the change on disk could not be merged with the unsaved edits.
    pub obstacle: Option<Obstacle>,
    /// The workspace's revision when this last changed, here or on disk.
    pub revision: u64,
}

#[derive(Clone, PartialEq)]
pub enum Obstacle {
    Deleted,
    /// With the reader's message.
    Unreadable(String),
    Conflicts(Vec<Conflict>),
}

impl Saved {
    /// The elements that `earlier` has too keep their ids.
    pub fn new(path: &str, bytes: Vec<u8>, earlier: Option<&Version>) -> Self {
        let Document { source, root, problems } = Document::read(path, &bytes, 0);
        let mut sources = Sources::default();
        sources.add(source);
        let decoded = match root {
            Some(root) if problems.is_empty() && root.is("Root") => Codec::decode(&bytes).ok_or_else(String::new),
            Some(_) if problems.is_empty() => Err(format!("{path}: this is not a tree file, as it has no <Root>")),
            _ => Err(problems.iter().map(|problem| problem.render(&sources)).collect::<Vec<_>>().join("\n")),
        };
        let text = decoded.as_ref().map_or("", |(_, text)| text);
        let version = match earlier {
            Some(earlier) => recognize(earlier, text),
            None => Version::new(Document::parse(path, text, 0), []),
        };
        Self { bytes, version, codec: decoded.map(|(codec, _)| Arc::new(codec)) }
    }

    /// Whether `version` could be saved in this file's encoding and read again.
    pub fn check_writable(&self, path: &str, version: &Version) -> Result<(), String> {
        let (codec, text) = (self.codec.as_ref().map_err(Clone::clone)?, version.text());
        if let Some(problem) = version.document().problems.first() {
            return Err(problem.message.clone());
        }
        let may_not_fit = codec.is_legacy() || text.len() > MAX_FILE_BYTES / 2;
        match may_not_fit.then(|| Document::read(path, &codec.encode(text), 0).problems).as_deref() {
            Some([problem, ..]) => Err(format!("that could not be saved as {}: {}", codec.name(), problem.message)),
            _ => Ok(()),
        }
    }
}

impl OpenFile {
    pub fn new(saved: Saved) -> Self {
        let (version, on_disk) = (saved.version.clone(), Some(saved.bytes.clone()));
        Self { version, on_disk, saved, stamp: None, obstacle: None, revision: 0 }
    }

    pub fn edited(saved: Saved, version: Version) -> Self {
        Self { version, ..Self::new(saved) }
    }

    pub fn is_dirty(&self) -> bool {
        self.version.text() != self.saved.version.text()
    }

    /// Whether someone else has changed or deleted it since it was read or written.
    pub fn is_stale(&self) -> bool {
        self.on_disk.as_ref() != Some(&self.saved.bytes)
    }

    /// Whether the disk holds something other than at the last look. A stamp can miss a change, so saving is `thorough`.
    pub fn look(&mut self, folder: &Folder, path: &str, thorough: bool) -> bool {
        let stamp = folder.stamp(path);
        if std::mem::replace(&mut self.stamp, stamp) == stamp && stamp.is_some() && !thorough {
            return false;
        }
        let found = folder.read(path).ok();
        std::mem::replace(&mut self.on_disk, found) != self.on_disk
    }
}

//! One open file: its text as edited, and what is known of it on disk.

use crate::editor::folder::{Folder, Stamp};
use behavior_tree::document::edit::{Child, Codec, Splice, Writer};
use behavior_tree::document::{Document, Element};
use behavior_tree::limits::MAX_FILE_BYTES;
use behavior_tree::source::Sources;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Names an element to the page, in whichever file, and lasts through edits around it. Later elements have higher ones.
pub type Id = u32;

static NEXT_ID: AtomicU32 = AtomicU32::new(1);

/// A file's text at one moment.
pub struct Version {
    pub document: Document,
    /// By the offset at which the element starts.
    ids: BTreeMap<u32, Id>,
}

/// A file as it was last read or written.
pub struct Saved {
    pub bytes: Vec<u8>,
    pub text: String,
    /// Or why the file cannot be edited.
    pub codec: Result<Codec, String>,
}

pub struct OpenFile {
    pub version: Arc<Version>,
    pub saved: Saved,
    /// What the disk held at the last look; `None` if the file was gone.
    pub on_disk: Option<Vec<u8>>,
    stamp: Option<Stamp>,
    /// The workspace's revision when this last changed, here or on disk.
    pub revision: u64,
}

impl Version {
    fn new(document: Document, mut kept: BTreeMap<u32, Id>) -> Self {
        let elements = document.root.iter().flat_map(Element::descendants);
        let mut id_at = |start| kept.remove(&start).unwrap_or_else(|| NEXT_ID.fetch_add(1, Ordering::Relaxed));
        Self { ids: elements.map(|element| (element.span.start, id_at(element.span.start))).collect(), document }
    }

    /// The version that `splices`, which are in order, have made `text` of.
    pub fn after(&self, splices: &[Splice], text: String) -> Self {
        let mut passed = splices.iter().peekable();
        let mut shift = 0;
        let kept = self.ids.iter().filter_map(|(&start, &id)| {
            while let Some(splice) = passed.next_if(|splice| splice.range.end <= start as usize) {
                shift += splice.text.len() as i64 - splice.range.len() as i64;
            }
            let is_replaced = passed.peek().is_some_and(|splice| splice.range.contains(&(start as usize)));
            (!is_replaced).then_some(((i64::from(start) + shift) as u32, id))
        });
        Self::new(Document::parse(&self.document.source.path, text, 0), kept.collect())
    }

    pub fn text(&self) -> &str {
        &self.document.source.text
    }

    pub fn root(&self) -> Option<&Element> {
        self.document.root.as_ref()
    }

    pub fn writer(&self) -> Option<Writer<'_>> {
        Some(Writer::new(self.text(), self.root()?))
    }

    pub fn id(&self, element: &Element) -> Id {
        self.ids[&element.span.start]
    }

    /// The element, and the way down to it from the root.
    pub fn find(&self, id: Id) -> Option<(&Element, Vec<Child<'_>>)> {
        let (&start, _) = self.ids.iter().find(|&(_, &found)| found == id)?;
        Some((self.at(start)?, self.root()?.path_to(start)))
    }

    /// The innermost element that holds an offset.
    pub fn at(&self, offset: u32) -> Option<&Element> {
        let root = self.root()?;
        Some(root.path_to(offset).pop().map_or(root, Child::element))
    }

    /// The first element that `earlier` did not have.
    pub fn first_new(&self, earlier: &Version) -> Option<Id> {
        let newest = earlier.newest();
        self.ids.values().copied().find(|&id| id > newest)
    }

    pub fn newest(&self) -> Id {
        self.ids.values().copied().max().unwrap_or(0)
    }
}

impl Saved {
    pub fn new(path: &str, bytes: Vec<u8>) -> Self {
        let Document { source, root, problems } = Document::read(path, &bytes, 0);
        let mut sources = Sources::default();
        sources.add(source);
        let decoded = match root {
            Some(root) if problems.is_empty() && root.is("Root") => Codec::decode(&bytes).ok_or_else(String::new),
            Some(_) if problems.is_empty() => Err(format!("{path}: this is not a tree file, as it has no <Root>")),
            _ => Err(problems.iter().map(|problem| problem.render(&sources)).collect::<Vec<_>>().join("\n")),
        };
        match decoded {
            Ok((codec, text)) => Self { bytes, text, codec: Ok(codec) },
            Err(message) => Self { bytes, text: String::new(), codec: Err(message) },
        }
    }
}

impl OpenFile {
    pub fn new(path: &str, bytes: Vec<u8>, revision: u64) -> Self {
        let saved = Saved::new(path, bytes);
        let version = Arc::new(Version::new(Document::parse(path, saved.text.as_str(), 0), BTreeMap::new()));
        Self { version, on_disk: Some(saved.bytes.clone()), saved, stamp: None, revision }
    }

    pub fn is_dirty(&self) -> bool {
        self.version.text() != self.saved.text
    }

    /// Whether the text could be saved and read again.
    pub fn check_writable(&self, path: &str) -> Result<(), String> {
        let (codec, text) = (self.saved.codec.as_ref().map_err(Clone::clone)?, self.version.text());
        if let Some(problem) = self.version.document.problems.first() {
            return Err(problem.message.clone());
        }
        let may_not_fit = codec.is_legacy() || text.len() > MAX_FILE_BYTES / 2;
        match may_not_fit.then(|| Document::read(path, &codec.encode(text), 0).problems).as_deref() {
            Some([problem, ..]) => Err(format!("that could not be saved as {}: {}", codec.name(), problem.message)),
            _ => Ok(()),
        }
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

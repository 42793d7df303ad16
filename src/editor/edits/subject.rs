//! The element that an edit is about, with what it takes to write splices around it.

use super::request::Destination;
use crate::editor::workspace::{Id, Version, gone};
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Child, InsertionPoint, Writer};

pub struct Subject<'a> {
    pub version: &'a Version,
    pub writer: Writer<'a>,
    pub element: &'a Element,
    /// The way down to it, which is empty for the root.
    pub path: Vec<Child<'a>>,
}

impl<'a> Subject<'a> {
    pub fn new(version: &'a Version, id: Id) -> Result<Self, String> {
        let ((element, path), writer) = version.find(id).zip(version.writer()).ok_or_else(gone)?;
        Ok(Self { version, writer, element, path })
    }

    pub fn child(&self) -> Result<Child<'a>, String> {
        self.path.last().copied().ok_or_else(|| "that cannot be done to the file's root".into())
    }

    /// A destination in the same file.
    pub fn point(&self, destination: Destination) -> Result<InsertionPoint<'a>, String> {
        Ok(match destination {
            Destination::Before(id) => InsertionPoint::Before(Self::new(self.version, id)?.child()?),
            Destination::After(id) => InsertionPoint::After(Self::new(self.version, id)?.child()?),
            Destination::Inside(id) => InsertionPoint::Inside(Self::new(self.version, id)?.element),
        })
    }
}

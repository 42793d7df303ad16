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

    /// It and some of its siblings, in file order. They have to stand next to each other.
    pub fn run_with(&self, others: &[Id]) -> Result<Vec<Child<'a>>, String> {
        let Child { parent, index: own } = self.child()?;
        let is_chosen = |&index: &usize| index == own || others.contains(&self.version.id(&parent.children[index]));
        let run = Vec::from_iter((0..parent.children.len()).filter(is_chosen).map(|index| Child { parent, index }));
        if run.len() <= others.len() || run[run.len() - 1].index - run[0].index >= run.len() {
            return Err("select nodes that stand next to each other under one parent".into());
        }
        Ok(run)
    }

    /// The template that it is, or is in.
    pub fn template(&self) -> Result<&'a Element, String> {
        let top = self.path.first().map(|child| child.element());
        top.filter(|top| top.is("BehaviorTemplate")).ok_or_else(|| "that is in no template".into())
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

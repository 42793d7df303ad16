//! A file's text at one moment, with an id for each element.

use behavior_tree::document::edit::{Child, Splice, Writer, apply};
use behavior_tree::document::{Document, Element};
use behavior_tree::source::Source;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Names an element, in whichever file. It lasts through edits, moves, undoing and changes on disk.
pub type Id = u32;

static NEXT_ID: AtomicU32 = AtomicU32::new(1);

#[derive(Clone)]
pub struct Version(Arc<Parsed>);

struct Parsed {
    document: Document,
    /// By the offset at which the element starts.
    ids: BTreeMap<u32, Id>,
    starts: HashMap<Id, u32>,
}

/// A version without its parsed elements, which take several times the memory of the text.
#[derive(Clone)]
pub struct Packed {
    source: Arc<Source>,
    ids: Vec<Id>,
}

impl Version {
    /// `ids` are those of the elements in file order. An element without one gets a new one.
    pub fn new(document: Document, ids: impl IntoIterator<Item = Option<Id>>) -> Self {
        let mut given = ids.into_iter();
        let mut next_id = || given.next().flatten().unwrap_or_else(|| NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let elements = document.root.iter().flat_map(Element::descendants);
        let ids: BTreeMap<_, _> = elements.map(|element| (element.span.start, next_id())).collect();
        let starts = ids.iter().map(|(&start, &id)| (id, start)).collect();
        Self(Arc::new(Parsed { document, ids, starts }))
    }

    /// Parses another text of the same file.
    pub fn parse(&self, text: impl Into<String>) -> Document {
        Document::parse(&self.document().source.path, text, 0)
    }

    /// The version that `splices` make of this one. If they remove as many elements as they add, they are a move.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> Self {
        let document = self.parse(apply(self.text(), &mut splices));
        let (mut kept, mut removed) = (HashMap::new(), Vec::new());
        let (mut passed, mut shift) = (splices.iter().peekable(), 0);
        for (&start, &id) in &self.0.ids {
            while let Some(splice) = passed.next_if(|splice| splice.range.end <= start as usize) {
                shift += splice.text.len() as i64 - splice.range.len() as i64;
            }
            match passed.peek() {
                Some(splice) if splice.range.contains(&(start as usize)) => removed.push(id),
                _ => _ = kept.insert((i64::from(start) + shift) as u32, id),
            }
        }
        let starts: Vec<_> = document.root.iter().flat_map(Element::descendants).map(|it| it.span.start).collect();
        let mut moved = removed.into_iter().filter(|_| starts.len() == self.0.ids.len());
        Self::new(document, starts.iter().map(|start| kept.get(start).copied().or_else(|| moved.next())))
    }

    pub fn pack(&self) -> Packed {
        Packed { source: self.document().source.clone(), ids: self.0.ids.values().copied().collect() }
    }

    pub fn document(&self) -> &Document {
        &self.0.document
    }

    pub fn text(&self) -> &str {
        &self.document().source.text
    }

    pub fn root(&self) -> Option<&Element> {
        self.document().root.as_ref()
    }

    /// All the elements, in file order.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.root().into_iter().flat_map(Element::descendants)
    }

    pub fn writer(&self) -> Option<Writer<'_>> {
        Some(Writer::new(self.text(), self.root()?))
    }

    pub fn id(&self, element: &Element) -> Id {
        self.0.ids[&element.span.start]
    }

    pub fn has(&self, id: Id) -> bool {
        self.0.starts.contains_key(&id)
    }

    /// The element, and the way down to it from the root.
    pub fn find(&self, id: Id) -> Option<(&Element, Vec<Child<'_>>)> {
        let &start = self.0.starts.get(&id)?;
        Some((self.at(start)?, self.root()?.path_to(start)))
    }

    /// The innermost element that holds an offset.
    pub fn at(&self, offset: u32) -> Option<&Element> {
        let root = self.root()?;
        Some(root.path_to(offset).pop().map_or(root, Child::element))
    }

    /// The elements that `earlier` did not have, in file order.
    pub fn added_since<'a>(&'a self, earlier: &'a Version) -> impl Iterator<Item = &'a Element> {
        self.elements().filter(|element| !earlier.has(self.id(element)))
    }
}

impl Packed {
    pub fn unpack(&self) -> Version {
        Version::new(Document::parse(&self.source.path, self.text(), 0), self.ids.iter().copied().map(Some))
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The root's id, by which the file is found whatever it is called now.
    pub fn root_id(&self) -> Id {
        self.ids.first().copied().unwrap_or_default()
    }

    pub fn is_same_as(&self, other: &Packed) -> bool {
        self.ids == other.ids && self.text() == other.text()
    }
}

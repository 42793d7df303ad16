//! The edits that the page may ask for, as splices.

use super::rename;
use super::workspace::{Id, Outcome, Version, Workspace, children_named, gone, relative, value_of};
use behavior_tree::document::edit::{self, Child, Draft, Splice, Writer};
use behavior_tree::document::{Attribute, Document, Element};
use behavior_tree::tree::kinds;
use serde::Deserialize;
use std::collections::HashSet;

#[derive(Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Edit {
    Add {
        place: Place,
        draft: Draft,
    },
    Paste {
        place: Place,
        text: String,
    },
    Move {
        id: Id,
        place: Place,
    },
    Duplicate {
        id: Id,
    },
    Wrap {
        id: Id,
        draft: Draft,
    },
    Unwrap {
        id: Id,
    },
    Remove {
        id: Id,
    },
    ChangeKind {
        id: Id,
        name: String,
    },
    /// With no value, removes the attribute. Those with the same `typing` are undone together.
    Set {
        id: Id,
        name: String,
        value: Option<String>,
        typing: Option<u64>,
    },
    /// A template, a variable or a parameter, with its uses.
    Rename {
        id: Id,
        name: String,
    },
    /// To the file that has the element `id`, as is the next.
    AddTemplate {
        id: Id,
        name: String,
    },
    Include {
        id: Id,
        path: String,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(tag = "side", content = "target", rename_all = "lowercase")]
pub enum Place {
    Before(Id),
    After(Id),
    Inside(Id),
}

/// The element that an edit starts from.
struct Subject<'a> {
    version: &'a Version,
    writer: Writer<'a>,
    element: &'a Element,
    /// `None` for the root.
    child: Option<Child<'a>>,
}

pub fn perform(workspace: &mut Workspace, edit: Edit) -> Result<Outcome, String> {
    let typing = if let Edit::Set { typing, .. } = edit { typing } else { None };
    let (path, before) = workspace.file_with(edit.subject())?;
    let subject = Subject::new(&before, edit.subject())?;
    workspace.step(typing, |workspace| {
        match &edit {
            Edit::Rename { id, name } => return rename::rename(workspace, *id, name),
            Edit::AddTemplate { name, .. } => workspace.check_template_name(&path, name)?,
            // Two files that included each other would be refused, and loaded as a folder they need not.
            Edit::Include { path: other, .. } if workspace.seen_from(other).contains(&path.as_str()) => {
                return Ok(Outcome::default());
            }
            _ => {}
        }
        let mut focus = workspace.splice(&path, subject.splices(&edit, &path)?)?;
        if let Edit::Unwrap { .. } = edit {
            focus = subject.element.children.first().map(|child| before.id(child));
        }
        for mend in [hand_on_rank, drop_repeated_ids, escape_raw_values] {
            let after = workspace.files[&path].version.clone();
            if let Some(written) = focus.and_then(|id| Subject::new(&after, id).ok()) {
                workspace.splice(&path, mend(&edit, &subject, &written))?;
            }
        }
        Ok(Outcome::at(focus.filter(|_| !matches!(edit, Edit::Remove { .. }))))
    })
}

/// An element and its comments, as text for the clipboard.
pub fn copy(workspace: &Workspace, id: Id) -> Result<String, String> {
    let (path, version) = workspace.file_with(id)?;
    let subject = Subject::new(&version, id)?;
    let codec = workspace.files[&path].saved.codec.as_ref().map_err(Clone::clone)?;
    Ok(codec.legible(&subject.writer.copy(subject.child()?)))
}

pub fn new_template(name: &str) -> Draft {
    let children = vec![Draft { name: "BehaviorTree".into(), ..Draft::default() }];
    Draft { name: "BehaviorTemplate".into(), attributes: vec![("name".into(), name.into())], children }
}

impl Edit {
    fn subject(&self) -> Id {
        match *self {
            Edit::Add { place, .. } | Edit::Paste { place, .. } => {
                let (Place::Before(id) | Place::After(id) | Place::Inside(id)) = place;
                id
            }
            Edit::Move { id, .. }
            | Edit::Duplicate { id }
            | Edit::Wrap { id, .. }
            | Edit::Unwrap { id }
            | Edit::Remove { id }
            | Edit::ChangeKind { id, .. }
            | Edit::Set { id, .. }
            | Edit::Rename { id, .. }
            | Edit::AddTemplate { id, .. }
            | Edit::Include { id, .. } => id,
        }
    }
}

impl<'a> Subject<'a> {
    fn new(version: &'a Version, id: Id) -> Result<Self, String> {
        let ((element, mut path), writer) = version.find(id).zip(version.writer()).ok_or_else(gone)?;
        Ok(Self { version, writer, element, child: path.pop() })
    }

    fn child(&self) -> Result<Child<'a>, String> {
        self.child.ok_or_else(|| "that cannot be done to the file's root".into())
    }

    fn place(&self, place: Place) -> Result<edit::Place<'a>, String> {
        Ok(match place {
            Place::Before(id) => edit::Place::Before(Self::new(self.version, id)?.child()?),
            Place::After(id) => edit::Place::After(Self::new(self.version, id)?.child()?),
            Place::Inside(id) => edit::Place::Inside(Self::new(self.version, id)?.element),
        })
    }

    fn splices(&self, edit: &Edit, path: &str) -> Result<Vec<Splice>, String> {
        let Self { writer, element, .. } = self;
        let root = self.version.root().ok_or_else(gone)?;
        Ok(match edit {
            Edit::Add { place, draft } => {
                draft.check()?;
                vec![writer.insert(self.place(*place)?, &writer.compose(draft))]
            }
            Edit::Paste { place, text } => vec![writer.insert(self.place(*place)?, &pasted_nodes(text)?)],
            Edit::Move { place, .. } => {
                writer.relocate(self.child()?, self.place(*place)?).ok_or("a node cannot be moved into itself")?
            }
            Edit::Duplicate { .. } => {
                vec![writer.insert(edit::Place::After(self.child()?), &writer.copy(self.child()?))]
            }
            Edit::Wrap { draft, .. } => draft.check().and(self.child()).map(|child| writer.wrap(child, draft))?,
            Edit::Unwrap { .. } => writer.unwrap(self.child()?.element()),
            Edit::Remove { .. } => vec![writer.remove(self.child()?.element())],
            Edit::ChangeKind { name, .. } => {
                writer.rename(self.child()?.element(), kinds::find(name).ok_or("there is no such kind")?.name())
            }
            Edit::Set { name, value, .. } => {
                element.attribute(name).map_or_else(|| Draft::check_name(name), |_| Ok(()))?;
                Vec::from_iter(writer.set(element, name, value.as_deref()))
            }
            Edit::AddTemplate { name, .. } => {
                vec![writer.insert(edit::Place::Inside(root), &writer.compose(&new_template(name)))]
            }
            Edit::Include { path: other, .. } => {
                let attributes = vec![("filename".into(), relative(path, other))];
                let index = children_named(root, "Include").count().min(root.children.len().saturating_sub(1));
                let first = root.children.get(index).map(|_| edit::Place::Before(Child { parent: root, index }));
                let include = writer.compose(&Draft { name: "Include".into(), attributes, children: Vec::new() });
                vec![writer.insert(first.unwrap_or(edit::Place::Inside(root)), &include)]
            }
            Edit::Rename { .. } => Vec::new(),
        })
    }

    /// The `weight` or `score` that the element has for its parent.
    fn rank(&self) -> Option<&'a Attribute> {
        self.element.attribute(kinds::find(&self.child?.parent.name)?.child_attribute?.name)
    }
}

/// The clipboard's text as a fragment, if it is nodes.
fn pasted_nodes(text: &str) -> Result<String, String> {
    let document = Document::parse("clipboard", format!("<Root>\n{text}\n</Root>"), 0);
    let are_nodes =
        |root: &&Element| !root.children.is_empty() && root.children.iter().all(|it| kinds::find(&it.name).is_some());
    let parent = document.root.as_ref().filter(|_| document.problems.is_empty()).filter(are_nodes);
    let parent = parent.ok_or("the clipboard holds no nodes; copy one here, or its XML from a file")?;
    let writer = Writer::new(&document.source.text, parent);
    Ok((0..parent.children.len()).map(|index| writer.copy(Child { parent, index })).collect::<Vec<_>>().join("\n"))
}

/// A weight or a score belongs to a place under its parent, so it passes to the node that takes that place.
fn hand_on_rank(edit: &Edit, was: &Subject, now: &Subject) -> Vec<Splice> {
    let (Edit::Wrap { .. } | Edit::Unwrap { .. }, Some(rank)) = (edit, was.rank()) else { return Vec::new() };
    let wrapped = now.element.children.first().filter(|_| matches!(edit, Edit::Wrap { .. }));
    let taken = wrapped.and_then(|wrapped| now.writer.set(wrapped, &rank.name, None));
    now.writer.set(now.element, &rank.name, Some(&rank.value)).into_iter().chain(taken).collect()
}

/// An `id` is unique in its template, so a copy goes without.
fn drop_repeated_ids(edit: &Edit, was: &Subject, now: &Subject) -> Vec<Splice> {
    let path = now.version.root().map(|root| root.path_to(now.element.span.start));
    let (Edit::Paste { .. } | Edit::Duplicate { .. }, Some([template, ..])) = (edit, path.as_deref()) else {
        return Vec::new();
    };
    let newest = was.version.newest();
    let named = template.element().descendants().filter(|element| element.attribute("id").is_some());
    let (copies, others): (Vec<_>, Vec<_>) = named.partition(|element| now.version.id(element) > newest);
    let taken: HashSet<_> = others.into_iter().map(|element| value_of(element, "id")).collect();
    let repeats = copies.into_iter().filter(|copy| taken.contains(value_of(copy, "id")));
    repeats.filter_map(|copy| now.writer.set(copy, &copy.attribute("id")?.name, None)).collect()
}

/// The tags that we write are well-formed XML, even where the file had a raw `<` or `&&` in them.
fn escape_raw_values(edit: &Edit, was: &Subject, now: &Subject) -> Vec<Splice> {
    let newest = was.version.newest();
    let is_rewritten = matches!(edit, Edit::Set { .. } | Edit::ChangeKind { .. });
    let is_written =
        |element: &&Element| now.version.id(element) > newest || (is_rewritten && element.span == now.element.span);
    let elements = now.version.root().into_iter().flat_map(Element::descendants);
    elements.filter(is_written).flat_map(|element| now.writer.make_well_formed(element)).collect()
}

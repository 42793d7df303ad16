//! The workspace as the page gets it.

use super::recovery::Recoverable;
use super::state::Editing;
use super::workspace::{Conflict, Id, Obstacle, OpenFile, Outcome, TextFile, Version, Workspace};
use crate::scenarios;
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Child, Codec, Writer};
use behavior_tree::tree::{Catalog, is_parameter, items, kind_of, kinds};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::Not;

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Answer<'a> {
    /// `None` if nothing has changed.
    snapshot: Option<Snapshot<'a>>,
    focus: Option<Id>,
    notice: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Snapshot<'a> {
    revision: u64,
    folder: String,
    files: Vec<FileView<'a>>,
    texts: Vec<TextView<'a>>,
    /// By directory.
    catalogs: BTreeMap<&'a str, &'a Catalog>,
    can_undo: bool,
    can_redo: bool,
    recoverable: Option<Recoverable>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct FileView<'a> {
    path: &'a str,
    revision: u64,
    dirty: bool,
    /// What has happened on disk under unsaved edits, and could not be merged with them.
    conflict: Option<DiskChange>,
    /// The elements that both sides have changed.
    differences: &'a [Conflict],
    /// Why what is on disk under unsaved edits cannot be read.
    disk_error: Option<&'a str>,
    /// The files that `loadTree` of this one reads, itself first.
    sees: &'a [String],
    /// By `Script` element, the file that it leads to.
    scripts: BTreeMap<Id, String>,
    /// Where its scenarios are, or would be.
    scenarios: String,
    /// Why it cannot be parsed.
    error: Option<&'a String>,
    /// Left out if it has not changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(optional))]
    root: Option<ElementView<'a>>,
}

/// A scenario file or a script.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct TextView<'a> {
    path: &'a str,
    revision: u64,
    dirty: bool,
    /// If it has changed on disk where it has unsaved edits: what saving would do to that, as a unified diff.
    conflict: Option<String>,
    /// Why it cannot be edited.
    error: Option<&'a str>,
    /// Left out if it has not changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(optional))]
    text: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum DiskChange {
    Changed,
    Deleted,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ElementView<'a> {
    id: Id,
    name: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
    children: Vec<ElementView<'a>>,
    /// The comment above it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(optional))]
    remark: Option<String>,
    /// Whether it is a SubTree whose template a variable chooses.
    #[serde(skip_serializing_if = "Not::not")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<bool>", optional))]
    is_chosen: bool,
    /// The names of the attributes that a node passes on to its action, its template or its event.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<Vec<String>>", optional))]
    parameters: Vec<&'a str>,
    /// The items of its `values`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<Vec<String>>", optional))]
    values: Vec<&'a str>,
}

/// Holds the elements only of the files that have changed after the revision `since`.
pub fn answer<'a>(editing: &'a Editing, since: u64, tab: &str, Outcome { focus, notice }: Outcome) -> Answer<'a> {
    let Editing { workspace, links, recovery } = editing;
    let history = workspace.histories.get(tab);
    let catalogs = workspace.catalogs.iter().filter_map(|(path, read)| Some((&**path, read.as_ref().ok()?.as_ref()?)));
    let snapshot = (since != workspace.revision).then(|| Snapshot {
        revision: workspace.revision,
        folder: workspace.folder.name(),
        files: workspace
            .files
            .iter()
            .map(|(path, file)| file_view(workspace, path, file, &links.sees[path], since))
            .collect(),
        texts: workspace.texts.iter().filter_map(|(path, file)| text_view(path, file, since)).collect(),
        catalogs: catalogs.collect(),
        can_undo: history.is_some_and(|history| !history.undo.is_empty()),
        can_redo: history.is_some_and(|history| !history.redo.is_empty()),
        recoverable: recovery.offer(),
    });
    Answer { snapshot, focus, notice }
}

fn text_view<'a>(path: &'a str, file: &'a TextFile, since: u64) -> Option<TextView<'a>> {
    let (dirty, conflict) = (file.is_dirty(), (file.is_dirty() && file.has_conflict()).then(|| file.overwriting()));
    let (revision, error, text) = (file.revision, file.error(), (file.revision > since).then(|| file.legible()));
    let text = text.map(Option::unwrap_or_default);
    (dirty || file.saved.bytes.is_some()).then_some(TextView { path, revision, dirty, conflict, error, text })
}

fn file_view<'a>(
    workspace: &Workspace,
    path: &'a str,
    file: &'a OpenFile,
    sees: &'a [String],
    since: u64,
) -> FileView<'a> {
    let OpenFile { version, saved, .. } = file;
    let root = || Some(element_view(version, &version.writer()?, saved.codec.as_ref().ok()?, version.root()?));
    let (conflict, differences, disk_error) = match file.obstacle.as_ref().filter(|_| file.is_dirty()) {
        None => (None, &[][..], None),
        Some(Obstacle::Deleted) => (Some(DiskChange::Deleted), &[][..], None),
        Some(Obstacle::Unreadable(message)) => (Some(DiskChange::Changed), &[][..], Some(&**message)),
        Some(Obstacle::Conflicts(conflicts)) => (Some(DiskChange::Changed), &**conflicts, None),
    };
    let scripts = version.elements().filter(|element| element.is("Script"));
    FileView {
        path,
        revision: file.revision,
        dirty: file.is_dirty(),
        conflict,
        differences,
        disk_error,
        sees,
        scripts: scripts.map(|script| (version.id(script), workspace.script_path(path, script))).collect(),
        scenarios: scenarios::beside(path),
        error: saved.codec.as_ref().err(),
        root: (file.revision > since).then(root).flatten(),
    }
}

fn element_view<'a>(version: &Version, writer: &Writer, codec: &Codec, parent: &'a Element) -> ElementView<'a> {
    let child = |(index, element)| {
        let remark = writer.remark(Child { parent, index }).map(|remark| codec.legible(&remark));
        ElementView { remark, ..element_view(version, writer, codec, element) }
    };
    let (kind, names) = (kind_of(parent), parent.attributes.iter().map(|attribute| &*attribute.name));
    let values = parent.attribute("values").into_iter().flat_map(|it| items(it).map(|item| &it.value[item]));
    ElementView {
        id: version.id(parent),
        name: &parent.name,
        attributes: parent.attributes.iter().map(|attribute| (&*attribute.name, &*attribute.value)).collect(),
        children: parent.children.iter().enumerate().map(child).collect(),
        remark: None,
        is_chosen: kind == Some(&kinds::CHOSEN_SUBTREE),
        parameters: names.filter(|name| is_parameter(parent, name)).collect(),
        values: values.collect(),
    }
}

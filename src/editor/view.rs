//! The workspace as the page gets it. `page/types.js` has the same shapes.

use super::workspace::{Id, OpenFile, Version, Workspace};
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Child, Codec, Writer};
use behavior_tree::tree::Catalog;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Answer<'a> {
    /// `None` if nothing has changed.
    pub snapshot: Option<Snapshot<'a>>,
    pub focus: Option<Id>,
    pub notice: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot<'a> {
    revision: u64,
    folder: String,
    files: Vec<TreeFile<'a>>,
    catalogs: BTreeMap<&'a str, &'a Catalog>,
    can_undo: bool,
    can_redo: bool,
}

#[derive(Serialize)]
struct TreeFile<'a> {
    path: &'a str,
    revision: u64,
    dirty: bool,
    conflict: Option<&'static str>,
    sees: Vec<&'a str>,
    error: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    root: Option<Item<'a>>,
}

#[derive(Serialize)]
struct Item<'a> {
    id: Id,
    name: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
    children: Vec<Item<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
}

/// Holds the elements only of the files that have changed after the revision `since`.
pub fn snapshot(workspace: &Workspace, since: u64) -> Option<Snapshot<'_>> {
    let catalogs = workspace.catalogs.iter();
    (since != workspace.revision).then(|| Snapshot {
        revision: workspace.revision,
        folder: workspace.folder.name(),
        files: workspace.files.iter().map(|(path, file)| tree_file(workspace, path, file, since)).collect(),
        catalogs: catalogs
            .filter_map(|(directory, read)| Some((&**directory, read.as_ref().ok()?.as_ref()?)))
            .collect(),
        can_undo: workspace.history.can_undo(),
        can_redo: workspace.history.can_redo(),
    })
}

fn tree_file<'a>(workspace: &'a Workspace, path: &'a str, file: &'a OpenFile, since: u64) -> TreeFile<'a> {
    let OpenFile { version, saved, .. } = file;
    let root = || Some(item(version, &version.writer()?, saved.codec.as_ref().ok()?, version.root()?));
    let dirty = file.is_dirty();
    TreeFile {
        path,
        revision: file.revision,
        dirty,
        conflict: (dirty && file.is_stale()).then_some(if file.on_disk.is_some() { "changed" } else { "deleted" }),
        sees: workspace.seen_from(path),
        error: saved.codec.as_ref().err(),
        root: (file.revision > since).then(root).flatten(),
    }
}

fn item<'a>(version: &Version, writer: &Writer, codec: &Codec, parent: &'a Element) -> Item<'a> {
    let child = |(index, element)| {
        let remark = writer.remark(Child { parent, index }).map(|remark| codec.legible(&remark));
        Item { remark, ..item(version, writer, codec, element) }
    };
    Item {
        id: version.id(parent),
        name: &parent.name,
        attributes: parent.attributes.iter().map(|attribute| (&*attribute.name, &*attribute.value)).collect(),
        children: parent.children.iter().enumerate().map(child).collect(),
        remark: None,
    }
}

//! The workspace and compiled trees as the page gets them. `page/types.js` has the same shapes.

use super::workspace::{Id, OpenFile, Version, Workspace};
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Child, Codec, Writer};
use behavior_tree::tree::{Catalog, Detail, Node, NodeId, Tree};
use serde::{Deserialize, Serialize};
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

#[derive(Serialize, Deserialize)]
pub struct CompiledNode {
    kind: String,
    text: String,
    detail: String,
    label: Option<String>,
    parent: Option<NodeId>,
}

/// A tree for `compiledCards` to draw.
pub fn compiled_nodes(tree: &Tree) -> Vec<CompiledNode> {
    let describe = |(id, node): (NodeId, &Node)| {
        let parameters = match &node.detail {
            Detail::Action { parameters, .. } => parameters.iter().map(|it| (&*it.name, &it.value)).collect(),
            Detail::SubTree { bindings, .. } => {
                bindings.iter().map(|it| (&*tree.variable(it.variable).name, &it.value)).collect()
            }
            _ => Vec::new(),
        };
        let asked = node.parent.and_then(|parent| tree.node(parent).kind.child_attribute);
        let shown = asked.map(|asked| asked.name).zip(node.rank.as_ref()).into_iter().chain(parameters);
        let detail = shown.map(|(name, value)| format!("{name} {}", value.text)).collect::<Vec<_>>().join(" · ");
        let label = node.label.as_deref().map(str::to_owned);
        CompiledNode { kind: node.kind.name().into(), text: tree.text(id), detail, label, parent: node.parent }
    };
    (0..).zip(&tree.nodes).map(describe).collect()
}

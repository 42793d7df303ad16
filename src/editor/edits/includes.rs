//! Adds the `Include` elements that let a file be loaded by itself.

use crate::editor::loading::{Loaded, value_of};
use crate::editor::workspace::{Id, Workspace, gone};
use behavior_tree::document::edit::{Child, Draft, InsertionPoint};
use behavior_tree::tree::index::Index;
use behavior_tree::tree::paths;

/// Includes the files of the templates that the SubTree nodes among these elements name.
pub fn add_for_subtrees(workspace: &mut Workspace, path: &str, elements: &[Id]) -> Result<(), String> {
    let version = workspace.editable(path)?.version.clone();
    let nodes = elements.iter().filter_map(|&id| Some(version.find(id)?.0)).filter(|node| node.is("SubTree"));
    let names: Vec<_> = nodes.map(|node| value_of(node, "template")).filter(|name| !name.is_empty()).collect();
    if names.is_empty() {
        return Ok(());
    }
    let loaded = Loaded::of(workspace);
    let index = loaded.index();
    let usable = index.templates(path);
    let file_of = |name: &str| {
        let near = usable.iter().find(|template| template.name == name).map(|template| template.element.path);
        near.or_else(|| Some(loaded.files.templates().find(|(_, it)| value_of(it, "name") == name)?.0))
    };
    add_missing(workspace, &index, path, names.into_iter().filter_map(file_of)).map(drop)
}

/// Gives the first `Include` that it added.
pub fn add(workspace: &mut Workspace, path: &str, others: &[&str]) -> Result<Option<Id>, String> {
    add_missing(workspace, &Loaded::of(workspace).index(), path, others.iter().copied())
}

/// Leaves out the files that it reaches already. It also leaves out those that reach it, as a cycle would be refused.
pub fn add_missing<'a>(
    workspace: &mut Workspace,
    index: &'a Index,
    path: &str,
    others: impl IntoIterator<Item = &'a str>,
) -> Result<Option<Id>, String> {
    let (mut reached, mut first) = (index.loaded_with(path), None);
    for other in others {
        let brought = index.loaded_with(other);
        if !reached.contains(&other) && !brought.contains(&path) {
            first = first.or(insert(workspace, path, other)?);
            reached.extend(brought);
        }
    }
    Ok(first)
}

/// After the other includes, or else at the top.
fn insert(workspace: &mut Workspace, path: &str, other: &str) -> Result<Option<Id>, String> {
    let before = workspace.editable(path)?.version.clone();
    let (parent, writer) = before.root().zip(before.writer()).ok_or_else(gone)?;
    let point = match parent.children.iter().rposition(|child| child.is("Include")) {
        Some(index) => InsertionPoint::After(Child { parent, index }),
        None if parent.children.is_empty() => InsertionPoint::Inside(parent),
        None => InsertionPoint::Before(Child { parent, index: 0 }),
    };
    let attributes = vec![("filename".into(), relative(path, other))];
    let include = writer.compose(&Draft { name: "Include".into(), attributes, children: Vec::new() });
    let after = workspace.splice(path, vec![writer.insert(point, &include)])?;
    Ok(after.added_since(&before).next().map(|include| after.id(include)))
}

/// How the file at `from` names the one at `to`.
pub fn relative(from: &str, to: &str) -> String {
    let directories = || paths::folder(from).split_inclusive('/');
    let shared = directories().zip(to.split_inclusive('/')).take_while(|(a, b)| a == b).count();
    "../".repeat(directories().count() - shared) + &to.split_inclusive('/').skip(shared).collect::<String>()
}

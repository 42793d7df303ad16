//! Adds the `Include` elements that let a file be loaded by itself.

use crate::editor::loading::Loaded;
use crate::editor::workspace::{Id, Workspace, gone};
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Child, Draft, InsertionPoint};
use behavior_tree::tree::index::Index;
use behavior_tree::tree::kind::Holds;
use behavior_tree::tree::{kinds, paths};

/// Includes the files of the templates and the events that the nodes among these elements name.
pub fn add_for_nodes(workspace: &mut Workspace, path: &str, elements: &[Id]) -> Result<(), String> {
    let version = workspace.editable(path)?.version.clone();
    let nodes = elements.iter().filter_map(|&id| Some(version.find(id)?.0));
    let nodes = Vec::from_iter(nodes.filter(|it| named(it, Holds::Template).or(named(it, Holds::Event)).is_some()));
    if nodes.is_empty() {
        return Ok(());
    }
    let loaded = Loaded::of(workspace);
    let index = loaded.index();
    let (templates, events) = (index.templates(path), index.events(path));
    let template_file = |name: &str| {
        let near = templates.iter().find(|template| template.name == name).map(|template| template.element.path);
        near.or_else(|| Some(loaded.files.templates().find(|(_, it)| it.value("name") == name)?.0))
    };
    let event_file = |name: &str| events.iter().find(|event| event.name == name).map(|event| event.element.path);
    let mut needed = Vec::new();
    for node in nodes {
        needed.extend(named(node, Holds::Template).and_then(template_file));
        needed.extend(named(node, Holds::Event).and_then(event_file));
        needed.extend(index.candidates(path, node.span.start).iter().map(|candidate| candidate.element.path));
    }
    add_missing(workspace, &index, path, needed).map(drop)
}

/// What a node has in the attribute that holds this kind of name.
fn named(node: &Element, holds: Holds) -> Option<&str> {
    let attribute = kinds::find(&node.name)?.attributes.iter().find(|attribute| attribute.holds == holds)?;
    Some(node.value(attribute.name)).filter(|name| !name.is_empty())
}

/// False if the file reaches the other already, or if the other reaches it, as a cycle would be refused.
pub fn is_missing(index: &Index, path: &str, other: &str) -> bool {
    !index.loaded_with(path).contains(&other) && !index.loaded_with(other).contains(&path)
}

/// Gives the first `Include` that it added.
pub fn add(workspace: &mut Workspace, path: &str, others: &[&str]) -> Result<Option<Id>, String> {
    add_missing(workspace, &Loaded::of(workspace).index(), path, others.iter().copied())
}

/// Adds those that are missing, and that an earlier one has not brought along.
pub fn add_missing<'a>(
    workspace: &mut Workspace,
    index: &'a Index,
    path: &str,
    others: impl IntoIterator<Item = &'a str>,
) -> Result<Option<Id>, String> {
    let (mut brought, mut first) = (Vec::new(), None);
    for other in others {
        if !brought.contains(&other) && is_missing(index, path, other) {
            first = first.or(insert(workspace, path, other)?);
            brought.extend(index.loaded_with(other));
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

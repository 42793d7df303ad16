//! Adds to a template's blackboard, and finds the declarations that nodes need.

use super::subject::Subject;
use crate::editor::loading::Loaded;
use crate::editor::workspace::{Id, Workspace, gone};
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Draft, InsertionPoint, Splice};
use behavior_tree::expression::{names, quoted};
use behavior_tree::tree::code_in;
use std::collections::BTreeSet;

/// Adds a declaration, given as XML, and a `BlackBoard` if there is none. Gives the declaration.
pub fn add(workspace: &mut Workspace, template: Id, fragment: &str) -> Result<Option<Id>, String> {
    let (path, before) = workspace.file_with(template)?;
    let subject = Subject::new(&before, template)?;
    let Some(board) = subject.template()?.children_named("BlackBoard").next() else {
        let board = subject.writer.compose(&Draft::new("BlackBoard", &[]));
        workspace.splice(&path, vec![subject.writer.insert(InsertionPoint::Inside(subject.template()?), &board)])?;
        return add(workspace, template, fragment);
    };
    let after = workspace.splice(&path, vec![subject.writer.insert(InsertionPoint::Inside(board), fragment)])?;
    Ok(after.added_since(&before).next().map(|added| after.id(added)))
}

/// The variables that these nodes read or write.
pub fn names_in<'a>(nodes: impl IntoIterator<Item = &'a Element>) -> BTreeSet<&'a str> {
    let code = |node: &'a Element| node.attributes.iter().filter_map(move |it| Some(&it.value[code_in(node, it)?]));
    nodes.into_iter().flat_map(code).flat_map(|text| names(text).into_iter().map(|name| &text[name])).collect()
}

/// A declaration under another element name, as XML for another file.
pub fn copy_as(workspace: &Workspace, declaration: Id, form: &str) -> Result<String, String> {
    let (_, version) = workspace.file_with(declaration)?;
    let Subject { writer, element, .. } = Subject::new(&version, declaration)?;
    copy_changed(workspace, declaration, writer.rename(element, form))
}

/// An element as some splices would leave it, as well-formed XML for another file.
pub fn copy_changed(workspace: &Workspace, id: Id, splices: Vec<Splice>) -> Result<String, String> {
    let (path, version) = workspace.file_with(id)?;
    let changed = version.spliced(splices);
    let Subject { writer, element, .. } = Subject::new(&changed, id)?;
    let escaped = changed.spliced(element.descendants().flat_map(|it| writer.make_well_formed(it)).collect());
    let subject = Subject::new(&escaped, id)?;
    let codec = workspace.files[&path].saved.codec.as_ref().map_err(Clone::clone)?;
    Ok(codec.legible(&subject.writer.copy(subject.child()?)))
}

/// Declares what pasted nodes lack, as the template `from` does, or else as any other does. Gives a notice of that.
pub fn bring(workspace: &mut Workspace, pasted: &[Id], from: Option<Id>) -> Result<Option<String>, String> {
    let (path, version) = workspace.file_with(*pasted.first().ok_or_else(gone)?)?;
    let mut needed = names_in(pasted.iter().filter_map(|&id| Some(version.find(id)?.0)));
    let Some(target) = Subject::new(&version, pasted[0])?.template().ok().filter(|_| !needed.is_empty()) else {
        return Ok(None);
    };
    let loaded = Loaded::of(workspace);
    let (files, index) = (&loaded.files, loaded.index());
    index.variables(&path, target.span.start).iter().for_each(|known| _ = needed.remove(known.name));
    let mut brought = Vec::new();
    for (path, template) in from.and_then(|id| files.find(id).ok()).into_iter().chain(files.templates()) {
        if needed.is_empty() {
            break;
        }
        for variable in index.variables(path, template.span.start).into_iter().filter(|it| needed.remove(it.name)) {
            let Some(declaration) = variable.element.and_then(|at| files.id_at(at)) else { continue };
            let form = if variable.is_constant { "Constant" } else { "Variable" };
            add(workspace, version.id(target), &copy_as(workspace, declaration, form)?)?;
            brought.push(quoted(variable.name));
        }
    }
    Ok((!brought.is_empty()).then(|| format!("added to the blackboard: {}", brought.join(", "))))
}

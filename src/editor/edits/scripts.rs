//! Makes and changes scripts. Each is reached through a `Script` element, so no other Lua file can be written.

use super::subject::Subject;
use crate::editor::loading::Loaded;
use crate::editor::workspace::{Outcome, Workspace, gone};
use crate::script::{self, Entry, Outline, Role};
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Draft, InsertionPoint, Splice, apply};
use behavior_tree::expression::{quoted, read_value};
use behavior_tree::tree::index::{Origin, References};
use behavior_tree::tree::kind::Holds;
use behavior_tree::tree::{holds, paths};
use behavior_tree::value::{Type, Value};
use std::collections::BTreeSet;

fn path_of(workspace: &mut Workspace, tree: &str, element: &Element) -> Result<String, String> {
    if !element.is("Script") || element.value("filename").is_empty() {
        return Err("give the script a file name first".into());
    }
    let places = paths::of_script(paths::folder(tree), element.value("filename"));
    places.iter().for_each(|place| drop(workspace.open_text(place)));
    let path = workspace.script_path(tree, element);
    if !path.to_ascii_lowercase().ends_with(".lua") {
        return Err(format!("the editor writes a script only if its name ends in `.lua`, unlike `{path}`"));
    }
    workspace.open_text(&path).map(|_| path.clone())
}

/// What has changed on disk or in another tab since the text `was` shown is kept.
pub fn write(
    workspace: &mut Workspace,
    tree: &str,
    element: &Element,
    was: &str,
    text: &str,
) -> Result<Outcome, String> {
    let path = path_of(workspace, tree, element)?;
    let present = workspace.open_text(&path)?.legible().unwrap_or_default();
    let merged = if present == was { Ok(text.to_owned()) } else { diffy::merge(was, text, &present) };
    let merged = merged.map_err(|_| "these lines have just been changed on disk or in another tab; type it again")?;
    workspace.retype_text(&path, &merged).map(|()| Outcome::default())
}

pub fn make(workspace: &mut Workspace, tree: &str, subject: &Subject) -> Result<Outcome, String> {
    let template = subject.template()?;
    let Some(element) = template.children_named("Script").next() else {
        let name = template.value("name");
        let is_plain = |it: &char| it.is_ascii_alphanumeric() || *it == '_';
        let stem = String::from_iter(name.chars().filter(|it| it.is_alphanumeric() || is_plain(it)));
        let entry = format!("BBUpdate_{}", String::from_iter(name.chars().filter(is_plain)));
        let draft = Draft::new("Script", &[("filename", &format!("{stem}Blackboard.lua")), ("entry", &entry)]);
        let insertion = subject.writer.insert(InsertionPoint::Inside(template), &subject.writer.compose(&draft));
        let after = workspace.splice(tree, vec![insertion])?;
        return make(workspace, tree, &Subject::new(&after, subject.version.id(template))?);
    };
    let (path, entry) = (path_of(workspace, tree, element)?, element.value("entry"));
    if !script::is_name(entry) {
        return Err(format!("{} cannot name a Lua function; change the entry", quoted(entry)));
    }
    let present = workspace.open_text(&path)?.legible().unwrap_or_default();
    if Outline::new(&present).is_ok_and(|outline| outline.entry(entry) == Entry::Missing) {
        let function = entry_function(&Loaded::of(workspace), tree, template, entry)?;
        let text = if present.trim().is_empty() { function } else { format!("{}\n\n{function}", present.trim_end()) };
        workspace.retype_text(&path, &text)?;
    }
    Ok(Outcome::at(Some(subject.version.id(element))))
}

/// It writes the template's own variables, but for those that a sensor or one of the nodes writes.
fn entry_function(loaded: &Loaded, tree: &str, template: &Element, entry: &str) -> Result<String, String> {
    let assigned = template.descendants().flat_map(|node| {
        node.attributes
            .iter()
            .filter(|it| holds(node, &it.name) == Some(Holds::Variable))
            .map(|it| it.value.trim_ascii())
    });
    let (assigned, index, mut variables) = (BTreeSet::from_iter(assigned), loaded.index(), Vec::new());
    for variable in index.variables(tree, template.span.start) {
        let (Origin::Own, false, Some(ty)) = (variable.origin, variable.is_constant, variable.ty) else { continue };
        let (_, declaration) =
            loaded.files.find(variable.element.and_then(|at| loaded.files.id_at(at)).ok_or_else(gone)?)?;
        if declaration.value("sensor").is_empty() && ty != Type::Trigger && !assigned.contains(variable.name) {
            let written = declaration.attribute("value").and_then(|value| read_value(&value.value, ty).ok());
            let value = written.or(variable.values.first().cloned().map(Value::String)).unwrap_or(ty.default_value());
            variables.push((variable.name, ty, value, variable.description.unwrap_or_default()));
        }
    }
    Ok(script::entry_function(entry, variables.into_iter()))
}

/// Renames a variable where its scripts read or write it. Gives a notice of those that may use it in other ways.
pub fn follow_rename(workspace: &mut Workspace, references: &References, name: &str) -> Option<String> {
    let mut doubtful = BTreeSet::new();
    for places in &references.scripts {
        let read = |path: &String| Some((path.clone(), workspace.open_text(path).ok()?.legible()?));
        let Some((path, text)) = places.iter().find_map(read) else { continue };
        let (mentions, accesses): (Vec<_>, Vec<_>) =
            script::uses(&text, references.name).into_iter().partition(|it| it.role == Role::Mention);
        let mut splices = Vec::from_iter(accesses.into_iter().map(|access| {
            match text[..access.span.start].trim_end().strip_suffix('.').filter(|_| !script::is_name(name)) {
                Some(owner) => Splice::new(owner.len()..access.span.end, format!("[{}]", script::string(name))),
                None => Splice::new(access.span, name),
            }
        }));
        if workspace.retype_text(&path, &apply(&text, &mut splices)).is_err() || !mentions.is_empty() {
            doubtful.insert(quoted(&path));
        }
    }
    let (old, paths) = (quoted(references.name), Vec::from_iter(doubtful).join(" and "));
    (!paths.is_empty()).then(|| format!("{old} is still in {paths}; change it there if it means this variable"))
}

//! Carries out an edit of a file's elements.

use super::request::{Destination, Edit};
use super::subject::Subject;
use super::{cleanup, declarations, extract, files, includes, numbers, rename, scenarios, scripts};
use crate::editor::loading::Loaded;
use crate::editor::workspace::{Id, Outcome, Version, Workspace, gone};
use behavior_tree::document::Document;
use behavior_tree::document::edit::{Child, Draft, InsertionPoint, Splice, Writer, apply};
use behavior_tree::tree::kinds;

pub fn perform(workspace: &mut Workspace, tab: &str, edit: Edit) -> Result<Outcome, String> {
    workspace.step(tab, edit.typing(), |workspace| carry_out(workspace, tab, &edit))
}

fn carry_out(workspace: &mut Workspace, tab: &str, edit: &Edit) -> Result<Outcome, String> {
    let (path, before) = workspace.file_with(edit.subject())?;
    let subject = Subject::new(&before, edit.subject())?;
    check_typed_over(edit, &subject)?;
    match edit {
        Edit::Rename { id, name, .. } => rename::rename(workspace, *id, name),
        Edit::RenameAction { name, .. } => rename::rename_action(workspace, subject.element.value("behavior"), name),
        Edit::AddShared { draft, .. } => add_shared(workspace, &path, &subject, draft),
        Edit::Declare { id, draft } => {
            draft.check()?;
            declarations::add(workspace, *id, &subject.writer.compose(draft)).map(Outcome::at)
        }
        Edit::Include { path: other, .. } => includes::add(workspace, &path, &[other]).map(Outcome::at),
        Edit::IncludeTarget { id, .. } => {
            includes::add_for_nodes(workspace, &path, &[*id]).map(|()| Outcome::default())
        }
        Edit::Several { edits, .. } => edits.iter().try_fold(Outcome::default(), |_, it| carry_out(workspace, tab, it)),
        Edit::Extract { name, others, .. } => extract::extract(workspace, &path, &subject, others, name),
        Edit::NameNumber { index, name, form, .. } => numbers::declare(workspace, &path, &subject, *index, name, *form),
        Edit::DuplicateTemplate { name, .. } => files::duplicate_template(workspace, &path, &subject, name),
        Edit::MakeScript { .. } => scripts::make(workspace, &path, &subject),
        Edit::WriteScript { text, was, .. } => scripts::write(workspace, &path, subject.element, was, text),
        Edit::KeepScenario { id, name, scenario } => scenarios::keep(workspace, *id, name, scenario),
        Edit::AcceptScenario { name, .. } => scenarios::accept(workspace, &path, name),
        Edit::DeleteScenario { name, .. } => scenarios::delete(workspace, &path, name),
        _ => splice(workspace, tab, &path, edit, &subject),
    }
}

/// For the edits that are splices around their subject.
fn splice(workspace: &mut Workspace, tab: &str, path: &str, edit: &Edit, subject: &Subject) -> Result<Outcome, String> {
    if let Edit::AddTemplate { name, .. } = edit {
        Loaded::of(workspace).index().check_template_name(path, name)?;
    }
    let (splices, retyped) = (splices(edit, subject)?, restore_emptied(workspace, tab, edit, subject));
    let mut after = workspace.splice(path, retyped.map_or(splices, |splice| vec![splice]))?;
    let focus = focus(edit, subject, &after);
    if let (Edit::Wrap { others, .. }, Some(wrapper)) = (edit, focus) {
        for id in subject.run_with(others)?.into_iter().skip(1).map(|child| subject.version.id(child.element())) {
            carry_out(workspace, tab, &Edit::Move { id, place: Destination::Inside(wrapper) })?;
            after = workspace.file_with(id)?.1;
        }
    }
    for rule in cleanup::RULES {
        if let Some(written) = focus.and_then(|id| Subject::new(&after, id).ok()) {
            after = workspace.splice(path, rule(edit, subject, &written))?;
        }
    }
    let added: Vec<_> = after.added_since(subject.version).map(|element| after.id(element)).collect();
    includes::add_for_nodes(workspace, path, &added)?;
    let notice =
        if let Edit::Paste { from, .. } = edit { declarations::bring(workspace, &added, *from)? } else { None };
    Ok(Outcome { focus, notice })
}

/// An element and its comments, as text for the clipboard.
pub fn copy(workspace: &Workspace, id: Id) -> Result<String, String> {
    let (path, version) = workspace.file_with(id)?;
    let subject = Subject::new(&version, id)?;
    let codec = workspace.files[&path].saved.codec.as_ref().map_err(Clone::clone)?;
    Ok(codec.legible(&subject.writer.copy(subject.child()?)))
}

/// Refuses typing over a value that is no longer the one that the user saw.
fn check_typed_over(edit: &Edit, Subject { element, .. }: &Subject) -> Result<(), String> {
    let (name, written, was) = match edit {
        Edit::Set { name, was: Some(was), .. } => (name, element.attributes.iter().find(|it| it.name == *name), was),
        Edit::Rename { was: Some(was), .. } => (was, element.attribute("name"), was),
        _ => return Ok(()),
    };
    if was != written.map_or("", |attribute| &attribute.value) {
        return Err(format!("`{name}` has just been changed on disk or in another tab; type it again"));
    }
    Ok(())
}

fn splices(edit: &Edit, subject: &Subject) -> Result<Vec<Splice>, String> {
    let Subject { writer, element, version, .. } = subject;
    Ok(match edit {
        Edit::Add { place, draft } => {
            draft.check()?;
            vec![writer.insert(subject.point(*place)?, &writer.compose(draft))]
        }
        Edit::Paste { place, text, .. } => vec![writer.insert(subject.point(*place)?, &pasted_nodes(text)?)],
        Edit::Move { place, .. } => {
            writer.relocate(subject.child()?, subject.point(*place)?).ok_or("a node cannot be moved into itself")?
        }
        Edit::Duplicate { .. } => {
            vec![writer.insert(InsertionPoint::After(subject.child()?), &writer.copy(subject.child()?))]
        }
        Edit::Wrap { draft, others, .. } => {
            draft.check().and(subject.run_with(others)).map(|run| writer.wrap(run[0], draft))?
        }
        Edit::SetNote { text, .. } => vec![writer.set_remark(subject.child()?, text)],
        Edit::Unwrap { .. } => writer.unwrap(subject.child()?),
        Edit::Remove { .. } => vec![writer.remove(subject.child()?)],
        Edit::ChangeKind { name, .. } if element.is("Variable") || element.is("Constant") => {
            let form = ["Variable", "Constant"].into_iter().find(|form| form == name);
            writer.rename(element, form.ok_or("a variable can only become a constant, and a constant a variable")?)
        }
        Edit::ChangeKind { name, .. } => {
            writer.rename(subject.child()?.element(), kinds::find(name).ok_or("there is no such kind")?.name())
        }
        Edit::Set { name, value, .. } => {
            element.attribute(name).map_or_else(|| Draft::check_name(name), |_| Ok(()))?;
            Vec::from_iter(writer.set(element, name, value.as_deref()))
        }
        Edit::AddTemplate { name, .. } => {
            let root = version.root().ok_or_else(gone)?;
            vec![writer.insert(InsertionPoint::Inside(root), &writer.compose(&files::new_template(name)))]
        }
        _ => Vec::new(),
    })
}

/// The element to select after an edit.
fn focus(edit: &Edit, subject: &Subject, after: &Version) -> Option<Id> {
    match edit {
        Edit::Remove { .. } => None,
        Edit::Unwrap { .. } => subject.element.children.first().map(|child| subject.version.id(child)),
        Edit::Move { id, .. } | Edit::Set { id, .. } | Edit::ChangeKind { id, .. } | Edit::SetNote { id, .. } => {
            Some(*id)
        }
        _ => after.added_since(subject.version).next().map(|element| after.id(element)),
    }
}

/// Emptying a field removes its attribute. Typing on puts it back where it was, spelt and quoted as it was.
fn restore_emptied(workspace: &Workspace, tab: &str, edit: &Edit, now: &Subject) -> Option<Splice> {
    let Edit::Set { id, name, value: Some(value), typing, .. } = edit else { return None };
    let history = workspace.histories.get(tab).filter(|_| now.element.attribute(name).is_none())?;
    let earlier = history.before_typing(*typing)?.unpack();
    let then = Subject::new(&earlier, *id).ok()?;
    let spelling = &then.element.attribute(name)?.name;
    let attributes = |it: &Subject| it.element.name_span.end as usize..it.element.start_tag().end;
    let with = |value: Option<&str>| {
        let (text, range) = (earlier.text(), attributes(&then));
        let edited = apply(text, &mut Vec::from_iter(then.writer.set(then.element, spelling, value)));
        edited[range.start..range.end + edited.len() - text.len()].to_owned()
    };
    (with(None) == now.version.text()[attributes(now)]).then(|| Splice::new(attributes(now), with(Some(value))))
}

/// The clipboard's text as a fragment, if it is nodes.
fn pasted_nodes(text: &str) -> Result<String, String> {
    let document = Document::parse("clipboard", format!("<Root>\n{text}\n</Root>"), 0);
    let parent = document.root.as_ref().filter(|root| {
        let are_nodes = !root.children.is_empty() && root.children.iter().all(|it| kinds::find(&it.name).is_some());
        are_nodes && document.problems.is_empty()
    });
    let parent = parent.ok_or("the clipboard holds no nodes; copy one here, or its XML from a file")?;
    let writer = Writer::new(&document.source.text, parent);
    Ok((0..parent.children.len()).map(|index| writer.copy(Child { parent, index })).collect::<Vec<_>>().join("\n"))
}

/// A race's first shared variable goes into `RaceGlobal.xml`, where all of the race's trees see it.
fn add_shared(workspace: &mut Workspace, path: &str, template: &Subject, draft: &Draft) -> Result<Outcome, String> {
    draft.check()?;
    let loaded = Loaded::of(workspace);
    let index = loaded.index();
    let board = index.shared_boards(path, template.element.span.start).first().copied();
    let path = board.map_or_else(|| index.race_global(path), |board| board.path.to_owned());
    if !workspace.files.contains_key(&path) {
        files::make(workspace, &path, Vec::new())?;
    }
    let before = workspace.editable(&path)?.version.clone();
    let (parent, writer) = before.at(board.map_or(0, |board| board.start)).zip(before.writer()).ok_or_else(gone)?;
    let race = Some(template.element.value("race")).filter(|race| !race.is_empty());
    let attributes = Vec::from_iter(race.map(|race| ("race".into(), race.into())));
    let new_board = Draft { name: "BlackBoard".into(), attributes, children: vec![draft.clone()] };
    let text = writer.compose(if board.is_some() { draft } else { &new_board });
    let after = workspace.splice(&path, vec![writer.insert(InsertionPoint::Inside(parent), &text)])?;
    Ok(Outcome::at(after.added_since(&before).last().map(|variable| after.id(variable))))
}

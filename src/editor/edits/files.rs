//! Makes, renames and deletes files. These act on the disk at once, and can be undone like any other step.

use super::declarations;
use super::includes::{self, relative};
use super::rename::Rewrites;
use super::subject::Subject;
use crate::editor::check;
use crate::editor::folder::check_new_name;
use crate::editor::loading::Loaded;
use crate::editor::workspace::{Id, OpenFile, Outcome, Saved, Version, Workspace};
use crate::project::loads::Storage;
use crate::scenarios;
use behavior_tree::diagnostic::Severity;
use behavior_tree::document::Element;
use behavior_tree::document::edit::{Draft, InsertionPoint, Writer};
use behavior_tree::tree::index::{Index, Location, Origin};
use behavior_tree::tree::{kind_of, kinds, paths, race_global_beside};
use std::collections::{BTreeMap, BTreeSet};

pub fn new_template(name: &str) -> Draft {
    let children = vec![Draft { name: "BehaviorTree".into(), ..Draft::default() }];
    Draft { name: "BehaviorTemplate".into(), attributes: vec![("name".into(), name.into())], children }
}

/// Makes a file with one empty template, named after it; or a `RaceGlobal.xml`, with none.
pub fn create(workspace: &mut Workspace, path: &str) -> Result<Outcome, String> {
    let file_name = &path[paths::folder(path).len()..];
    let name = Some(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem))
        .filter(|_| path != race_global_beside(path));
    if let Some(name) = name {
        Loaded::of(workspace).index().check_template_name(path, name)?;
    }
    make(workspace, path, Vec::from_iter(name.map(new_template)))?;
    Ok(at_first_template(&workspace.files[path].version))
}

fn at_first_template(version: &Version) -> Outcome {
    Outcome::at(version.elements().find(|it| it.is("BehaviorTemplate")).map(|template| version.id(template)))
}

/// A template that has a file to itself is copied with that file, and any other within its file.
pub fn duplicate_template(
    workspace: &mut Workspace,
    path: &str,
    subject: &Subject,
    name: &str,
) -> Result<Outcome, String> {
    Loaded::of(workspace).index().check_template_name(path, name)?;
    let (template, child) = (subject.template()?, subject.child()?);
    let spelling = template.attribute("name").map_or("name", |it| &it.name);
    let renaming = Vec::from_iter(subject.writer.set(template, spelling, Some(name)));
    if child.parent.children_named("BehaviorTemplate").count() > 1 {
        let copy = declarations::copy_changed(workspace, subject.version.id(template), renaming)?;
        let after = workspace.splice(path, vec![subject.writer.insert(InsertionPoint::After(child), &copy)])?;
        return Ok(Outcome::at(after.added_since(subject.version).next().map(|copy| after.id(copy))));
    }
    let codec = workspace.editable(path)?.saved.codec.clone()?;
    let new_path = format!("{}{name}.xml", paths::folder(path));
    add(workspace, &new_path, codec.encode(subject.version.spliced(renaming).text()))?;
    Ok(at_first_template(&workspace.files[&new_path].version))
}

pub fn make(workspace: &mut Workspace, path: &str, children: Vec<Draft>) -> Result<(), String> {
    let root = Draft { name: "Root".into(), attributes: Vec::new(), children };
    let text = format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{}\n", Writer::default().compose(&root));
    add(workspace, path, text.into_bytes())
}

fn add(workspace: &mut Workspace, path: &str, bytes: Vec<u8>) -> Result<(), String> {
    check_new_name(path, workspace.files.keys())
        .and_then(|()| workspace.add_file(path, OpenFile::new(Saved::new(path, bytes, None))))
        .map_err(|reason| format!("cannot make `{path}`: {reason}"))
}

pub fn delete(workspace: &mut Workspace, path: &str) -> Result<Outcome, String> {
    workspace.editable(path)?;
    workspace.remove_file(path).map_err(|reason| format!("cannot delete `{path}`: {reason}"))?;
    let scenarios = scenarios::beside(path);
    if workspace.open_text(&scenarios)?.text.is_none() {
        return Ok(Outcome::default());
    }
    workspace.write_text(&scenarios, None)?;
    Ok(Outcome::saying(None, [format!("`{scenarios}` goes too when you save")]))
}

/// Renames or moves a file, and edits it and the others so that each still finds what it did.
pub fn rename(workspace: &mut Workspace, path: &str, to: &str) -> Result<Outcome, String> {
    workspace.editable(path)?;
    if path == to {
        return Ok(Outcome::default());
    }
    let before = Loaded::of(workspace);
    check_new_name(to, workspace.files.keys().filter(|other| *other != path))
        .and_then(|()| workspace.move_file(path, to))
        .and_then(|()| match before.files.text(&scenarios::beside(path)) {
            Some(_) => workspace.move_text(&scenarios::beside(path), &scenarios::beside(to)),
            None => Ok(()),
        })
        .map_err(|reason| format!("cannot rename it to `{to}`: {reason}"))?;
    let (moved, revision) = (Move { before: &before, from: path, to }, workspace.revision);
    moved.redirect(&Loaded::of(workspace)).apply(workspace)?;
    moved.include_what_was_lost(workspace)?;
    let edited = workspace.files.iter().filter(|(_, file)| file.revision > revision);
    let edited: Vec<_> = edited.map(|(path, _)| format!("`{path}`")).collect();
    let followed = (!edited.is_empty()).then(|| format!("paths were edited to follow; save {}", edited.join(", ")));
    Ok(Outcome::saying(None, followed.into_iter().chain(new_error(&before, &Loaded::of(workspace)))))
}

struct Move<'a> {
    before: &'a Loaded,
    from: &'a str,
    to: &'a str,
}

impl<'a> Move<'a> {
    fn new_path(&self, path: &'a str) -> &'a str {
        if path == self.from { self.to } else { path }
    }

    /// Rewrites each `Include` and `Script` that no longer leads where it did. No text has changed yet.
    fn redirect(&self, after: &Loaded) -> Rewrites {
        let (old, new, mut rewrites) = (self.before.index(), after.index(), Rewrites::default());
        let includes_now = new.includes();
        for (at, target) in old.includes() {
            let (at, target) = (Location { path: self.new_path(at.path), ..at }, self.new_path(target));
            if !includes_now.contains(&(at, target)) {
                rewrites.set_value(&after.files, at, &relative(at.path, target));
            }
        }
        let found = |places: &[String]| places.iter().find(|path| after.files.read_script(path).is_ok()).cloned();
        for ((_, was), (at, is)) in old.scripts(self.from).into_iter().zip(new.scripts(self.to)) {
            if let Some(script) = found(was).filter(|script| found(is).as_ref() != Some(script)) {
                rewrites.set_value(&after.files, at, &relative(self.to, &script));
            }
        }
        rewrites
    }

    /// Files of one folder find each other without an `Include`. Those that the move has parted get one.
    fn include_what_was_lost(&self, workspace: &mut Workspace) -> Result<(), String> {
        let earlier = self.before.index();
        let needed = suppliers(self.before, &earlier);
        // The file's users come first: once one of them includes it, it sees that user's folder again.
        for is_users_turn in [true, false] {
            let loaded = Loaded::of(workspace);
            let index = loaded.index();
            let supplied = suppliers(&loaded, &index);
            for (&path, others) in needed.iter().filter(|(path, _)| (**path != self.from) == is_users_turn) {
                let path = self.new_path(path);
                let others = others.iter().map(|other| self.new_path(other));
                let lost = others.filter(|other| supplied.get(path).is_some_and(|found| !found.contains(other)));
                includes::add_missing(workspace, &index, path, lost.filter(|it| !is_users_turn || *it == self.to))?;
            }
        }
        Ok(())
    }
}

/// For each file with templates, the files from which its trees get subtrees, shared variables, events and functions.
fn suppliers<'a>(loaded: &'a Loaded, index: &'a Index) -> BTreeMap<&'a str, BTreeSet<&'a str>> {
    let mut found: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (path, template) in loaded.files.templates() {
        let variables = index.variables(path, template.span.start).into_iter();
        let shared = variables.filter(|it| matches!(it.origin, Origin::Shared(_))).filter_map(|it| it.element);
        let (members, declared) =
            (index.members(path, template.span.start), index.declarations_used(path, template.span.start));
        found.entry(path).or_default().extend(shared.chain(members).chain(declared).map(|at| at.path));
    }
    found
}

fn new_error(before: &Loaded, after: &Loaded) -> Option<String> {
    let errors = |loaded| check::problems(loaded).into_iter().filter(|problem| problem.severity == Severity::Error);
    let known: BTreeSet<_> = errors(before).map(|error| (error.element, error.attribute)).collect();
    let first = errors(after).find(|error| !known.contains(&(error.element, error.attribute.clone())))?;
    Some(format!("`{}` now has a problem: {}", first.file, first.message))
}

/// What would break without an element: the templates that use a template, or the files that use a file's root.
pub fn users(loaded: &Loaded, id: Id) -> Result<BTreeSet<String>, String> {
    let (index, (path, element)) = (loaded.index(), loaded.files.find(id)?);
    if element.is("BehaviorTemplate") {
        let uses = index.template_uses(path, element.span.start);
        let may_choose_it = |user: &str, node: &Element| {
            kind_of(node) == Some(&kinds::CHOSEN_SUBTREE)
                && index
                    .candidates(user, node.span.start)
                    .iter()
                    .any(|it| it.element.contains(path, element.span.start))
        };
        let users = loaded.files.templates().filter(|(user, template)| {
            uses.iter().any(|at| at.path == *user && template.span.range().contains(&(at.start as usize)))
                || template.descendants().any(|node| may_choose_it(user, node))
        });
        return Ok(users.map(|(_, template)| template.value("name").to_owned()).collect());
    }
    let includers = index.includes().into_iter().filter(|(_, target)| *target == path).map(|(at, _)| at.path);
    let supplied = suppliers(loaded, &index).into_iter().filter(|(_, others)| others.contains(path));
    Ok(includers.chain(supplied.map(|(user, _)| user)).filter(|user| *user != path).map(str::to_owned).collect())
}

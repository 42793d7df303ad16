//! What the page may ask. Each route takes JSON and gives JSON, or a message for the user.

use super::comparison::{self, Baseline};
use super::edits::{self, files, numbers};
use super::json::{read, write};
use super::loading::Files;
use super::state::{Editing, Editor, lock};
use super::workspace::{Id, Outcome, Side, Workspace};
use super::{fixes, scenarios, scope, uses, view, vocabulary};
use crate::scenarios::EXTENSION;
use serde::Deserialize;

/// Who asks, from the query of the request's address.
#[derive(Clone, Copy, Default)]
pub struct Caller<'a> {
    /// The revision that the page has, so that it is sent only the files that have changed.
    pub since: u64,
    /// Each has a history of its own. Callers that give none share one.
    pub tab: &'a str,
}

#[derive(Deserialize)]
struct AboutFile {
    path: String,
    #[serde(default)]
    to: String,
}

#[derive(Deserialize)]
struct AboutElement {
    id: Id,
}

#[derive(Deserialize)]
struct AboutScenario {
    name: String,
}

#[derive(Deserialize)]
struct Compare {
    baseline: Baseline,
}

#[derive(Deserialize)]
struct Save {
    overwrite: Option<Seen>,
}

/// A file that conflicts with the disk, and the revision at which the user saw how.
#[derive(Deserialize)]
struct Seen {
    path: String,
    revision: u64,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(flatten)]
    seen: Seen,
    winner: Side,
}

impl<'a> Caller<'a> {
    pub fn from_query(query: &'a str) -> Self {
        let value = |name| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        Self { since: value("since").and_then(|it| it.parse().ok()).unwrap_or(0), tab: value("tab").unwrap_or("") }
    }
}

pub fn answer(editor: &Editor, route: &str, caller: Caller, body: &[u8]) -> Result<String, String> {
    let files = || Files::of(&lock(&editor.editing).workspace);
    let id = || read::<AboutElement>(body).map(|about| about.id);
    match route.split_once('/').unwrap_or(("", route)) {
        ("try", route) => lock(&editor.trials).answer(route, body, &|template| files().load().runnable(template)),
        ("debug", route) => lock(&editor.debugging).answer(route, body),
        ("", "vocabulary") => write(&vocabulary::vocabulary()),
        ("", "copy") => write(&edits::copy(&lock(&editor.editing).workspace, id()?)?),
        ("", "problems") => write(&fixes::problems(&files().load())),
        ("", "scope") => write(&scope::scope(&files().load(), id()?)?),
        ("", "users") => write(&files::users(&files().load(), id()?)?),
        ("", "uses") => write(&uses::find(&files().load(), id()?)?),
        ("", "numbers") => write(&numbers::list(files().find(id()?)?.1)),
        ("", "scenarios") => write(&scenarios::replay_all(&files().load())),
        ("", "scenario") => write(&scenarios::open(&files().load(), id()?, &read::<AboutScenario>(body)?.name)?),
        ("", "route") => write(&scenarios::route_to(&files().load(), id()?)?),
        ("", "compare") => {
            let (saved, Compare { baseline }) = (Files::saved(&lock(&editor.editing).workspace), read(body)?);
            write(&comparison::compare(&files().load(), &saved, id()?, baseline)?)
        }
        _ => {
            let editing = &mut *lock(&editor.editing);
            let outcome = change(editor, editing, route, caller.tab, body);
            // A request that fails may have changed something first, as when one of two files could be saved.
            let warning = editing.recovery.keep(&editing.workspace);
            editing.links.update(&mut editing.workspace);
            let Outcome { focus, notice } = outcome?;
            write(&view::answer(
                editing,
                caller.since,
                caller.tab,
                Outcome::saying(focus, notice.into_iter().chain(warning)),
            ))
        }
    }
}

/// The routes that may change files. They are all answered with a snapshot.
fn change(editor: &Editor, editing: &mut Editing, route: &str, tab: &str, body: &[u8]) -> Result<Outcome, String> {
    let Editing { workspace, recovery, .. } = editing;
    let file = || read::<AboutFile>(body);
    match route {
        "refresh" => Ok(workspace.refresh()),
        "edit" => edits::perform(workspace, tab, read(body)?),
        "undo" => workspace.undo(tab),
        "redo" => workspace.redo(tab),
        "save" => save(editor, workspace, read(body)?),
        "create" => workspace.step(tab, None, |workspace| files::create(workspace, &file()?.path)),
        "rename" => workspace.step(tab, None, |workspace| files::rename(workspace, &file()?.path, &file()?.to)),
        "delete" => workspace.step(tab, None, |workspace| files::delete(workspace, &file()?.path)),
        "revert" => workspace.revert(tab, &file()?.path),
        "resolve" => {
            let Resolution { seen, winner } = read(body)?;
            workspace.resolve(tab, &seen.path, seen.revision, winner)
        }
        "recover" => recovery.restore(workspace),
        "discard-recovery" => Ok(recovery.discard(workspace)),
        _ => Err("there is no such request".into()),
    }
}

fn save(editor: &Editor, workspace: &mut Workspace, Save { overwrite }: Save) -> Result<Outcome, String> {
    let consent = overwrite.as_ref().map(|consent| (consent.path.as_str(), consent.revision));
    let merged = if consent.is_none() { workspace.refresh() } else { Outcome::default() };
    let (saved, refusals) = workspace.save(consent);
    let of_script =
        |path: &str| workspace.texts.get(path).filter(|_| !path.ends_with(EXTENSION))?.saved.bytes.as_deref();
    let bytes = |path: &str| workspace.files.get(path).map(|file| &*file.saved.bytes).or_else(|| of_script(path));
    let written = saved.iter().filter_map(|path| Some((&**path, bytes(path)?)));
    lock(&editor.debugging).saved(written);
    if refusals.is_empty() { Ok(merged) } else { Err(refusals.join("\n")) }
}

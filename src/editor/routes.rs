//! What the page may ask. Each route takes JSON and gives JSON, or a message for the user.

use super::json::{read, write};
use super::workspace::{Id, Outcome, Workspace};
use super::{Editor, check, edits, lock, view};
use behavior_tree::expression::{FUNCTIONS, KEYWORDS};
use behavior_tree::tree::kinds;
use behavior_tree::value::Type;
use serde::Deserialize;
use serde_json::json;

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
struct Save {
    overwrite: Option<Consent>,
}

/// The user has seen that this file changed on disk, as of this revision, and wants their own version.
#[derive(Deserialize)]
struct Consent {
    path: String,
    revision: u64,
}

/// `since` is the revision that the page has, so that it is sent only the files that have changed.
pub fn answer(editor: &Editor, route: &str, since: u64, body: &[u8]) -> Result<String, String> {
    let change = |work: &dyn Fn(&mut Workspace) -> Result<Outcome, String>| {
        let mut workspace = lock(&editor.workspace);
        let Outcome { focus, notice } = work(&mut workspace)?;
        write(&view::Answer { snapshot: view::snapshot(&workspace, since), focus, notice })
    };
    // Checking works on a copy, so that edits need not wait for it.
    let copy = || check::Files::of(&lock(&editor.workspace));
    let file = || read::<AboutFile>(body);
    match route {
        "vocabulary" => {
            write(&json!({ "kinds": kinds::ALL, "types": Type::ALL, "keywords": KEYWORDS, "functions": FUNCTIONS }))
        }
        "refresh" => change(&|workspace| Ok(workspace.refresh())),
        "edit" => change(&|workspace| edits::perform(workspace, read(body)?)),
        "undo" => change(&Workspace::undo),
        "redo" => change(&Workspace::redo),
        "save" => change(&|workspace| save(editor, workspace, read(body)?)),
        "create" => change(&|workspace| workspace.create(&file()?.path)),
        "rename" => change(&|workspace| file().and_then(|file| workspace.rename(&file.path, &file.to))),
        "delete" => change(&|workspace| workspace.delete(&file()?.path)),
        "revert" => change(&|workspace| workspace.revert(&file()?.path)),
        "copy" => write(&edits::copy(&lock(&editor.workspace), read::<AboutElement>(body)?.id)?),
        "problems" => write(&copy().problems()),
        _ => match route.split_once('/') {
            Some(("try", route)) => lock(&editor.trials).answer(route, body, &|template| copy().compile(template)),
            Some(("debug", route)) => lock(&editor.debugging).answer(route, body),
            _ => Err("there is no such request".into()),
        },
    }
}

fn save(editor: &Editor, workspace: &mut Workspace, Save { overwrite }: Save) -> Result<Outcome, String> {
    let consent = overwrite.as_ref().map(|consent| (consent.path.as_str(), consent.revision));
    let (saved, refusals) = workspace.save(consent);
    let written = saved.iter().filter_map(|path| Some((&**path, &*workspace.files.get(path)?.saved.bytes)));
    lock(&editor.debugging).saved(written);
    if refusals.is_empty() { Ok(Outcome::default()) } else { Err(refusals.join("\n")) }
}

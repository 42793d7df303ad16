//! Keeps, accepts and deletes scenarios, and lets them follow what is renamed.

use crate::editor::loading::Loaded;
use crate::editor::scenarios::template_of;
use crate::editor::workspace::{Id, Outcome, Workspace};
use crate::scenarios::{Damage, File, Named, beside, record};
use crate::trial::scenario::Scenario;
use behavior_tree::document::Element;
use behavior_tree::expression::quoted;

/// Changes the scenarios of a tree file. A damaged file is left alone.
fn rewrite(
    workspace: &mut Workspace,
    tree: &str,
    change: impl FnOnce(&File) -> Result<String, String>,
) -> Result<(), String> {
    let path = beside(tree);
    let text = workspace.open_text(&path)?.legible().unwrap_or_default();
    let damaged = |Damage { line, message }| format!("`{path}` is left alone until line {line} is mended: {message}");
    let file = File::read(&text).map_err(damaged)?;
    let changed = change(&file)?;
    if changed == file.replacing([].into()) { Ok(()) } else { workspace.retype_text(&path, &changed) }
}

pub fn keep(workspace: &mut Workspace, template: Id, name: &str, scenario: &Scenario) -> Result<Outcome, String> {
    if name.trim().is_empty() {
        return Err("a scenario needs a name".into());
    }
    let loaded = Loaded::of(workspace);
    let (tree, element) = loaded.files.find(template)?;
    let (text, mut notice) = (record(name, &loaded.runnable(template)?, scenario)?, None);
    rewrite(workspace, tree, |file| {
        if let Ok(earlier) = file.find(name) {
            if template_of(&loaded.files, tree, earlier).is_ok_and(|other| other.span != element.span) {
                return Err(format!("another template of this file has a scenario {}", quoted(name)));
            }
            notice = Some(format!("the earlier scenario {} was replaced", quoted(name)));
        }
        Ok(file.with(name, &text))
    })?;
    Ok(Outcome { focus: None, notice })
}

pub fn accept(workspace: &mut Workspace, tree: &str, name: &str) -> Result<Outcome, String> {
    let loaded = Loaded::of(workspace);
    rewrite(workspace, tree, |file| {
        let section = file.find(name)?;
        let template = loaded.files.versions[tree].id(template_of(&loaded.files, tree, section)?);
        Ok(file.replacing(file.replay(section, &loaded.runnable(template)?, |_, _| ()).amendments))
    })?;
    Ok(Outcome::default())
}

pub fn delete(workspace: &mut Workspace, tree: &str, name: &str) -> Result<Outcome, String> {
    rewrite(workspace, tree, |file| Ok(file.without(file.find(name)?))).map(|()| Outcome::default())
}

/// Renames something in the scenarios of the templates to which that applies. Gives a notice for a damaged file.
pub fn follow_rename(
    workspace: &mut Workspace,
    before: &Loaded,
    named: &Named,
    names: [&str; 2],
    applies: impl Fn(&str, &Element) -> bool,
) -> Option<String> {
    let mentions_it = |tree: &&String| before.files.text(&beside(tree)).is_some_and(|text| text.contains(names[0]));
    let failures = before.files.versions.keys().filter(mentions_it).filter_map(|tree| {
        let applies = |section: &_| template_of(&before.files, tree, section).is_ok_and(|it| applies(tree, it));
        rewrite(workspace, tree, |file| Ok(file.renaming(named, names, applies))).err()
    });
    failures.reduce(|all, next| format!("{all}; {next}"))
}

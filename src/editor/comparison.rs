//! How a template differs from its saved version, or from that in git's HEAD.

use super::loading::{Files, Loaded};
use super::workspace::{Id, gone};
use crate::diff::{Change, Verb, behavior, changes, templates};
use crate::project::disk::CatalogError;
use crate::project::loads::{self, Storage};
use crate::project::runnable;
use behavior_tree::document::Document;
use behavior_tree::tree::{Catalog, paths};
use serde::{Deserialize, Serialize};
use std::process::Command;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Baseline {
    Saved,
    Head,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Comparison {
    changes: Vec<ChangeView>,
    /// What the two versions choose differently, with their subtrees.
    behavior: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct ChangeView {
    verb: Verb,
    /// `None` if it was removed.
    element: Option<Id>,
    text: Option<String>,
}

/// The trees as they were last committed.
struct Head<'a>(&'a Files);

pub fn compare(loaded: &Loaded, saved: &Files, template: Id, baseline: Baseline) -> Result<Comparison, String> {
    let head = Head(saved);
    let earlier: &dyn Storage = match baseline {
        Baseline::Saved => saved,
        Baseline::Head => head.git(&["rev-parse", "--verify", "HEAD"]).map(|_| &head)?,
    };
    let (path, element) = loaded.files.find(template)?;
    let version = &loaded.files.versions[path];
    let Document { root, problems, .. } = Document::read(path, &earlier.read(path).unwrap_or(b"<Root/>".into()), 0);
    let root =
        root.ok_or_else(|| format!("that version cannot be read: {}", problems.first().map_or("", |it| &it.message)))?;
    let Some((was, _)) = templates(&root, version.root().ok_or_else(gone)?).find(|(_, is)| is.span == element.span)
    else {
        let added = |element| ChangeView { verb: Verb::Added, element: Some(version.id(element)), text: None };
        return Ok(Comparison {
            changes: element.descendants().map(added).collect(),
            behavior: vec!["it is new".into()],
        });
    };
    let compile = |loads: &[_]| runnable::compile(path, Some(was.value("name")), earlier, loads);
    let neighbours =
        saved.versions.keys().filter(|it| paths::folder(it) == paths::folder(path) && earlier.read(it).is_ok());
    let old = compile(&[]).or_else(|_| compile(&loads::load(neighbours.map(String::as_str), earlier)));
    let view = |Change { verb, element, text }| ChangeView {
        verb,
        element: (verb != Verb::Removed).then(|| version.id(element)),
        text,
    };
    Ok(Comparison {
        changes: changes(was, element).into_iter().map(view).collect(),
        behavior: behavior(old, loaded.runnable(template)),
    })
}

impl Head<'_> {
    fn git(&self, arguments: &[&str]) -> Result<Vec<u8>, String> {
        let output = Command::new("git").current_dir(self.0.folder.path()).args(arguments).output();
        let output = output.map_err(|error| format!("git cannot be run: {}", error.kind()))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let complaint = format!("git has no HEAD for this folder: {}", complaint.lines().next().unwrap_or_default());
        if output.status.success() { Ok(output.stdout) } else { Err(complaint) }
    }
}

impl Storage for Head<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.folder.check_path(path)?;
        self.git(&["cat-file", "blob", &format!("HEAD:./{path}")]).map_err(|_| "it is not in HEAD".into())
    }

    fn read_script(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.read_script(path)
    }

    fn catalog(&self, folder: &str) -> Result<Option<Catalog>, CatalogError> {
        self.0.catalog(folder)
    }

    fn real_path(&self, path: &str) -> String {
        path.to_owned()
    }
}

//! Which files load which, and where files are named.

use super::linked::{Index, Location};
use crate::tree::Script;
use std::collections::BTreeSet;

impl Index<'_> {
    /// What `loadTree` of this file reads: itself, its includes at any depth, and the `RaceGlobal.xml` beside each.
    pub fn loaded_with(&self, path: &str) -> Vec<&str> {
        let Some((load, file)) = self.home(path) else { return Vec::new() };
        let sources = load.project.sources();
        load.project.loaded_with(file).into_iter().map(|file| &*sources.get(file).path).collect()
    }

    /// The other files whose `loadTree` reads this one.
    pub fn loaded_by(&self, path: &str) -> BTreeSet<&str> {
        let mut found = BTreeSet::new();
        for project in self.loaded.iter().map(|load| load.project) {
            let Some(file) = project.find(path) else { continue };
            let others = project.paths().filter(|&(other, _)| other != file);
            found.extend(others.filter(|&(other, _)| project.loaded_with(other).contains(&file)).map(|(_, path)| path));
        }
        found
    }

    /// Every `Include` of every file: its `filename` value, and the path that it leads to, readable or not.
    pub fn includes(&self) -> BTreeSet<(Location<'_>, &str)> {
        let includes = self.loaded.iter().flat_map(|load| {
            let includes = load.project.files.iter().flat_map(|file| &file.includes);
            includes.map(|include| (load.locate(include.span), include.path.as_str()))
        });
        includes.collect()
    }

    /// Each `Script` of this file: its `filename` value, and the paths at which it is looked for, in order.
    pub fn scripts(&self, path: &str) -> Vec<(Location<'_>, &[String])> {
        let Some((load, file)) = self.home(path) else { return Vec::new() };
        let of_templates = load.library.templates.iter().filter_map(|template| template.script.as_ref());
        let scripts = of_templates.chain(&load.library.root_scripts).filter(|script| script.span.file == file);
        scripts.map(|Script { span, paths, .. }| (load.locate(*span), paths.as_slice())).collect()
    }
}

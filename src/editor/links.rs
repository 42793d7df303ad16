//! The files and scripts that each file brings in. Few edits change that, so it is kept from one to the next.

use super::loading::Loaded;
use super::workspace::Workspace;
use crate::scenarios;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Links {
    /// What the rest was worked out from: each file's path, and the `filename` values in it.
    names: Vec<(String, Option<Vec<String>>)>,
    /// For each file, all that `loadTree` of it reads, itself first.
    pub sees: BTreeMap<String, Vec<String>>,
}

impl Links {
    /// Also opens the paths at which scripts and scenarios are looked for, so that changes there are noticed.
    pub fn update(&mut self, workspace: &mut Workspace) {
        let names = workspace.files.iter().map(|(path, file)| {
            let links = file.version.elements().filter(|element| element.is("Include") || element.is("Script"));
            let values = links.map(|link| format!("{} {}", link.value("filename"), link.value("entry")));
            (path.clone(), file.version.root().map(|_| values.collect()))
        });
        let names: Vec<_> = names.collect();
        if names != self.names {
            let loaded = Loaded::of(workspace);
            let (index, paths) = (loaded.index(), || workspace.files.keys());
            let seen_from = |path| index.loaded_with(path).into_iter().map(str::to_owned).collect();
            self.sees = paths().map(|path| (path.clone(), seen_from(path))).collect();
            let places = paths().flat_map(|path| index.scripts(path)).flat_map(|(_, places)| places);
            let texts = Vec::from_iter(places.cloned().chain(paths().map(|path| scenarios::beside(path))));
            texts.iter().for_each(|path| drop(workspace.open_text(path)));
            self.names = names;
        }
    }
}

//! The files and scripts that each file brings in. Few edits change that, so it is kept from one to the next.

use super::folder::Stamp;
use super::loading::{Loaded, value_of};
use super::workspace::Workspace;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Links {
    /// What the rest was worked out from: each file's path, and the `filename` values in it.
    names: Vec<(String, Option<Vec<String>>)>,
    /// For each file, all that `loadTree` of it reads, itself first.
    pub sees: BTreeMap<String, Vec<String>>,
    /// Each path at which a script is looked for, and what was there at the last look.
    scripts: BTreeMap<String, Option<Stamp>>,
}

impl Links {
    /// A script that appears or changes alters the problems, so that counts as a change of the workspace.
    pub fn update(&mut self, workspace: &mut Workspace) {
        let names = workspace.files.iter().map(|(path, file)| {
            let links = file.version.elements().filter(|element| element.is("Include") || element.is("Script"));
            let values = links.map(|link| format!("{} {}", value_of(link, "filename"), value_of(link, "entry")));
            (path.clone(), file.version.root().map(|_| values.collect()))
        });
        let names: Vec<_> = names.collect();
        if names != self.names {
            let loaded = Loaded::of(workspace);
            let (index, paths) = (loaded.index(), || workspace.files.keys());
            let seen_from = |path| index.loaded_with(path).into_iter().map(str::to_owned).collect();
            self.sees = paths().map(|path| (path.clone(), seen_from(path))).collect();
            let places = paths().flat_map(|path| index.scripts(path)).flat_map(|(_, places)| places);
            self.scripts = places.map(|place| (place.clone(), None)).collect();
            self.names = names;
        }
        for (path, stamp) in &mut self.scripts {
            let before = std::mem::replace(stamp, workspace.folder.script_stamp(path));
            workspace.revision += u64::from(before != *stamp);
        }
    }
}

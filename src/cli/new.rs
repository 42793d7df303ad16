//! `behavior-tree new`: a small LÖVE game that runs at once, from an export. Its sources are in `examples/starter`.

use super::check;
use super::output::{Outcome, print};
use crate::export;
use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to put the game. It may already exist, if it has none of the game's files
    folder: PathBuf,
}

const TREES: &str = "trees";
const SCHEMA: &str = "types/behavior-tree.xsd";
/// The loader looks for this name.
const EXPORT: &str = "behavior_tree_export.lua";

const COPIED: [(&str, &str); 10] = [
    (".luarc.json", include_str!("../../examples/starter/luarc.json")),
    ("README.md", include_str!("../../examples/starter/README.md")),
    ("actions.lua", include_str!("../../examples/starter/actions.lua")),
    ("conf.lua", include_str!("../../examples/starter/conf.lua")),
    ("development.lua", include_str!("../../examples/starter/development.lua")),
    ("loader.lua", include_str!("../../examples/harvest/loader.lua")),
    ("main.lua", include_str!("../../examples/starter/main.lua")),
    ("trees/Guard.xml", include_str!("../../examples/starter/trees/Guard.xml")),
    ("trees/catalog.json", include_str!("../../examples/starter/trees/catalog.json")),
    ("types/behavior_tree.lua", include_str!("../../lua/types/behavior_tree.lua")),
];

pub fn run(Arguments { folder }: &Arguments) -> Outcome {
    refuse_taken_names(folder)?;
    for (name, text) in COPIED {
        create(&folder.join(name), text.as_bytes())?;
    }
    create(&folder.join(SCHEMA), super::schema::xsd().as_bytes())?;
    // An export knows its trees by the paths that the game will give.
    env::set_current_dir(folder).map_err(|error| format!("cannot enter {}: {error}", folder.display()))?;
    create(Path::new(EXPORT), &export::write(&check::sound_files(&[TREES.into()])?)?)?;
    print(&format!(
        "Made a LÖVE game in {}. From that folder:\n\n  \
         love .                     play it\n  \
         behavior-tree edit {TREES}   change its tree\n\n\
         Its README.md says what each file is for.\n",
        folder.display()
    ))?;
    Ok(ExitCode::SUCCESS)
}

/// A folder counts as a whole: trees that were already in `trees` would become part of the game.
fn refuse_taken_names(folder: &Path) -> Result<(), String> {
    let paths = COPIED.iter().map(|(path, _)| *path).chain([SCHEMA, EXPORT]);
    let mut taken: Vec<_> = paths.filter_map(|path| path.split('/').next()).collect();
    taken.retain(|name| folder.join(name).symlink_metadata().is_ok());
    taken.dedup();
    if taken.is_empty() {
        return Ok(());
    }
    Err(format!("{} already has {}, so nothing was written; name a new folder", folder.display(), taken.join(", ")))
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = written.and_then(|()| File::create_new(path)?.write_all(bytes));
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))
}

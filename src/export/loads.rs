//! What `loadTree` would give for each file, and `loadFolder` for each folder.
//!
//! A template may differ between the two, as a folder's files all see each other. Trees that come out the same are
//! written once.

use super::program::{self, HELPERS};
use super::scripts::Scripts;
use super::{lua, nodes};
use crate::project::loads::{Disk, Storage};
use behavior_tree::describe::parts;
use behavior_tree::tree::{Compiled, Options, Project, Select, paths};
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub struct Loads {
    pub scripts: Scripts,
    /// The source of each tree, with its number from 1.
    programs: HashMap<String, usize>,
    /// These two are by path.
    files: BTreeMap<String, String>,
    folders: BTreeMap<String, String>,
}

fn read(files: &[String]) -> Project {
    let mut project = Project::new();
    files.iter().for_each(|path| _ = project.open(path));
    project.read_with_real_paths(|path| Disk.read(path), |path| Some(Disk.real_path(path)));
    project
}

impl Loads {
    pub fn of(files: &[String]) -> Result<Self, String> {
        let mut folders: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for path in files.iter().map(|path| paths::normalize(path)) {
            folders.entry(paths::folder(&path).to_owned()).or_default().push(path);
        }
        let mut loads = Self::default();
        for (folder, mut files) in folders {
            files.sort();
            files.dedup();
            let catalog = Disk.catalog(&folder).ok().flatten();
            let options = Options { catalog: catalog.as_ref(), scripts: true, constants: &[] };
            let project = read(&files);
            let load = loads.describe(&project, &project.compile(Select::All, &options))?;
            loads.folders.insert(paths::normalize(&folder), load);
            for path in files {
                let (project, compiled) = compile_file(&path, &options);
                let load = loads.describe(&project, &compiled)?;
                loads.files.insert(path, load);
            }
        }
        Ok(loads)
    }

    /// A function that gives a `bt.ExportedLoad`. A file may well be sound only as a part of its folder.
    fn describe(&mut self, project: &Project, compiled: &Compiled) -> Result<String, String> {
        let rendered = |errors: bool| {
            let chosen = compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error() == errors);
            Vec::from_iter(chosen.map(|diagnostic| diagnostic.render(project.sources())))
        };
        if compiled.has_errors() {
            return Ok(format!("function() return {{problem = {}}} end", lua::string(&rendered(true).join("\n"))));
        }
        let mut trees = Vec::new();
        for tree in &compiled.trees {
            let next = self.programs.len() + 1;
            let number = self.programs.entry(program::source(tree, &mut self.scripts)?).or_insert(next);
            trees.push(lua::record([("name", lua::string(&tree.name)), ("program", number.to_string())]));
        }
        let events = compiled.trees.first().map_or(&[][..], |tree| &tree.events);
        let shared = compiled.shared.iter();
        let shared =
            shared.map(|(race, all)| (race.as_deref().unwrap_or(""), lua::list(all.iter().map(program::variable))));
        let load = lua::record([
            ("trees", lua::list(trees)),
            ("warnings", lua::data(&rendered(false))),
            ("events", lua::list(events.iter().map(|event| lua::data(&parts::event(event))))),
            ("shared", lua::record(shared)),
            ("constants", lua::record(project.constants().iter().map(|name| (&**name, "true".into())))),
            ("rootScripts", self.scripts.describe(&compiled.root_scripts, project.sources())?),
        ]);
        Ok(format!("function() return {load} end"))
    }

    /// A function of the helpers that compiled code calls.
    pub fn source(&self) -> String {
        let in_order = BTreeMap::from_iter(self.programs.iter().map(|(source, number)| (number, source.clone())));
        let by_path =
            |loads: &BTreeMap<String, String>| lua::record(loads.iter().map(|(path, it)| (&**path, it.clone())));
        format!(
            "function(helpers)\n{}local rawequal, MINUS, NAN = rawequal, -1.0, 0 / 0\n\
             return {{\nkinds = {},\nprograms = {},\nfiles = {},\nfolders = {},\n}}\nend",
            String::from_iter(HELPERS.map(|name| format!("local {name} = helpers.{name}\n"))),
            nodes::kinds(),
            lua::list(in_order.into_values()),
            by_path(&self.files),
            by_path(&self.folders),
        )
    }
}

/// The file's first template, and after it all the others that the option `name` could pick.
fn compile_file(path: &str, options: &Options) -> (Project, Compiled) {
    let mut project = read(&[path.to_owned()]);
    let first = Select::One { file: project.open(path), name: None };
    let mut compiled = project.compile(first, options);
    for path in Vec::from_iter(project.paths().map(|(_, path)| path.to_owned())) {
        project.open(&path);
    }
    let all = project.compile(Select::All, options);
    if compiled.trees.is_empty() && !all.has_errors() && !all.trees.is_empty() {
        return (project, all);
    }
    let known = compiled.trees.first().map(|tree| tree.name.clone());
    compiled.trees.extend(all.trees.into_iter().filter(|tree| Some(&tree.name) != known.as_ref()));
    (project, compiled)
}

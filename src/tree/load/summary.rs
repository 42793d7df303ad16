//! What is kept of a folder's load, so that an edit can be followed by a load of only the files that it reaches.
//!
//! Such a part is believed if it has no error and changes no file's interface. Otherwise the caller loads everything,
//! so every error comes from a whole load.

use super::library::Library;
use super::measure::Measure;
use super::options::Compiled;
use super::project::Project;
use crate::limits::{MAX_LOAD_BYTES, MAX_LOAD_NODES, MAX_PROBLEMS};
use crate::source::FileId;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone)]
pub struct Summary {
    /// In the order of the load, which decides who gives a shared variable its value.
    files: Vec<FileSummary>,
    /// Paths at which any change calls for a whole load: the scripts under `<Root>`, and files that have two paths.
    fragile: BTreeSet<String>,
    /// What counts towards the load's limits. Each part is added, so these are too high until the next whole load.
    nodes: usize,
    bytes: usize,
}

#[derive(Clone, Default)]
struct FileSummary {
    path: String,
    is_entry: bool,
    /// Whether it declares anything that every tree sees.
    is_global: bool,
    /// The files of the templates that its own name.
    uses: BTreeSet<usize>,
    includes: Vec<usize>,
    /// The paths at which its templates' scripts are looked for.
    scripts: Vec<String>,
    interface: u64,
    /// Rendered.
    warnings: Vec<String>,
}

/// Files, by their places in a summary.
struct Reach {
    /// Those that changed, and all that use them.
    compiled: BTreeSet<usize>,
    /// Those, and all that compiling them needs.
    read: BTreeSet<usize>,
}

impl Summary {
    /// `nodes` is what the trees count towards the load's limit.
    pub(super) fn new(
        project: &Project,
        (library, measures): (&Library, &[Measure]),
        compiled: &Compiled,
        interfaces: Vec<u64>,
        nodes: usize,
    ) -> Self {
        let summarize = |(id, interface): (FileId, u64)| {
            let file = &project.files[id as usize];
            let mut elements = file.root().into_iter().flat_map(|root| &root.children);
            FileSummary {
                path: project.sources().get(id).path.clone(),
                is_entry: file.is_entry,
                is_global: elements.any(|element| !element.is("BehaviorTemplate") && !element.is("Include")),
                includes: file.includes.iter().filter_map(|it| Some(project.find(&it.path)? as usize)).collect(),
                interface,
                ..FileSummary::default()
            }
        };
        let mut files: Vec<_> = (0..).zip(interfaces).map(summarize).collect();
        for (template, measure) in library.templates.iter().zip(measures) {
            let file = &mut files[template.span.file as usize];
            file.uses.extend(measure.names.iter().map(|&named| library.templates[named].span.file as usize));
            file.scripts.extend(template.script.iter().flat_map(|script| script.paths.clone()));
        }
        for warning in &compiled.diagnostics {
            files[warning.span.file as usize].warnings.push(warning.render(project.sources()));
        }
        let led_to =
            project.paths.iter().filter_map(|(path, file)| Some((path, &files[*file.as_ref().ok()? as usize].path)));
        let twice = led_to.filter(|(path, first)| path != first).flat_map(|(path, first)| [path, first]);
        let fragile = twice.chain(library.root_scripts.iter().flat_map(|script| &script.paths)).cloned().collect();
        Self { files, fragile, nodes, bytes: project.bytes_read }
    }

    /// The load's warnings, rendered and in order.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.files.iter().flat_map(|file| &file.warnings).map(String::as_str)
    }

    /// The part of the folder that has to be loaded again now that these files and scripts have other bytes. Its
    /// entries are the files that the change reaches. `None` if it has to be the whole.
    pub fn open_part(&self, changed: &[String]) -> Option<Project> {
        let (Reach { compiled, read }, mut project) = (self.reach(changed)?, Project::new());
        for place in read {
            let file = &self.files[place];
            project.open_as(&file.path, file.is_entry && compiled.contains(&place));
        }
        Some(project)
    }

    /// The summary that a whole load would give, if that would differ from the last only in the trees of this part.
    pub fn with_part(&self, changed: &[String], part: &Summary) -> Option<Summary> {
        let (Reach { compiled, read }, mut whole) = (self.reach(changed)?, self.clone());
        let loaded: HashMap<_, _> = part.files.iter().map(|file| (&file.path, file)).collect();
        for place in read {
            let (old, new) = (&mut whole.files[place], loaded.get(&self.files[place].path)?);
            // A file that was only read may owe a warning to a tree outside the part, or have lost one.
            let is_same =
                if compiled.contains(&place) { old.interface == new.interface } else { old.warnings == new.warnings };
            is_same.then(|| old.warnings.clone_from(&new.warnings))?;
        }
        (whole.nodes, whole.bytes) = (self.nodes + part.nodes, self.bytes + part.bytes);
        let has_all_warnings = [self, &whole].iter().all(|summary| summary.warnings().count() <= MAX_PROBLEMS);
        (has_all_warnings && whole.nodes <= MAX_LOAD_NODES && whole.bytes <= MAX_LOAD_BYTES).then_some(whole)
    }

    fn reach(&self, changed: &[String]) -> Option<Reach> {
        let places = || self.files.iter().enumerate();
        let (mut users, mut by_path) = (vec![Vec::new(); self.files.len()], HashMap::<_, Vec<_>>::new());
        for (place, file) in places() {
            file.uses.iter().for_each(|&used| users[used].push(place));
            file.scripts.iter().chain([&file.path]).for_each(|path| by_path.entry(path).or_default().push(place));
        }
        let touched = changed.iter().map(|path| by_path.get(path).filter(|_| !self.fragile.contains(path)));
        let touched = touched.collect::<Option<Vec<_>>>()?.into_iter().flatten().copied();
        let compiled = closure(touched, |place| users[place].iter());
        let global = places().filter(|(_, file)| file.is_global).map(|(place, _)| place);
        let needs = |place: usize| self.files[place].uses.iter().chain(&self.files[place].includes);
        let read = closure(compiled.iter().copied().chain(global), needs);
        compiled.iter().any(|&place| self.files[place].is_entry).then_some(Reach { compiled, read })
    }
}

/// These, and all that they lead to.
fn closure<'a, Next: Iterator<Item = &'a usize>>(
    starts: impl Iterator<Item = usize>,
    next: impl Fn(usize) -> Next,
) -> BTreeSet<usize> {
    let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(place) = waiting.pop() {
        if found.insert(place) {
            waiting.extend(next(place));
        }
    }
    found
}

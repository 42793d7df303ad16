//! Picks the templates to compile, and takes each through the steps.

use super::cache::Cache;
use super::draft::Disabled;
use super::expand::Expansion;
use super::interface::Interfaces;
use super::library::{Library, Template};
use super::measure::{Measure, measure};
use super::options::{Compiled, Options, Select};
use super::project::Project;
use super::report::Report;
use super::summary::Summary;
use super::variables::{Variables, find_offer};
use super::{constants, cost, scope, warnings};
use crate::expression::quoted;
use crate::limits::MAX_LOAD_NODES;
use crate::source::{FileId, Span};
use crate::tree::{Catalog, Event, GameFunction, Home, Node, Script, Tree};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

impl Project {
    /// Every template and race of the project is in reach, whichever file brought it in.
    pub fn compile(&self, what: Select, options: &Options) -> Compiled {
        compile(self, what, options, false).0
    }

    /// Also gives a summary for the next reload, if there is no error.
    pub fn compile_folder(&self, options: &Options) -> (Compiled, Option<Summary>) {
        compile(self, Select::All, options, true)
    }
}

fn compile(project: &Project, what: Select, options: &Options, summarizes: bool) -> (Compiled, Option<Summary>) {
    let mut report = Report::new();
    let mut library = Library::read(project, options.scripts, Disabled::Dropped, &mut report);
    if let Some(root) = project.files.iter().filter(|file| file.is_entry).find_map(|file| file.root()) {
        constants::apply(options.constants, &mut library, root.name_span, &mut report);
    }
    let chosen = choose(project, &library, what, &mut report);
    let interfaces = summarizes.then(|| Interfaces::of(project, &library, options));
    let measures = measure(&mut library, &chosen, options.catalog, &mut report);
    let mut compiler = Compiler {
        project,
        library: &library,
        catalog: options.catalog,
        measures: &measures,
        events: library.events.compile(),
        functions: library.functions.compile(),
        scripts: BTreeMap::new(),
        cache: Cache::default(),
        cost: 0,
    };
    let mut trees = compiler.trees(&chosen, &mut report);
    if matches!(what, Select::One { .. }) && report.errors() > 0 {
        trees.clear();
    }
    // A tree with errors is missing here, and may be the one that reads a sensed variable.
    if report.errors() == 0 {
        warnings::idle_sensors(&trees, &mut report);
    }
    let shared = library.races.iter().map(|(race, board)| {
        let variables = board.declarations.iter().filter_map(|declaration| declaration.variable(Home::Shared));
        (race.map(str::to_owned), variables.collect())
    });
    let mut seen = HashSet::new();
    let compiled = Compiled {
        trees,
        diagnostics: report.finish(),
        scripts: compiler.scripts.into_values().collect(),
        root_scripts: library.root_scripts.iter().filter(|script| seen.insert(&script.paths)).cloned().collect(),
        shared: shared.collect(),
    };
    let summary = interfaces.filter(|_| !compiled.has_errors()).map(|interfaces| {
        let interfaces = interfaces.finish(&library, &measures, &compiled.trees);
        Summary::new(project, (&library, &measures), &compiled, interfaces, compiler.cost)
    });
    (compiled, summary)
}

fn choose(project: &Project, library: &Library, what: Select, report: &mut Report) -> Vec<usize> {
    match what {
        Select::One { file, name } => Vec::from_iter(choose_one(project, library, file, name, report)),
        Select::All => {
            let is_entry = |&index: &usize| project.files[library.templates[index].span.file as usize].is_entry;
            (0..library.templates.len()).filter(is_entry).collect()
        }
    }
}

fn choose_one(
    project: &Project,
    library: &Library,
    file: FileId,
    name: Option<&str>,
    report: &mut Report,
) -> Option<usize> {
    let found = match name {
        Some(name) => library.names.get(name).copied(),
        None => library.templates.iter().position(|template| template.span.file == file),
    };
    let root = project.files[file as usize].root()?;
    if found.is_none() && report.errors() == 0 {
        let names = library.templates.iter().map(|template| template.name);
        let message = match name {
            Some(name) => format!("there is no template {}{}", quoted(name), report.suggest(name, names)),
            None => "the file has no template; add a `BehaviorTemplate`".into(),
        };
        report.error(root.name_span, message);
    }
    found
}

struct Compiler<'a> {
    project: &'a Project,
    library: &'a Library<'a>,
    catalog: Option<&'a Catalog>,
    measures: &'a [Measure],
    events: Arc<[Event]>,
    functions: Arc<[GameFunction]>,
    scripts: BTreeMap<Span, Script>,
    cache: Cache,
    /// What the admitted trees count towards the limit of a load.
    cost: usize,
}

impl<'a> Compiler<'a> {
    fn trees(&mut self, chosen: &[usize], report: &mut Report) -> Vec<Tree> {
        let used: HashSet<usize> = self.measures.iter().flat_map(|measure| &measure.uses).copied().collect();
        let mut trees = Vec::new();
        for (index, members) in self.admit(chosen, &used, report) {
            let scripts = self.note_scripts(&members);
            let build = |report: &mut Report| self.tree(index, &members, scripts, report);
            let outcome = if used.contains(&index) {
                // A subtree may read its users' variables, and they report those that are really missing.
                report.attempt(|report| Some(build(report)).filter(|outcome| !outcome.lacks_variables))
            } else {
                Some(build(report))
            };
            trees.extend(outcome.and_then(|outcome| outcome.tree));
        }
        trees
    }

    /// The chosen templates that are within the limits, each with all the templates in its tree.
    fn admit(
        &mut self,
        chosen: &[usize],
        used: &HashSet<usize>,
        report: &mut Report,
    ) -> Vec<(usize, Vec<&'a Template<'a>>)> {
        let mut admitted = Vec::new();
        for &index in chosen {
            let (template, measure) = (&self.library.templates[index], &self.measures[index]);
            self.note_scripts(&[template]);
            if let Some(excess) = measure.excess() {
                // Whatever uses it is past the limit too, and one message is enough.
                if !used.contains(&index) {
                    report.error(template.span, format!("the template {} {excess}", quoted(template.name)));
                }
                continue;
            }
            if !measure.is_worth_expanding() {
                continue;
            }
            let is_disabled_subtree = template.has_elements && measure.is_named;
            if template.root.is_none() && !template.is_broken && !is_disabled_subtree {
                report.error(template.span, template.emptiness());
            }
            let members = scope::members(index, self.library, self.measures);
            self.cost = self.cost.saturating_add(cost::in_nodes(measure, &members, self.library, self.catalog));
            if self.cost > MAX_LOAD_NODES {
                let message = "with this template, one load is over the limit of 1,000,000 nodes, counting \
                               variables, parameters and expressions too; use large subtrees less often, or split the folder";
                report.error(template.span, message);
                return Vec::new();
            }
            admitted.push((index, members));
        }
        admitted
    }

    /// The scripts of one tree, in the order they run.
    fn note_scripts(&mut self, members: &[&Template]) -> Vec<Script> {
        let scripts = members.iter().enumerate();
        let scripts = scripts.filter_map(|(place, member)| Some(Script { main: place == 0, ..member.script.clone()? }));
        let scripts: Vec<Script> = scripts.collect();
        for script in &scripts {
            self.scripts.entry(script.span).or_insert_with(|| script.clone()).main &= script.main;
        }
        scripts
    }

    fn tree(
        &mut self,
        index: usize,
        members: &[&'a Template<'a>],
        mut scripts: Vec<Script>,
        report: &mut Report,
    ) -> Outcome {
        let (main, sources, errors) = (members[0], self.project.sources(), report.errors());
        let variables = Variables::join(members, self.library, self.catalog, sources, report);
        let mut expansion = Expansion::new(self.library, self.catalog, variables, &mut self.cache, report);
        expansion.run(main, self.measures[index].nodes);
        let Expansion { nodes, variables, lookups, mut script_uses, .. } = expansion;
        self.require_functions(&nodes, report);
        for script in &mut scripts {
            let uses = script_uses.remove(&script.span).unwrap_or_default();
            script.only_under = uses.into_iter().collect::<Option<_>>().unwrap_or_default();
        }
        let is_broken =
            report.errors() > errors || lookups.unreported > 0 || members.iter().any(|member| member.is_broken);
        let tree = (!is_broken && !nodes.is_empty()).then(|| Tree {
            name: main.name.to_owned(),
            race: main.race.map(str::to_owned),
            description: main.description.clone(),
            nodes,
            variables: variables.list,
            events: self.events.clone(),
            functions: self.functions.clone(),
            scripts,
            sources: sources.clone(),
        });
        Outcome { tree, lacks_variables: lookups.unknown > 0 }
    }

    /// The game has to supply the functions that a tree calls, but not all that its files declare.
    fn require_functions(&self, nodes: &[Node], report: &mut Report) {
        let Some(catalog) = self.catalog.filter(|_| !self.functions.is_empty()) else { return };
        let called: BTreeSet<_> = nodes.iter().flat_map(Node::formulas).flat_map(|it| it.expr.calls()).collect();
        for function in called.into_iter().map(|id| &self.functions[id as usize]) {
            find_offer(&catalog.functions, "function", &function.name, function.span, report);
        }
    }
}

struct Outcome {
    tree: Option<Tree>,
    lacks_variables: bool,
}

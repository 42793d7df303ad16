//! All that the files of a load declare: templates, races, events, functions and scripts.

use super::attributes::{Attributes, advice_for_element, text};
use super::board::Board;
use super::declaration::Place;
use super::draft::{self, Disabled, Draft};
use super::events::Events;
use super::functions::Functions;
use super::project::Project;
use super::report::Report;
use super::{other_tools, paths};
use crate::document::Element;
use crate::expression::quoted;
use crate::source::{Sources, Span};
use crate::tree::Script;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

const VERSION: f64 = 1.0;

pub struct Template<'a> {
    pub name: &'a str,
    /// Its name.
    pub span: Span,
    pub element: Span,
    pub race: Option<&'a str>,
    pub description: Option<Arc<str>>,
    /// `None` if it has no node, or all are disabled.
    pub root: Option<Draft<'a>>,
    /// Whether its `<BehaviorTree>` has any element, enabled or not.
    pub has_elements: bool,
    pub board: Board<'a>,
    pub script: Option<Script>,
    /// Whether an error has been reported in it.
    pub is_broken: bool,
}

impl<'a> Template<'a> {
    /// Its nodes, in file order.
    pub fn nodes(&self) -> impl Iterator<Item = &Draft<'a>> {
        let mut unseen = Vec::from_iter(&self.root);
        std::iter::from_fn(move || unseen.pop().inspect(|node| unseen.extend(node.children.iter().rev())))
    }

    /// What to say when it has no root.
    pub fn emptiness(&self) -> String {
        let advice =
            if self.has_elements { "all are disabled, so enable one" } else { "put one in its `BehaviorTree`" };
        format!("the template {} is empty: it has no child node; {advice}", quoted(self.name))
    }
}

#[derive(Default)]
pub struct Library<'a> {
    pub templates: Vec<Template<'a>>,
    pub names: HashMap<&'a str, usize>,
    pub races: BTreeMap<Option<&'a str>, Board<'a>>,
    /// Each `<BlackBoard>` under a `<Root>`, with its race.
    pub race_elements: Vec<(Option<&'a str>, Span)>,
    pub events: Events<'a>,
    pub functions: Functions,
    pub root_scripts: Vec<Script>,
    /// An include could not be read, so an unknown template, event or function is most likely there.
    pub lacks_templates: bool,
    /// A file that is neither an entry nor included is a `RaceGlobal.xml`; this says that one is unreadable.
    pub lacks_variables: bool,
}

impl<'a> Library<'a> {
    pub fn read(project: &'a Project, allows_scripts: bool, disabled: Disabled, report: &mut Report) -> Self {
        let (included, lacks_templates) = project.check_files(report);
        let mut library = Library { lacks_templates, ..Library::default() };
        for (file, is_included) in project.files.iter().zip(included).filter(|(file, _)| !file.is_repeat) {
            let (sources, folder) = (project.sources(), &file.folder);
            let mut reader = Reader { sources, folder, allows_scripts, disabled, report };
            match file.root().filter(|root| reader.accepts(root)) {
                Some(root) => root.children.iter().for_each(|element| reader.top_level(element, &mut library)),
                None => {
                    library.lacks_templates |= is_included;
                    library.lacks_variables |= !is_included && !file.is_entry;
                }
            }
        }
        library
    }

    /// What to do about a template that is not there, to end a message with.
    pub fn advice_for_template(&self, name: &str, report: &Report) -> String {
        match report.suggest(name, self.templates.iter().map(|template| template.name)) {
            none if none.is_empty() => "; if it is in another file, add an `Include`".into(),
            suggestion => suggestion,
        }
    }
}

/// Reads one file.
struct Reader<'r> {
    sources: &'r Sources,
    folder: &'r str,
    allows_scripts: bool,
    disabled: Disabled,
    report: &'r mut Report,
}

impl Reader<'_> {
    /// Whether the file is in our format at all.
    fn accepts(&mut self, root: &Element) -> bool {
        if let Some(message) = other_tools::describe(root) {
            self.report.error(root.name_span, message);
            return false;
        }
        if !root.is("Root") {
            let message = format!("the outermost element must be `Root`, not {}", quoted(&root.name));
            self.report.error(root.name_span, message);
            return false;
        }
        if let Some(written) = root.attribute("version") {
            let version = text(written).parse().unwrap_or(f64::NAN);
            if version != VERSION {
                let advice = if version > VERSION { "update behavior_tree" } else { "write `version=\"1\"`" };
                let found = quoted(text(written));
                let message = format!("the file has version {found}, but only version {VERSION} can be read; {advice}");
                self.report.error(written.value_span, message);
                return false;
            }
        }
        Attributes::only(root, &["version"], self.report);
        true
    }

    fn top_level<'a>(&mut self, element: &'a Element, library: &mut Library<'a>) {
        if element.is("Include") {
            Attributes::of_leaf(element, &["filename"], self.report).required("filename", self.report);
        } else if element.is("BlackBoard") {
            let race = Attributes::only(element, &["race"], self.report).filled("race").map(text);
            let mut board = Board::default();
            board.read(element, Place::Race, self.sources, self.report);
            library.race_elements.push((race, element.span));
            library.races.entry(race).or_default().merge(board, self.sources, self.report);
        } else if element.is("Script") {
            library.root_scripts.extend(self.script(element, &["filename"]));
        } else if element.is("Event") {
            library.events.read(element, self.sources, self.report);
        } else if element.is("Function") {
            library.functions.read(element, self.sources, self.report);
        } else if element.is("BehaviorTemplate") {
            let template = self.template(element);
            self.enter(template, library);
        } else {
            self.refuse(element, "Root", &["BehaviorTemplate", "BlackBoard", "Event", "Function", "Include", "Script"]);
            library.lacks_templates = true;
        }
    }

    fn enter<'a>(&mut self, mut template: Template<'a>, library: &mut Library<'a>) {
        if let Some(&first) = library.names.get(template.name) {
            let (name, first) = (quoted(template.name), self.sources.file_and_line(library.templates[first].span));
            self.report.error(template.span, format!("there is a template {name} already, at {first}; rename one"));
            template.is_broken = true;
        } else if !template.name.is_empty() {
            library.names.insert(template.name, library.templates.len());
        }
        if template.race.is_some() {
            library.races.entry(template.race).or_default();
        }
        library.templates.push(template);
    }

    fn template<'a>(&mut self, element: &'a Element) -> Template<'a> {
        let errors = self.report.errors();
        let attributes = Attributes::only(element, &["name", "race", "description"], self.report);
        let name = attributes.required("name", self.report);
        let (name, span) = name.map_or(("", element.name_span), |name| (text(name), name.value_span));
        let (mut tree, mut script, mut board, mut is_understood) = (None, None, Board::default(), true);
        for child in &element.children {
            if child.is("BehaviorTree") {
                self.keep_one(&mut tree, child);
            } else if child.is("Script") {
                self.keep_one(&mut script, child);
            } else if child.is("BlackBoard") {
                Attributes::only(child, &[], self.report);
                board.read(child, Place::Template, self.sources, self.report);
            } else {
                self.refuse(child, "BehaviorTemplate", &["BehaviorTree", "BlackBoard", "Script"]);
                is_understood = false;
            }
        }
        if let Some(tree) = tree {
            Attributes::only(tree, &[], self.report);
        } else if is_understood {
            self.report.error(element.name_span, "this template needs a `BehaviorTree`");
        }
        Template {
            name,
            span,
            element: element.span,
            race: attributes.filled("race").map(text),
            description: attributes.description(),
            root: tree.and_then(|tree| draft::read(tree, self.disabled, self.sources, self.report)),
            has_elements: tree.is_some_and(|tree| !tree.children.is_empty()),
            script: script.and_then(|script| self.script(script, &["filename", "entry"])),
            board,
            is_broken: self.report.errors() > errors,
        }
    }

    fn keep_one<'a>(&mut self, kept: &mut Option<&'a Element>, element: &'a Element) {
        if kept.is_some() {
            self.report.error(element.name_span, format!("a template has only one `{}`; remove one", element.name));
        }
        kept.get_or_insert(element);
    }

    fn script(&mut self, element: &Element, names: &[&'static str]) -> Option<Script> {
        if !self.allows_scripts {
            self.report.error(element.name_span, "scripts are turned off for this tree; remove the `Script`");
            return None;
        }
        let attributes = Attributes::of_leaf(element, names, self.report);
        let written: Vec<_> = names.iter().map(|name| attributes.required(name, self.report)).collect();
        let written: Vec<_> = written.into_iter().collect::<Option<_>>()?;
        let paths = paths::of_script(self.folder, text(written[0]));
        let entry = written.get(1).map(|entry| text(entry).to_owned());
        Some(Script { paths, entry, main: false, span: written[0].value_span, only_under: Vec::new() })
    }

    fn refuse(&mut self, element: &Element, parent: &str, offered: &[&str]) {
        let advice = advice_for_element(element, offered, self.report);
        self.report.error(element.name_span, format!("`{parent}` has no element {}{advice}", quoted(&element.name)));
    }
}

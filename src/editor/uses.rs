//! Every place in the folder that uses an action, a template or something that is declared.

use super::loading::{Files, Loaded};
use super::workspace::Id;
use crate::project::loads::Storage;
use crate::script::{self, Role};
use behavior_tree::document::Element;
use behavior_tree::source::Source;
use behavior_tree::tree::index::{Index, Location, References};
use behavior_tree::tree::{code_in, kind_of, kinds};
use serde::Serialize;
use std::collections::{BTreeSet, VecDeque};

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Use {
    file: String,
    line: usize,
    /// `None` in a script.
    element: Option<Id>,
    text: String,
    /// How it is used, if the text does not say.
    note: Option<String>,
}

struct Search<'a> {
    files: &'a Files,
    index: &'a Index<'a>,
    found: BTreeSet<Use>,
}

/// `id` is a declaration, a template, or a node that runs the action.
pub fn find(loaded: &Loaded, id: Id) -> Result<BTreeSet<Use>, String> {
    let (files, index) = (&loaded.files, &loaded.index());
    let ((path, element), mut search) = (files.find(id)?, Search { files, index, found: BTreeSet::new() });
    if kind_of(element) == Some(&kinds::action::KIND) {
        let name = element.value("behavior");
        files.nodes_of_action(name).for_each(|(path, node)| search.add(path, node.span.start, None));
        search.add_from_all_scripts(name);
    } else if element.is("BehaviorTemplate") {
        let chosen = index.candidate_uses(path, element.span.start).mentions.into_keys();
        index
            .template_uses(path, element.span.start)
            .into_iter()
            .chain(chosen)
            .for_each(|at| search.add(at.path, at.start, None));
    } else {
        search.declaration(Location { path, start: element.span.start, end: element.span.end });
    }
    Ok(search.found)
}

impl<'a> Search<'a> {
    /// Goes on into each subtree that has a parameter bound to it.
    fn declaration(&mut self, start: Location<'a>) {
        let (mut unseen, mut seen) = (VecDeque::from([start]), BTreeSet::new());
        while let Some(at) = unseen.pop_front() {
            let Some(references) = self.index.references(at.path, at.start).filter(|_| seen.insert(at)) else {
                continue;
            };
            let note = (at != start).then(|| format!("as `{}`", references.name));
            let bindings = references.bindings.iter().filter(|_| at == start);
            references.mentions.keys().chain(bindings).for_each(|at| self.add(at.path, at.start, note.clone()));
            unseen.extend(self.bound_parameters(&references));
            if references.is_known_to_lua() {
                self.add_from_all_scripts(references.name);
            } else if at == start {
                references.scripts.iter().for_each(|places| self.add_from_script(places, references.name));
            }
        }
    }

    fn bound_parameters(&self, references: &References) -> Vec<Location<'a>> {
        let mut found = Vec::new();
        for (at, mention) in &references.mentions {
            let Some(node) = self.files.versions.get(at.path).and_then(|version| version.at(at.start)) else {
                continue;
            };
            let written = mention.attribute;
            if node.is("SubTree")
                && code_in(node, written).is_some_and(|it| written.value[it].trim() == references.name)
            {
                let named = self.index.templates(at.path).into_iter().filter(|it| it.name == node.value("template"));
                for template in named.chain(self.index.candidates(at.path, at.start)) {
                    let variables = self.index.variables(template.element.path, template.element.start).into_iter();
                    found.extend(variables.filter(|it| it.name == written.name).filter_map(|it| it.element));
                }
            }
        }
        found
    }

    fn add(&mut self, path: &str, offset: u32, note: Option<String>) {
        let Some((version, element)) = self.files.versions.get(path).and_then(|it| Some((it, it.at(offset)?))) else {
            return;
        };
        let (line, _) = version.document().source.line_at(element.span.start);
        self.found.insert(Use {
            file: path.into(),
            line,
            element: Some(version.id(element)),
            text: tag(element),
            note,
        });
    }

    fn add_from_all_scripts(&mut self, name: &str) {
        let (index, files) = (self.index, self.files);
        files.versions.keys().flat_map(|path| index.scripts(path)).for_each(|(_, it)| self.add_from_script(it, name));
    }

    fn add_from_script(&mut self, places: &[String], name: &str) {
        let read = |path: &String| Some(Source::new(path, script::decode(&self.files.read_script(path).ok()?)));
        let Some(source) = places.iter().find_map(read) else { return };
        for found in script::uses(&source.text, name) {
            let (line, range) = source.line_at(found.span.start as u32);
            let note = (found.role == Role::Write).then(|| "written".into());
            let (file, text) = (source.path.clone(), source.text[range].trim().into());
            self.found.insert(Use { file, line, element: None, text, note });
        }
    }
}

fn tag(element: &Element) -> String {
    let attributes = element.attributes.iter().map(|it| format!(" {}=\"{}\"", it.name, it.value));
    element.name.clone() + &String::from_iter(attributes)
}

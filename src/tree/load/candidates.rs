//! The templates that a chosen subtree may run. They are needed to measure a tree, and so before it has variables.

use super::attributes::{braced, items};
use super::declaration::Declaration;
use super::draft::Draft;
use super::library::{Library, Template};
use super::report::Report;
use crate::document::Attribute;
use crate::expression::quoted;
use crate::limits::{MAX_LOAD_NODES, MAX_MATCHED_BYTES};
use crate::source::Span;
use crate::tree::kind::Holds;
use crate::value::Values;
use std::collections::{HashMap, HashSet};

/// What was found for one chosen subtree.
#[derive(Default)]
pub struct Candidates {
    /// Each once: in the order they are listed, and by name within a pattern.
    pub templates: Vec<usize>,
    /// The `values` that name them, if there is no `among`.
    pub values: Values,
    /// The first name or pattern that fits no template, and where to say so.
    missing: Option<(String, Span)>,
    is_over_limit: bool,
}

/// The candidates of each chosen subtree in the library, by the span of its element's name.
pub fn find_all(library: &Library) -> HashMap<Span, Candidates> {
    let mut finder = None;
    let mut found = HashMap::new();
    for template in &library.templates {
        for node in template.nodes().filter(|node| node.is_chosen()) {
            let finder = finder.get_or_insert_with(|| Finder::new(library));
            found.insert(node.element.name_span, finder.find(node, template));
        }
    }
    found
}

impl Candidates {
    /// Whether nothing is wrong with them. If something is, it is reported.
    pub fn check(&self, node: &Draft, library: &Library, report: &mut Report) -> bool {
        if self.is_over_limit {
            let message = "with this `SubTree`, one load is over the limit of 1,000,000 candidates, or of 64 MiB of \
                           template names compared with patterns; list fewer in `among`";
            report.error(node.element.name_span, message);
        } else if let Some((name, span)) = self.missing.as_ref().filter(|_| !library.lacks_templates) {
            let advice = library.advice_for_template(name, report);
            let message = match quoted(name) {
                pattern if name.contains('*') => format!("no template matches {pattern}{advice}"),
                name if self.values.is_any() => format!("there is no template {name}{advice}"),
                name => format!("this variable may be {name}, but there is no such template{advice}"),
            };
            report.error(*span, message);
        }
        !self.is_over_limit && self.missing.is_none()
    }
}

struct Finder<'l> {
    library: &'l Library<'l>,
    /// The templates in the order of their names.
    sorted: Vec<(&'l str, usize)>,
    /// The values that templates give to each name. `None` where they disagree.
    listed: HashMap<&'l str, Option<&'l Values>>,
    candidates_left: usize,
    bytes_left: usize,
}

impl<'l> Finder<'l> {
    fn new(library: &'l Library<'l>) -> Self {
        let mut sorted: Vec<_> = library.names.iter().map(|(&name, &index)| (name, index)).collect();
        sorted.sort_unstable();
        let mut listed = HashMap::new();
        let boards = library.templates.iter().map(|template| &template.board).chain(library.races.values());
        for Declaration { name, values, .. } in boards.flat_map(|board| &board.declarations) {
            if !values.is_any() {
                listed.entry(*name).or_insert(Some(values)).take_if(|known| *known != values);
            }
        }
        Self { library, sorted, listed, candidates_left: MAX_LOAD_NODES, bytes_left: MAX_MATCHED_BYTES }
    }

    fn find(&mut self, node: &Draft, template: &'l Template<'l>) -> Candidates {
        let mut found = Candidates::default();
        let Some(chooser) = node.naming(Holds::Template) else { return found };
        let outcome = if let Some(among) = node.naming(Holds::Name) {
            items(among)
                .try_for_each(|item| self.add(&among.value[item.clone()], among.span_of(item), true, &mut found))
        } else {
            let values = self.values_of(chooser, template).cloned().unwrap_or_default();
            found.values = values.clone();
            values.iter().try_for_each(|name| self.add(name, chooser.value_span, false, &mut found))
        };
        if outcome.is_none() {
            return Candidates { is_over_limit: true, ..Candidates::default() };
        }
        let mut seen = HashSet::new();
        found.templates.retain(|&index| seen.insert(index));
        found
    }

    /// The values of the variable that `{name}` is likely to mean. Each tree checks that it does mean such a one.
    fn values_of(&self, chooser: &Attribute, template: &'l Template<'l>) -> Option<&'l Values> {
        let name = chooser.value[braced(chooser)?].trim_ascii();
        if let Some((event, field)) = name.split_once('.') {
            return Some(&self.library.events.find(event)?.1.fields.find(field)?.values);
        }
        let nearest = template.board.find(name).or_else(|| self.library.races.get(&template.race)?.find(name));
        nearest.map(|it| &it.values).filter(|values| !values.is_any()).or_else(|| *self.listed.get(name)?)
    }

    /// Adds the templates that one name or pattern stands for. `None` past a limit.
    fn add(&mut self, name: &str, span: Span, may_be_pattern: bool, found: &mut Candidates) -> Option<()> {
        let before = found.templates.len();
        self.bytes_left = self.bytes_left.checked_sub(name.len())?;
        if let Some((prefix, _)) = name.split_once('*').filter(|_| may_be_pattern) {
            let from = self.sorted.partition_point(|&(name, _)| name < prefix);
            for &(other, index) in self.sorted[from..].iter().take_while(|(other, _)| other.starts_with(prefix)) {
                self.bytes_left = self.bytes_left.saturating_sub(other.len() + name.len());
                if self.bytes_left == 0 {
                    return None;
                }
                found.templates.extend(fits(other, name).then_some(index));
            }
        } else {
            found.templates.extend(self.library.names.get(name));
        }
        let added = found.templates.len() - before;
        if added == 0 {
            found.missing.get_or_insert_with(|| (name.to_owned(), span));
        }
        self.candidates_left = self.candidates_left.saturating_sub(added.max(1));
        (self.candidates_left > 0).then_some(())
    }
}

/// Whether a name fits a pattern in which each `*` stands for any text.
pub fn fits(name: &str, pattern: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return name == pattern };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(text) = name.strip_prefix(first).and_then(|text| text.strip_suffix(last)) else { return false };
    middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1)).is_some()
}

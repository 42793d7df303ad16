//! Links subtrees to their templates, and works out what each would expand to without expanding it.

use super::attributes::text;
use super::declaration::Declaration;
use super::draft::Draft;
use super::library::{Library, Template};
use super::report::Report;
use super::{formula, graph};
use crate::expression::{count_terms, quoted};
use crate::limits::{MAX_DEPTH, MAX_FILE_BYTES, MAX_NODES, MAX_TERMS};
use crate::source::Span;
use crate::tree::kind::Holds;
use std::collections::HashSet;

/// Checking this much text can take half a second, and a tree that is past a limit is to be refused quickly.
const SLOW_BYTES: usize = 2 << 20;

/// A template with its subtrees expanded. The sums saturate.
#[derive(Clone, Default)]
pub struct Measure {
    pub nodes: usize,
    pub depth: usize,
    /// The attributes of its nodes and the parameters of its subtrees, as written.
    pub bytes: usize,
    /// The names, values and operators in its expressions.
    pub terms: usize,
    pub action_parameters: usize,
    /// The parameters of its subtrees, for each use.
    pub bindings: usize,
    /// What its own parameters add to each use of it.
    parameters: usize,
    parameter_bytes: usize,
    /// The templates that it names itself, each once, in file order.
    pub uses: Vec<usize>,
    /// Whether another template names it, even if nothing is left of it to use.
    pub is_named: bool,
    /// Whether a cycle or an expression past a limit has been reported in it.
    is_refused: bool,
}

impl Measure {
    /// Counts a part whose root stands below `depth` nodes.
    fn add(&mut self, part: &Measure, depth: usize) {
        self.depth = self.depth.max(depth + part.depth);
        for (sum, more) in [
            (&mut self.nodes, part.nodes),
            (&mut self.bytes, part.bytes.saturating_add(part.parameter_bytes)),
            (&mut self.terms, part.terms),
            (&mut self.action_parameters, part.action_parameters),
            (&mut self.bindings, part.bindings.saturating_add(part.parameters)),
        ] {
            *sum = sum.saturating_add(more);
        }
        self.is_refused |= part.is_refused;
    }

    /// Whether to look for its other problems.
    pub fn is_worth_expanding(&self) -> bool {
        !self.is_refused || self.bytes < SLOW_BYTES
    }

    /// The limit that it is past, as the end of a sentence about the template.
    pub fn excess(&self) -> Option<String> {
        let excess = if self.depth > MAX_DEPTH {
            format!("is nested deeper than the limit of {MAX_DEPTH}")
        } else if self.nodes > MAX_NODES {
            "has more than the limit of 100,000 nodes".into()
        } else if self.bytes > MAX_FILE_BYTES {
            format!("has more than the limit of {} MiB of attributes", MAX_FILE_BYTES >> 20)
        } else if self.terms > MAX_TERMS {
            "has more than the limit of 2,000,000 names, values and operators in its expressions".into()
        } else {
            return None;
        };
        Some(if self.uses.is_empty() { excess } else { excess + ", once its subtrees are expanded" })
    }
}

/// Measures the templates that `starts` lead to. Drops each `SubTree` whose template is wholly disabled.
pub fn measure(library: &mut Library, starts: &[usize], report: &mut Report) -> Vec<Measure> {
    let mut edges = vec![Vec::new(); library.templates.len()];
    for (template, edges) in library.templates.iter().zip(&mut edges) {
        template.root.iter().for_each(|root| list_edges(root, library, edges));
    }
    let order = graph::post_order(&edges, starts.iter().copied(), |cycle, span| {
        let cycle = graph::show_cycle(cycle, |member| quoted(library.templates[member].name));
        report.error(span, format!("these subtrees form a cycle, which would never end: {cycle}"));
    });
    let mut measures = vec![None; library.templates.len()];
    for &index in &order {
        let mut root = library.templates[index].root.take();
        let mut walk = Walk { library, measures: &measures, report, sum: Measure::default(), is_broken: false };
        root.take_if(|root| !walk.keeps(root, 1));
        let Walk { mut sum, is_broken, .. } = walk;
        let mut named = HashSet::new();
        sum.uses.retain(|&used| named.insert(used));
        let template = &mut library.templates[index];
        template.root = root;
        template.is_broken |= is_broken;
        let parameter_bytes = template.board.parameters().map(Declaration::bytes).sum();
        measures[index] = Some(Measure { parameters: template.board.parameters().count(), parameter_bytes, ..sum });
    }
    let mut measures: Vec<Measure> = measures.into_iter().map(Option::unwrap_or_default).collect();
    order.iter().flat_map(|&index| &edges[index]).for_each(|&(target, _)| measures[target].is_named = true);
    measures
}

fn list_edges(draft: &Draft, library: &Library, edges: &mut Vec<(usize, Span)>) {
    let name = draft.naming(Holds::Template);
    edges.extend(name.and_then(|name| Some((*library.names.get(text(name))?, name.value_span))));
    draft.children.iter().for_each(|child| list_edges(child, library, edges));
}

struct Walk<'w, 'a> {
    library: &'w Library<'a>,
    measures: &'w [Option<Measure>],
    report: &'w mut Report,
    sum: Measure,
    is_broken: bool,
}

impl Walk<'_, '_> {
    /// Whether anything is left of the node. If so, it is counted.
    fn keeps(&mut self, draft: &mut Draft, depth: usize) -> bool {
        let had_children = !draft.children.is_empty();
        draft.children.retain_mut(|child| self.keeps(child, depth + 1));
        if (had_children && draft.children.is_empty()) || !self.link(draft, depth) {
            return false;
        }
        self.count(draft, depth);
        true
    }

    /// Apart from `keeps`, so that the recursion's frames stay small.
    #[inline(never)]
    fn count(&mut self, draft: &Draft, depth: usize) {
        let is_refused = !formula::are_within_limits(draft, self.report);
        self.is_broken |= is_refused;
        let attributes = draft.element.attributes.iter();
        let node = Measure {
            nodes: 1,
            bytes: attributes.map(|written| (written.value_span.end - written.name_span.start) as usize).sum(),
            terms: draft.expressions().map(|(written, within)| count_terms(&written.value[within])).sum(),
            action_parameters: draft.naming(Holds::Behavior).map_or(0, |_| draft.parameters.len()),
            is_refused,
            ..Measure::default()
        };
        self.sum.add(&node, depth);
    }

    /// Counts what a `SubTree` brings in. False if that is wholly disabled.
    #[inline(never)]
    fn link(&mut self, draft: &mut Draft, depth: usize) -> bool {
        let Some(written) = draft.naming(Holds::Template) else { return true };
        let (name, templates) = (text(written), &self.library.templates);
        let Some(&target) = self.library.names.get(name) else {
            if !self.library.lacks_templates {
                let advice = match self.report.suggest(name, templates.iter().map(|template| template.name)) {
                    none if none.is_empty() => "; if it is in another file, add an `Include`".into(),
                    suggestion => suggestion,
                };
                self.report.error(written.value_span, format!("there is no template {}{advice}", quoted(name)));
            }
            self.is_broken = true;
            return true;
        };
        match (&self.measures[target], &templates[target]) {
            (Some(measure), Template { root: Some(_), .. }) => {
                self.sum.add(measure, depth);
                self.sum.uses.push(target);
                draft.target = Some(target);
            }
            (Some(_), Template { is_broken: false, has_elements: true, .. }) => return false,
            (Some(_), template @ Template { is_broken: false, .. }) => {
                self.report.error(template.span, template.emptiness());
                self.is_broken = true;
            }
            (Some(_), _) => self.is_broken = true,
            // Only a template on a cycle has yet to be measured.
            (None, _) => (self.sum.is_refused, self.is_broken) = (true, true),
        }
        true
    }
}

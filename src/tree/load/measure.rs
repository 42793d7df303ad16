//! Links subtrees to their templates, and works out what each would expand to without expanding it.

use super::attributes::{locate, text};
use super::board::Board;
use super::candidates::{self, Candidates};
use super::declaration::Declaration;
use super::draft::Draft;
use super::graph;
use super::library::{Library, Template};
use super::report::Report;
use crate::expression::{count_terms, quoted, within_limits, words_before_brackets};
use crate::limits::{MAX_DEPTH, MAX_FILE_BYTES, MAX_NODES, MAX_TERMS};
use crate::source::Span;
use crate::tree::kind::Holds;
use crate::tree::{Catalog, kinds};
use crate::value::Type;
use std::collections::{HashMap, HashSet};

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
    /// The values that pass through the host: each result and argument of one of the game's functions, each `if`, and
    /// each live or output parameter.
    pub temporaries: usize,
    /// The nodes that the host has to know about: each `On`, `Send`, `ForEach` and candidate.
    pub hosted: usize,
    /// Its private variables: the parameters of its subtrees for each use, fields for each `On`, and lists.
    pub bindings: usize,
    /// What its own parameters add to each use of it.
    parameters: usize,
    parameter_bytes: usize,
    /// The templates that it names itself, each once, in file order.
    pub uses: Vec<usize>,
    /// Those, and the ones that it names in vain, as they are wholly disabled.
    pub names: Vec<usize>,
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
            (&mut self.temporaries, part.temporaries),
            (&mut self.hosted, part.hosted),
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
pub fn measure(
    library: &mut Library,
    starts: &[usize],
    catalog: Option<&Catalog>,
    report: &mut Report,
) -> Vec<Measure> {
    let candidates = candidates::find_all(library);
    let edges: Vec<_> = library.templates.iter().map(|template| list_edges(template, library, &candidates)).collect();
    let order = graph::post_order(&edges, starts.iter().copied(), |cycle, span| {
        // Chosen subtrees can close a million cycles.
        if report.is_full() {
            return;
        }
        let cycle = graph::show_cycle(cycle, |member| quoted(library.templates[member].name));
        report.error(span, format!("these subtrees form a cycle, which would never end: {cycle}"));
    });
    let mut measures = vec![None; library.templates.len()];
    for &index in &order {
        let mut root = library.templates[index].root.take();
        let (board, candidates, sum) = (&library.templates[index].board, &candidates, Measure::default());
        let mut walk = Walk { library, catalog, board, candidates, measures: &measures, report, sum, is_broken: false };
        root.take_if(|root| !walk.keeps(root, 1));
        let Walk { mut sum, is_broken, .. } = walk;
        let mut named = HashSet::new();
        sum.uses.retain(|&used| named.insert(used));
        let template = &mut library.templates[index];
        template.root = root;
        template.is_broken |= is_broken;
        let parameter_bytes = template.board.parameters().map(Declaration::bytes).sum();
        sum.names = edges[index].iter().map(|&(target, _)| target).collect();
        measures[index] = Some(Measure { parameters: template.board.parameters().count(), parameter_bytes, ..sum });
    }
    let mut measures: Vec<Measure> = measures.into_iter().map(Option::unwrap_or_default).collect();
    order.iter().flat_map(|&index| &edges[index]).for_each(|&(target, _)| measures[target].is_named = true);
    measures
}

/// The templates that one names, and where.
fn list_edges(template: &Template, library: &Library, candidates: &HashMap<Span, Candidates>) -> Vec<(usize, Span)> {
    let mut edges = Vec::new();
    for node in template.nodes() {
        let Some(name) = node.naming(Holds::Template) else { continue };
        if let Some(candidates) = candidates.get(&node.element.name_span) {
            let span = node.naming(Holds::Name).unwrap_or(name).value_span;
            edges.extend(candidates.templates.iter().map(|&target| (target, span)));
        } else {
            edges.extend(library.names.get(text(name)).map(|&target| (target, name.value_span)));
        }
    }
    edges
}

struct Walk<'w, 'a> {
    library: &'w Library<'a>,
    catalog: Option<&'w Catalog>,
    /// That of the template being measured.
    board: &'w Board<'a>,
    candidates: &'w HashMap<Span, Candidates>,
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
        let is_refused = !are_within_limits(draft, self.report);
        self.is_broken |= is_refused;
        let attributes = draft.element.attributes.iter();
        let mut node = Measure {
            nodes: 1,
            bytes: attributes.map(|written| (written.value_span.end - written.name_span.start) as usize).sum(),
            terms: draft.expressions().map(|(written, within)| count_terms(&written.value[within])).sum(),
            action_parameters: if draft.naming(Holds::Template).is_some() { 0 } else { draft.parameters.len() },
            temporaries: self.temporaries(draft),
            hosted: usize::from(
                draft.is_chosen() || draft.naming(Holds::Event).or(draft.naming(Holds::List)).is_some(),
            ),
            bindings: usize::from(draft.naming(Holds::List).is_some()),
            is_refused,
            ..Measure::default()
        };
        let heard = draft.naming(Holds::Event).filter(|_| draft.kind == Some(&kinds::on::KIND));
        if let Some((_, event)) = heard.and_then(|name| self.library.events.find(text(name))) {
            node.bindings += event.fields.declarations.len();
            node.bytes += event.field_bytes;
        }
        // Each candidate has a `SubTree` of its own, which may bind all the same attributes.
        let candidates = if draft.is_chosen() { draft.targets.len() } else { 0 };
        (0..=candidates).for_each(|_| self.sum.add(&node, depth));
    }

    /// At most how many the node needs.
    fn temporaries(&self, draft: &Draft) -> usize {
        let of_call = |name: &str| match self.library.functions.find(name) {
            Some((_, declared)) => 1 + declared.function.takes.len(),
            None => usize::from(name.eq_ignore_ascii_case("if")),
        };
        let calls = draft.expressions().flat_map(|(written, within)| words_before_brackets(&written.value[within]));
        let action = self.catalog.zip(draft.naming(Holds::Behavior)).and_then(|(it, name)| it.actions.get(text(name)));
        let details = draft.parameters.iter().filter_map(|written| action?.details.get(&written.name));
        calls.map(of_call).sum::<usize>() + details.filter(|it| it.live || it.output).count()
    }

    /// Counts what a `SubTree` brings in. False if that is wholly disabled.
    #[inline(never)]
    fn link(&mut self, draft: &mut Draft, depth: usize) -> bool {
        if let Some(candidates) = self.candidates.get(&draft.element.name_span) {
            let is_sound = candidates.check(draft, self.library, self.report);
            self.is_broken |= !is_sound;
            draft.chosen_from = candidates.values.clone();
            let kept = candidates.templates.iter().filter(|&&target| self.link_to(target, draft, depth + 1)).count();
            return kept > 0 || candidates.templates.is_empty() || !is_sound;
        }
        let Some(written) = draft.fixed_template() else { return true };
        let name = text(written);
        let Some(&target) = self.library.names.get(name) else {
            if !self.library.lacks_templates {
                let advice = match self.board.find(name).filter(|it| it.ty == Some(Type::String)) {
                    Some(_) => {
                        format!("; for the one that the variable names, write {}", quoted(&format!("{{{name}}}")))
                    }
                    None => self.library.advice_for_template(name, self.report),
                };
                self.report.error(written.value_span, format!("there is no template {}{advice}", quoted(name)));
            }
            self.is_broken = true;
            return true;
        };
        self.link_to(target, draft, depth)
    }

    /// Counts one template, whose root stands below `depth` nodes. False if it is wholly disabled.
    fn link_to(&mut self, target: usize, draft: &mut Draft, depth: usize) -> bool {
        match (&self.measures[target], &self.library.templates[target]) {
            (Some(measure), Template { root: Some(_), .. }) => {
                self.sum.add(measure, depth);
                self.sum.uses.push(target);
                draft.targets.push(target);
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

/// Whether a node's expressions are within their limits, which is far quicker to tell than whether they are sound.
fn are_within_limits(draft: &Draft, report: &mut Report) -> bool {
    let errors = report.errors();
    for (written, within) in draft.expressions() {
        if let Err(problem) = within_limits(&written.value[within.clone()]) {
            report.add(locate(problem, written, &within));
        }
    }
    report.errors() == errors
}

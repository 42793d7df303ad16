//! A template's nodes, checked against the catalog as far as that needs no variables.

use super::attributes::{Attributes, braced, is_foreign, literal, text};
use super::report::Report;
use crate::document::{Attribute, Element};
use crate::expression::quoted;
use crate::source::{Sources, Span};
use crate::tree::kind::{Absent, Children, Holds, Kind};
use crate::tree::kinds;
use crate::value::{Type, Value, Values};
use std::collections::HashMap;
use std::ops::Range;

/// What any node may carry.
const COMMON: [&str; 3] = ["label", "id", "disabled"];

/// What becomes of a node with `disabled="true"`.
#[derive(Clone, Copy, PartialEq)]
pub enum Disabled {
    Dropped,
    Kept,
}

pub struct Draft<'a> {
    pub element: &'a Element,
    /// `None` for an unknown element. What is inside it is still checked.
    pub kind: Option<&'static Kind>,
    pub id: Option<&'a str>,
    pub label: Option<&'a str>,
    /// One for each of the kind's attributes.
    pub attributes: Vec<Option<&'a Attribute>>,
    /// The `weight` or `score` that the parent asks of its children.
    pub rank: Option<&'a Attribute>,
    pub parameters: Vec<&'a Attribute>,
    pub children: Vec<Draft<'a>>,
    /// The template that a `SubTree` names, or a chosen one's candidates, once `measure` has found them.
    pub targets: Vec<usize>,
    /// The `values` that a chosen subtree's candidates were taken from, if it has no `among`.
    pub chosen_from: Values,
}

impl<'a> Draft<'a> {
    /// The attribute that names something, such as an action, a variable or a template.
    pub fn naming(&self, holds: Holds) -> Option<&'a Attribute> {
        self.attributes[self.kind?.attributes.iter().position(|attribute| attribute.holds == holds)?]
    }

    /// Whether it is a `SubTree` whose template a variable chooses.
    pub fn is_chosen(&self) -> bool {
        self.kind == Some(&kinds::CHOSEN_SUBTREE)
    }

    /// The attribute that names a `SubTree`'s template, unless a variable chooses that.
    pub fn fixed_template(&self) -> Option<&'a Attribute> {
        self.naming(Holds::Template).filter(|_| !self.is_chosen())
    }

    /// Each attribute that holds an expression, and where in its value that stands.
    pub fn expressions(&self) -> impl Iterator<Item = (&'a Attribute, Range<usize>)> {
        let declared = self.kind.iter().flat_map(|kind| kind.attributes).zip(&self.attributes);
        let whole = declared.filter(|(declared, _)| declared.holds.is_expression());
        let whole = whole.filter_map(|(_, &written)| written).chain(self.rank);
        let parameters = self.naming(Holds::Template).into_iter().chain(self.parameters.iter().copied());
        let parameters = parameters.filter_map(|written| Some((written, braced(written)?)));
        whole.map(|written| (written, 0..written.value.len())).chain(parameters)
    }
}

/// The node in a `<BehaviorTree>`, unless it has none that is enabled.
pub fn read<'a>(tree: &'a Element, disabled: Disabled, sources: &Sources, report: &mut Report) -> Option<Draft<'a>> {
    let nodes = Reader { sources, disabled, report, ids: HashMap::new() }.children(tree, Parent::Known(None));
    if let Some(second) = nodes.get(1) {
        let message = "`BehaviorTree` takes one child; put these nodes in a `Priority` or a `Sequence`";
        report.error(second.element.name_span, message);
        return Some(unknown(tree, nodes));
    }
    nodes.into_iter().next()
}

/// Whether an attribute of this name has a meaning of its own on this kind of node, and so is never a parameter.
pub fn is_reserved(kind: &'static Kind, name: &str) -> bool {
    is_foreign(name) || known_names(kind).any(|known| known.eq_ignore_ascii_case(name))
}

/// Unlike [`kinds::find`], it tells a chosen subtree from a fixed one.
pub fn kind_of(element: &Element) -> Option<&'static Kind> {
    let kind = kinds::find(&element.name)?;
    let is_chosen = *kind == kinds::subtree::KIND && element.attribute("template").and_then(braced).is_some();
    Some(if is_chosen { &kinds::CHOSEN_SUBTREE } else { kind })
}

/// What a node's attribute holds, if it is one that a kind declares for itself or asks of its children.
pub fn holds(node: &Element, name: &str) -> Option<Holds> {
    let asked = kinds::ALL.iter().filter_map(|kind| kind.child_attribute.as_ref());
    let mut declared = kind_of(node)?.attributes.iter().chain(asked);
    declared.find(|declared| declared.name.eq_ignore_ascii_case(name)).map(|declared| declared.holds)
}

/// Whether a node passes this attribute on to its action, its template or its event.
pub fn is_parameter(node: &Element, name: &str) -> bool {
    kind_of(node).is_some_and(|kind| kind.takes_parameters() && !is_reserved(kind, name))
}

/// The part of an attribute's value in which names are variables. For tools, which have only a node's element.
pub fn code_in(node: &Element, written: &Attribute) -> Option<Range<usize>> {
    match holds(node, &written.name) {
        Some(holds) if holds.is_expression() || holds == Holds::Variable => Some(0..written.value.len()),
        holds if holds == Some(Holds::Template) || is_parameter(node, &written.name) => braced(written),
        _ => None,
    }
}

/// The kinds whose children carry an attribute for them, each with that attribute's name.
fn ranks() -> impl Iterator<Item = (&'static Kind, &'static str)> {
    kinds::ALL.iter().filter_map(|&kind| Some((kind, kind.child_attribute?.name)))
}

fn known_names(kind: &'static Kind) -> impl Iterator<Item = &'static str> {
    kind.attributes.iter().map(|attribute| attribute.name).chain(COMMON).chain(ranks().map(|(_, name)| name))
}

fn unknown<'a>(element: &'a Element, children: Vec<Draft<'a>>) -> Draft<'a> {
    let (attributes, parameters, targets, chosen_from) = Default::default();
    Draft {
        element,
        kind: None,
        id: None,
        label: None,
        attributes,
        rank: None,
        parameters,
        children,
        targets,
        chosen_from,
    }
}

#[derive(Clone, Copy)]
enum Parent {
    /// `None` above the root.
    Known(Option<&'static Kind>),
    Unknown,
}

struct Reader<'a, 'r> {
    sources: &'r Sources,
    disabled: Disabled,
    report: &'r mut Report,
    ids: HashMap<&'a str, Span>,
}

impl<'a> Reader<'a, '_> {
    fn children(&mut self, element: &'a Element, parent: Parent) -> Vec<Draft<'a>> {
        let mut drafts = Vec::with_capacity(element.children.len());
        for child in &element.children {
            if self.disabled == Disabled::Dropped && self.is_disabled(child) {
                continue;
            }
            let kind = kinds::find(&child.name);
            let children = self.children(child, kind.map_or(Parent::Unknown, |kind| Parent::Known(Some(kind))));
            let is_emptied = children.is_empty() && !child.children.is_empty();
            if !is_emptied || kind.is_none_or(|kind| kind.children == Children::None) {
                self.add(&mut drafts, child, parent, children);
            }
        }
        drafts
    }

    fn is_disabled(&mut self, element: &Element) -> bool {
        let written = element.attribute("disabled").filter(|attribute| !text(attribute).is_empty());
        written.and_then(|written| literal(written, Type::Bool, "disabled", self.report)) == Some(Value::Bool(true))
    }

    /// Apart from `children`, so that the recursion's frames stay small.
    #[inline(never)]
    fn add(&mut self, drafts: &mut Vec<Draft<'a>>, element: &'a Element, parent: Parent, children: Vec<Draft<'a>>) {
        let Some(kind) = kind_of(element) else {
            self.refuse_element(element);
            return drafts.push(unknown(element, children));
        };
        self.count_children(element, kind, &children);
        let written = Attributes::sort(element, known_names(kind), self.report);
        let attributes = kind.attributes.iter().map(|wanted| self.attribute(&written, kind, wanted)).collect();
        let asked = if let Parent::Known(Some(parent)) = parent { parent.child_attribute } else { None };
        let rank = asked.and_then(|wanted| self.attribute(&written, kind, &wanted));
        if !kind.takes_parameters() {
            let own = kind.attributes.iter().chain(&asked).map(|attribute| attribute.name);
            written.refuse_others(&own.chain(COMMON).collect::<Vec<_>>(), self.report);
        }
        if let Parent::Known(parent) = parent {
            self.refuse_stray_ranks(&written, parent);
        }
        if *kind == kinds::cooldown::KIND {
            self.refuse_nameless_sharing(&written);
        }
        let (id, label) = (self.id(&written), written.filled("label").map(text));
        let parameters = if kind.takes_parameters() { written.others } else { Vec::new() };
        drafts.push(Draft { kind: Some(kind), id, label, attributes, rank, parameters, ..unknown(element, children) });
    }

    fn refuse_element(&mut self, element: &Element) {
        let name = quoted(&element.name);
        let names = kinds::ALL.iter().flat_map(|kind| kind.names).copied();
        let advice = match self.report.suggest(&element.name, names) {
            none if none.is_empty() && element.children.is_empty() => {
                format!("; to run an action, write `<Action behavior=\"{}\"/>`", name.trim_matches('`'))
            }
            suggestion => suggestion,
        };
        self.report.error(element.name_span, format!("there is no node {name}{advice}"));
    }

    fn count_children(&mut self, element: &Element, kind: &Kind, children: &[Draft]) {
        let (span, problem) = match (kind.children, children) {
            (Children::One, []) => (element.name_span, "needs a child"),
            (Children::Many, []) => (element.name_span, "needs at least one child"),
            (Children::None, [first, ..]) => (first.element.name_span, "takes no child; move this node out of it"),
            (Children::One, [_, second, ..]) => {
                (second.element.name_span, "takes one child; put its children in a `Sequence` or a `Priority`")
            }
            _ => return,
        };
        self.report.error(span, format!("`{}` {problem}", element.name));
    }

    fn attribute(
        &mut self,
        written: &Attributes<'a>,
        kind: &Kind,
        wanted: &crate::tree::kind::Attribute,
    ) -> Option<&'a Attribute> {
        let name = wanted.name;
        if wanted.absent != Absent::Refused {
            return written.filled(name);
        }
        // Elsewhere a misspelt name is refused as unknown, but here it would be taken for a parameter.
        if kind.takes_parameters()
            && written.get(name).is_none()
            && let Some(slip) = written.misspelling(name, self.report)
        {
            let message = format!("the attribute `{name}` is missing; did you mean it by {}?", quoted(&slip.name));
            self.report.error(slip.name_span, message);
            return None;
        }
        written.required(name, self.report)
    }

    fn refuse_stray_ranks(&mut self, written: &Attributes, parent: Option<&Kind>) {
        let asked = parent.and_then(|parent| parent.child_attribute).map(|attribute| attribute.name);
        for (owner, name) in ranks().filter(|&(_, name)| Some(name) != asked) {
            if let Some(stray) = written.get(name) {
                let message = format!("`{name}` is only for a child of `{}`; remove it", owner.name());
                self.report.error(stray.name_span, message);
            }
        }
    }

    fn refuse_nameless_sharing(&mut self, written: &Attributes) {
        let shared = written.filled("shared").filter(|shared| text(shared).eq_ignore_ascii_case("true"));
        if let Some(shared) = shared.filter(|_| written.filled("name").is_none()) {
            self.report.error(shared.name_span, "agents share a Cooldown by its name; add `name`, or remove `shared`");
        }
    }

    fn id(&mut self, written: &Attributes<'a>) -> Option<&'a str> {
        let attribute = written.filled("id")?;
        let (id, span) = (text(attribute), attribute.value_span);
        if let Some(other) = self.ids.insert(id, span) {
            // Children are read before their parent.
            let first = self.sources.file_and_line(span.min(other));
            let message = format!("the id {} is in use already, at {first}; give each node its own", quoted(id));
            self.report.error(span.max(other), message);
        }
        Some(id)
    }
}

//! Builds one tree's nodes, putting each subtree in place.

mod parameters;
mod subtrees;

use super::attributes::{braced, text};
use super::cache::Cache;
use super::draft::Draft;
use super::events::EventDeclaration;
use super::formula::Checker;
use super::library::{Library, Template};
use super::reach::{FailedLookups, Heard, Parameters, Reach};
use super::report::Report;
use super::variables::Variables;
use crate::document::Attribute;
use crate::expression::{VariableId, constant, quoted};
use crate::source::Span;
use crate::tree::kind::{Children, Holds, Kind, Role};
use crate::tree::{Catalog, Detail, EventId, Home, Node, NodeId, Variable, kinds};
use crate::value::{Type, Value};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// The private variable of a `ForEach`. No expression can spell this name.
const LIST: &str = "(list)";

pub struct Expansion<'a, 'r> {
    library: &'a Library<'a>,
    catalog: Option<&'a Catalog>,
    report: &'r mut Report,
    pub variables: Variables<'a>,
    pub nodes: Vec<Node>,
    pub lookups: FailedLookups,
    /// For each subtree's script, by its span, the `candidate` of each use.
    pub script_uses: HashMap<Span, BTreeSet<Option<NodeId>>>,
    heard: Vec<Heard>,
    cache: &'r mut Cache,
    /// Elements with an error. Other uses of their subtree would only repeat it.
    failed: HashSet<Span>,
}

/// One use of a template.
struct Use<'a> {
    template: Arc<str>,
    parameters: Parameters<'a>,
    /// The nearest candidate of a chosen subtree that it stands in.
    candidate: Option<NodeId>,
}

impl<'a, 'r> Expansion<'a, 'r> {
    pub fn new(
        library: &'a Library<'a>,
        catalog: Option<&'a Catalog>,
        variables: Variables<'a>,
        cache: &'r mut Cache,
        report: &'r mut Report,
    ) -> Self {
        let lookups = FailedLookups { ignores_unknown: library.lacks_variables, ..FailedLookups::default() };
        let (nodes, script_uses, heard, failed) = Default::default();
        Self { library, catalog, report, variables, nodes, lookups, script_uses, heard, cache, failed }
    }

    pub fn run(&mut self, main: &'a Template<'a>, nodes: usize) {
        self.nodes.reserve_exact(nodes);
        if let Some(root) = &main.root {
            self.place(
                root,
                None,
                &Use { template: main.name.into(), parameters: Parameters::default(), candidate: None },
            );
        }
    }

    fn place(&mut self, draft: &'a Draft<'a>, parent: Option<NodeId>, within: &Use<'a>) {
        if self.report.is_full() {
            // The rest goes unchecked, so this tree must not pass for sound.
            self.lookups.unreported += 1;
            return;
        }
        let (id, heard) = (self.nodes.len() as NodeId, self.heard.len());
        if self.add(draft, parent, within) {
            for &target in &draft.targets {
                if let Some((root, subtree, inner)) = self.enter(draft, id, target, within) {
                    self.place(root, Some(subtree), &inner);
                }
            }
        }
        draft.children.iter().for_each(|child| self.place(child, Some(id), within));
        self.heard.truncate(heard);
    }

    /// Adds a node, and says whether it was checked. Apart from `place`, so that the recursion's frames stay small.
    #[inline(never)]
    fn add(&mut self, draft: &'a Draft<'a>, parent: Option<NodeId>, within: &Use<'a>) -> bool {
        let (span, errors) = (draft.element.name_span, self.report.errors());
        // A tree with an unknown element is only built to be checked.
        let mut node = Node {
            children: Vec::with_capacity(draft.children.len()),
            id: draft.id.map(|id| self.cache.name(id)),
            label: draft.label.map(|label| self.cache.name(label)),
            ..bare_node(draft.kind.unwrap_or(&kinds::sequence::KIND), parent, span, within)
        };
        if *node.kind == kinds::on::KIND {
            node.detail = self.listen(draft);
        }
        let is_checked = !self.failed.contains(&span);
        if is_checked {
            self.check_attributes(draft, &mut node, within);
            if let Some(behavior) = draft.naming(Holds::Behavior) {
                node.detail = self.action(draft, behavior, within);
            } else if *node.kind == kinds::send::KIND {
                node.detail = self.send(draft, within);
            } else if draft.is_chosen() {
                self.choice(draft, &mut node, within);
            } else if let Some(name) = draft.naming(Holds::Name) {
                if braced(name).is_some() {
                    self.report
                        .error(name.value_span, "`name` is plain text, and never an expression; remove the braces");
                }
                node.detail = Detail::Named { name: self.cache.name(text(name)) };
            }
        }
        if self.report.errors() > errors {
            self.failed.insert(span);
        }
        self.push(node);
        is_checked
    }

    fn push(&mut self, node: Node) -> NodeId {
        let id = self.nodes.len() as NodeId;
        if let Some(parent) = node.parent {
            self.nodes[parent as usize].children.push(id);
        }
        self.nodes.push(node);
        id
    }

    /// The home of a variable that is private to the node being added.
    fn private(&self) -> Home {
        Home::Private(self.nodes.len() as NodeId)
    }

    fn checker<'c>(&'c mut self, within: &'c Use<'a>) -> Checker<'c, 'a> {
        let Self { library, variables, heard, report, lookups, cache, .. } = self;
        Checker { reach: Reach { library, variables, parameters: &within.parameters, heard, report, lookups }, cache }
    }

    fn check_attributes(&mut self, draft: &Draft, node: &mut Node, within: &Use<'a>) {
        let asked = node.parent.and_then(|parent| self.nodes[parent as usize].kind.child_attribute);
        let may_misuse_trigger = matches!(node.kind.role, Role::Condition);
        // The parent evaluates the rank before an `On` has taken its event.
        let own_event = self.heard.pop_if(|_| *node.kind == kinds::on::KIND);
        node.rank = draft.rank.zip(asked).and_then(|(it, asked)| self.checker(within).attribute(it, &asked, None));
        self.heard.extend(own_event);
        let mut checker = self.checker(within);
        let assigned = draft.naming(Holds::Variable).and_then(|name| checker.assigned(name));
        node.attributes = (draft.attributes.iter().zip(node.kind.attributes))
            .map(|(&written, declared)| {
                let formula = checker.attribute(written?, declared, assigned)?;
                if may_misuse_trigger {
                    checker.warn_of_triggers(written?);
                }
                Some(formula)
            })
            .collect();
        match (assigned, draft.naming(Holds::List)) {
            (Some(item), Some(written)) => {
                let list = Variable::plain(self.cache.name(LIST), Type::Object, self.private());
                let list = self.variables.push(Variable { span: Some(written.value_span), ..list });
                node.detail = Detail::ForEach { list, item };
            }
            (Some(variable), None) => node.detail = Detail::Set { variable },
            (None, _) => {}
        }
        if node.kind.children == Children::Many {
            self.compare_counts(node, draft.children.len());
        }
    }

    /// A count on a node with many children counts those, so disabling a child can make it too high.
    fn compare_counts(&mut self, node: &Node, children: usize) {
        for (declared, formula) in node.kind.attributes.iter().zip(&node.attributes) {
            if let (Holds::Count, Some(formula)) = (declared.holds, formula)
                && matches!(constant(&formula.expr), Some(Value::Int(count)) if count > children as i64)
            {
                let message = format!("`{}` is more than the number of children, which is {children}", declared.name);
                self.report.warning(formula.span, message);
            }
        }
    }

    /// Gives an `On` a variable for each field of its event, and puts them in reach.
    fn listen(&mut self, draft: &Draft) -> Detail {
        let found = draft.naming(Holds::Event).and_then(|name| self.event(name));
        let first_field = self.variables.list.len() as VariableId;
        self.heard.push(Heard { event: found.map(|(id, _)| id), first_field });
        let Some((event, declared)) = found else { return Detail::None };
        let home = self.private();
        let fields = declared.fields.declarations.iter().filter_map(|field| {
            let name = self.cache.name(&format!("{}.{}", declared.name, field.name));
            Some(self.variables.push(Variable { name, ..field.variable(home)? }))
        });
        Detail::On { event, fields: fields.collect() }
    }

    /// The event that an attribute names, if it is sound.
    fn event(&mut self, written: &Attribute) -> Option<(EventId, &'a EventDeclaration<'a>)> {
        let (name, events) = (text(written), &self.library.events);
        match events.find(name) {
            Some((id, event)) if !event.is_broken => return Some((id, event)),
            None if !self.library.lacks_templates && !self.library.lacks_variables => {
                let advice = match self.report.suggest(name, events.names()) {
                    none if none.is_empty() => "; declare it with an `Event` under `Root`".into(),
                    suggestion => suggestion,
                };
                self.report.error(written.value_span, format!("there is no event {}{advice}", quoted(name)));
            }
            _ => self.lookups.unreported += 1,
        }
        None
    }
}

fn bare_node(kind: &'static Kind, parent: Option<NodeId>, span: Span, within: &Use) -> Node {
    let (children, id, label, attributes, rank) = Default::default();
    Node {
        kind,
        parent,
        children,
        span,
        template: within.template.clone(),
        id,
        label,
        attributes,
        rank,
        detail: Detail::None,
    }
}

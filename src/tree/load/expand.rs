//! Builds one tree's nodes, putting each subtree in place.

use super::attributes::text;
use super::cache::Cache;
use super::declaration::Declaration;
use super::draft::Draft;
use super::formula::{Checker, FailedLookups, Reach, literal_formula};
use super::library::{Library, Template};
use super::report::Report;
use super::variables::{Names, Variables, find_offer};
use super::warnings;
use crate::document::Attribute;
use crate::expression::{Expr, VariableId, constant, quoted};
use crate::source::Span;
use crate::tree::kind::{Children, Holds, Role};
use crate::tree::{Binding, Catalog, Detail, Formula, Home, Node, NodeId, Parameter, Variable, kinds};
use crate::value::{Type, Value};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub struct Expansion<'a, 'r> {
    library: &'a Library<'a>,
    catalog: Option<&'a Catalog>,
    report: &'r mut Report,
    pub variables: Variables<'a>,
    pub nodes: Vec<Node>,
    pub lookups: FailedLookups,
    cache: &'r mut Cache,
    /// Elements with an error. Other uses of their subtree would only repeat it.
    failed: HashSet<Span>,
}

/// One use of a template.
struct Use<'a> {
    template: Arc<str>,
    parameters: Names<'a>,
}

impl<'a, 'r> Expansion<'a, 'r> {
    pub fn new(
        library: &'a Library<'a>,
        catalog: Option<&'a Catalog>,
        variables: Variables<'a>,
        cache: &'r mut Cache,
        report: &'r mut Report,
    ) -> Self {
        Self {
            lookups: FailedLookups { ignores_unknown: library.lacks_variables, ..FailedLookups::default() },
            nodes: Vec::new(),
            failed: HashSet::new(),
            cache,
            library,
            catalog,
            variables,
            report,
        }
    }

    pub fn run(&mut self, main: &'a Template<'a>, nodes: usize) {
        self.nodes.reserve_exact(nodes);
        if let Some(root) = &main.root {
            self.place(root, None, &Use { template: main.name.into(), parameters: Names::new() });
        }
    }

    fn place(&mut self, draft: &'a Draft<'a>, parent: Option<NodeId>, within: &Use<'a>) {
        if self.report.is_full() {
            // The rest goes unchecked, so this tree must not pass for sound.
            self.lookups.unreported += 1;
            return;
        }
        let id = Some(self.nodes.len() as NodeId);
        if let Some((root, inner)) = self.add(draft, parent, within) {
            self.place(root, id, &inner);
        }
        draft.children.iter().for_each(|child| self.place(child, id, within));
    }

    /// Adds a node, and gives a `SubTree`'s content. Apart from `place`, so that the recursion's frames stay small.
    #[inline(never)]
    fn add(
        &mut self,
        draft: &'a Draft<'a>,
        parent: Option<NodeId>,
        within: &Use<'a>,
    ) -> Option<(&'a Draft<'a>, Use<'a>)> {
        let (id, span, errors) = (self.nodes.len() as NodeId, draft.element.name_span, self.report.errors());
        let mut node = Node {
            // A tree with an unknown element is only built to be checked.
            kind: draft.kind.unwrap_or(&kinds::sequence::KIND),
            parent,
            children: Vec::with_capacity(draft.children.len()),
            span,
            template: within.template.clone(),
            id: draft.id.map(|id| self.cache.name(id)),
            label: draft.label.map(|label| self.cache.name(label)),
            attributes: Vec::new(),
            rank: None,
            detail: Detail::None,
        };
        let mut content = None;
        if !self.failed.contains(&span) {
            self.check_attributes(draft, &mut node, within);
            if let Some(behavior) = draft.naming(Holds::Behavior) {
                node.detail = self.action(draft, behavior, within);
            } else if let Some(target) = draft.target {
                let template = &self.library.templates[target];
                let name = self.cache.name(template.name);
                let (parameters, bindings) = self.bind(template, &draft.parameters, id, within);
                node.detail = Detail::SubTree { template: name.clone(), bindings };
                content = template.root.as_ref().map(|root| (root, Use { template: name, parameters }));
            }
        }
        if self.report.errors() > errors {
            self.failed.insert(span);
        }
        if let Some(parent) = parent {
            self.nodes[parent as usize].children.push(id);
        }
        self.nodes.push(node);
        content
    }

    fn checker<'c>(&'c mut self, within: &'c Use<'a>) -> Checker<'c, 'a> {
        let Self { variables, report, lookups, cache, .. } = self;
        Checker { reach: Reach { variables, parameters: &within.parameters, report, lookups }, cache }
    }

    fn check_attributes(&mut self, draft: &Draft, node: &mut Node, within: &Use<'a>) {
        let asked = node.parent.and_then(|parent| self.nodes[parent as usize].kind.child_attribute);
        let may_misuse_trigger = matches!(node.kind.role, Role::Condition);
        let mut checker = self.checker(within);
        let assigned = draft.naming(Holds::Variable).and_then(|name| checker.variable(name));
        if let Some(variable) = assigned {
            node.detail = Detail::Set { variable };
        }
        node.attributes = (draft.attributes.iter().zip(node.kind.attributes))
            .map(|(&written, declared)| {
                let formula = checker.attribute(written?, declared, assigned)?;
                if may_misuse_trigger {
                    checker.warn_of_triggers(written?);
                }
                Some(formula)
            })
            .collect();
        node.rank = draft.rank.zip(asked).and_then(|(written, asked)| checker.attribute(written, &asked, None));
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

    fn action(&mut self, draft: &Draft, behavior: &Attribute, within: &Use<'a>) -> Detail {
        let name = text(behavior);
        let find =
            |catalog: &'a Catalog| find_offer(&catalog.actions, "action", name, behavior.value_span, self.report);
        let offer = self.catalog.and_then(find).inspect(|offer| warnings::action(draft, offer, self.report));
        let declared = offer.and_then(|offer| offer.parameters.as_ref());
        let mut parameters = Vec::with_capacity(draft.parameters.len());
        for attribute in &draft.parameters {
            let ty = declared.and_then(|declared| declared.get(&attribute.name)).map(|ty| ty.as_read());
            if let (Some(declared), None) = (declared, ty) {
                self.refuse_parameter(name, attribute, declared.keys().map(String::as_str));
            } else if let Some(value) = self.checker(within).parameter(attribute, ty) {
                parameters.push(Parameter {
                    name: self.cache.name(&attribute.name),
                    ty: ty.unwrap_or(value.ty),
                    value,
                });
            }
        }
        Detail::Action { behavior: self.cache.name(name), parameters }
    }

    fn refuse_parameter<'n>(&mut self, owner: &str, written: &Attribute, known: impl Iterator<Item = &'n str>) {
        let advice = self.report.suggest(&written.name, known);
        let message = format!("{} has no parameter {}{advice}", quoted(owner), quoted(&written.name));
        self.report.error(written.name_span, message);
    }

    /// What each of a subtree's parameters stands for in this use.
    fn bind(
        &mut self,
        template: &'a Template<'a>,
        written: &[&Attribute],
        node: NodeId,
        within: &Use<'a>,
    ) -> (Names<'a>, Vec<Binding>) {
        let mut given = HashMap::new();
        for &attribute in written {
            match template.board.find(&attribute.name) {
                Some(declaration) if declaration.is_parameter => _ = given.insert(declaration.name, attribute),
                Some(_) => {
                    let (name, owner) = (quoted(&attribute.name), quoted(template.name));
                    let message = format!("{name} is a `Variable` of {owner}; to bind it, declare it as a `Parameter`");
                    self.report.error(attribute.name_span, message);
                }
                None => self.refuse_parameter(template.name, attribute, template.board.parameters().map(|p| p.name)),
            }
        }
        let (mut names, mut bindings) = (Names::new(), Vec::new());
        for parameter in template.board.parameters() {
            let value = given.get(parameter.name).zip(parameter.ty);
            let value = value.and_then(|(written, ty)| self.checker(within).parameter(written, Some(ty)));
            let variable = value.as_ref().and_then(|value| self.alias(parameter, value)).or_else(|| {
                let private = parameter.variable(Home::Private(node))?;
                let default = || literal_formula(private.initial.clone(), &private.initial.to_string(), parameter.span);
                let value =
                    value.unwrap_or_else(|| self.cache.literals.entry(parameter.span).or_insert_with(default).clone());
                // Nothing would ever clear a private trigger.
                let variable = self.variables.push(Variable { ty: private.ty.as_read(), ..private });
                bindings.push(Binding { variable, value });
                Some(variable)
            });
            names.insert(parameter.name, variable);
        }
        bindings.shrink_to_fit();
        (names, bindings)
    }

    /// The variable that `{variable}` alone names. It keeps its type, so an int bound to a float takes only ints.
    fn alias(&mut self, parameter: &Declaration, value: &Formula) -> Option<VariableId> {
        let Expr::Variable(variable) = value.expr else { return None };
        if value.text.starts_with('(') {
            return None;
        }
        if parameter.ty == Some(Type::Object) && value.ty != Type::Object {
            let (name, text, found) = (quoted(parameter.name), quoted(&value.text), value.ty.with_article());
            let advice = "to pass its value, put it in brackets inside the braces";
            self.report.error(value.span, format!("{name} is an object, but {text} is {found}; {advice}"));
            return None;
        }
        Some(variable)
    }
}

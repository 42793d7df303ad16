//! Binds the parameters of a subtree, and gives a chosen subtree a `SubTree` node for each candidate.

use super::{Expansion, Use, bare_node};
use crate::document::Attribute;
use crate::expression::{VariableId, quoted};
use crate::tree::kind::Holds;
use crate::tree::load::attributes::items;
use crate::tree::load::declaration::Declaration;
use crate::tree::load::draft::Draft;
use crate::tree::load::formula::{Expected, alone, literal_formula};
use crate::tree::load::library::Template;
use crate::tree::load::reach::Parameters;
use crate::tree::{Binding, Detail, Formula, Home, Node, NodeId, Variable, kinds};
use crate::value::Type;
use std::collections::HashMap;

impl<'a> Expansion<'a, '_> {
    /// Puts a template under the node `id`, or under a new candidate of it. Gives the template's root, the `SubTree`
    /// node, and this use. Apart from `place`, so that the recursion's frames stay small.
    #[inline(never)]
    pub(super) fn enter(
        &mut self,
        draft: &Draft,
        mut id: NodeId,
        target: usize,
        within: &Use<'a>,
    ) -> Option<(&'a Draft<'a>, NodeId, Use<'a>)> {
        let (template, span, errors) = (&self.library.templates[target], draft.element.name_span, self.report.errors());
        let mut candidate = within.candidate;
        if draft.is_chosen() {
            id = self.push(Node { attributes: vec![None], ..bare_node(&kinds::subtree::KIND, Some(id), span, within) });
            candidate = Some(id);
        } else {
            self.refuse_unbound(draft);
        }
        let (name, (parameters, bindings)) = (self.cache.name(template.name), self.bind(template, draft, id, within));
        self.nodes[id as usize].detail = Detail::SubTree { template: name.clone(), bindings };
        if let Some(script) = &template.script {
            self.script_uses.entry(script.span).or_default().insert(candidate);
        }
        if self.report.errors() > errors {
            self.failed.insert(span);
        }
        Some((template.root.as_ref()?, id, Use { template: name, parameters, candidate }))
    }

    /// Checks the variable that chooses a subtree.
    pub(super) fn choice(&mut self, draft: &Draft, node: &mut Node, within: &Use<'a>) {
        self.refuse_unbound(draft);
        let Some(written) = draft.naming(Holds::Template) else { return };
        let mut checker = self.checker(within);
        let Some((variable, formula)) = checker.lone_variable(written, "this chooses the template") else { return };
        let (name, values) = (quoted(&formula.text), checker.reach.values_of(variable));
        let lists_candidates = draft.naming(Holds::Name).is_some_and(|among| items(among).next().is_some());
        let problem = if formula.ty != Type::String {
            format!("{name} is {}, but only a string can name a template", formula.ty.with_article())
        } else if lists_candidates || (!values.is_any() && *values == draft.chosen_from) {
            let names = draft.targets.iter().map(|&target| self.cache.name(self.library.templates[target].name));
            node.detail = Detail::Choice { variable, candidates: names.collect() };
            node.attributes[0] = Some(formula);
            return;
        } else if values.is_any() {
            // A template that uses this one may declare the variable again, with values.
            self.lookups.unknown += 1;
            format!("list the templates that {name} may name in `among`, or give the variable `values`")
        } else {
            format!("the `values` of {name} depend on who uses this template; list its templates in `among`")
        };
        self.report.error(written.value_span, problem);
    }

    /// Reports the attributes that are a parameter of none of the node's templates.
    fn refuse_unbound(&mut self, draft: &Draft) {
        let library = self.library;
        let templates = || draft.targets.iter().map(|&target| &library.templates[target]);
        for written in draft.parameters.iter().filter(|_| !draft.targets.is_empty()) {
            let declarations =
                || templates().filter_map(|template| Some((template, template.board.find(&written.name)?)));
            if declarations().any(|(_, declaration)| declaration.is_parameter()) {
                continue;
            }
            let known = templates().flat_map(|template| template.board.parameters()).map(|parameter| parameter.name);
            let name = quoted(&written.name);
            if let Some((template, declaration)) = declarations().next() {
                let (form, owner) =
                    (if declaration.is_constant() { "Constant" } else { "Variable" }, quoted(template.name));
                let message = format!("{name} is a `{form}` of {owner}; to bind it, declare it as a `Parameter`");
                self.report.error(written.name_span, message);
            } else if draft.is_chosen() {
                let advice = self.report.suggest(&written.name, known);
                self.report.error(written.name_span, format!("none of the candidates has a parameter {name}{advice}"));
            } else {
                self.refuse_parameter(library.templates[draft.targets[0]].name, "parameter", written, known);
            }
        }
    }

    /// What each of a subtree's parameters stands for in this use.
    fn bind(
        &mut self,
        template: &'a Template<'a>,
        draft: &Draft,
        node: NodeId,
        within: &Use<'a>,
    ) -> (Parameters<'a>, Vec<Binding>) {
        let given: HashMap<&str, &Attribute> = draft.parameters.iter().map(|&it| (it.name.as_str(), it)).collect();
        let (mut parameters, mut bindings) = (Parameters::default(), Vec::new());
        for parameter in template.board.parameters() {
            let expected = Expected { ty: parameter.ty, values: &parameter.values, is_live: false };
            let written = given.get(parameter.name).filter(|_| parameter.ty.is_some());
            let value = written.and_then(|written| self.checker(within).parameter(written, expected));
            let alias = value.as_ref().and_then(|value| self.alias(parameter, value, within, &mut parameters));
            let variable = alias.or_else(|| {
                let private = parameter.variable(Home::Private(node))?;
                let default = || literal_formula(private.initial.clone(), &private.initial.to_string(), parameter.span);
                let key = (parameter.span, parameter.ty);
                let value = value.unwrap_or_else(|| self.cache.literals.entry(key).or_insert_with(default).clone());
                // Nothing would ever clear a private trigger.
                let variable = self.variables.push(Variable { ty: private.ty.as_read(), ..private });
                bindings.push(Binding { variable, value });
                Some(variable)
            });
            parameters.names.insert(parameter.name, variable);
        }
        bindings.shrink_to_fit();
        (parameters, bindings)
    }

    /// The variable that `{variable}` alone names. It keeps its type, so an int bound to a float takes only ints.
    fn alias(
        &mut self,
        parameter: &Declaration,
        value: &Formula,
        within: &Use<'a>,
        inner: &mut Parameters,
    ) -> Option<VariableId> {
        let variable = alone(value)?;
        let listed = self.checker(within).reach.values_of(variable).clone();
        let (wanted, found) = if parameter.ty == Some(Type::Object) && value.ty != Type::Object {
            ("is an object".into(), format!("is {}", value.ty.with_article()))
        } else if !listed.is_any() && !parameter.values.is_any() && listed != parameter.values {
            (format!("has the values {}", parameter.values.shown()), format!("has {}", listed.shown()))
        } else {
            let values = if listed.is_any() { parameter.values.clone() } else { listed };
            if !values.is_any() {
                self.variables.has_values = true;
                inner.values.insert(variable, values);
            }
            return Some(variable);
        };
        let (name, text) = (quoted(parameter.name), quoted(&value.text));
        let advice = "to pass its value, put it in brackets inside the braces";
        self.report.error(value.span, format!("{name} {wanted}, but {text} {found}; {advice}"));
        None
    }
}

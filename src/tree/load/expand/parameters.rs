//! What an action is given as its parameters, and what a `Send` gives as its event's fields.

use super::{Expansion, Use};
use crate::document::Attribute;
use crate::expression::{Expr, quoted};
use crate::tree::kind::Holds;
use crate::tree::load::attributes::text;
use crate::tree::load::draft::Draft;
use crate::tree::load::formula::Expected;
use crate::tree::load::variables::find_offer;
use crate::tree::load::warnings;
use crate::tree::{Catalog, Detail, Formula, Offer, Parameter, ParameterDetails, Passing};
use crate::value::{Type, Values};

impl<'a> Expansion<'a, '_> {
    pub(super) fn action(&mut self, draft: &Draft, behavior: &Attribute, within: &Use<'a>) -> Detail {
        let name = text(behavior);
        let find =
            |catalog: &'a Catalog| find_offer(&catalog.actions, "action", name, behavior.value_span, self.report);
        let offer = self.catalog.and_then(find).inspect(|offer| warnings::action(draft, offer, self.report));
        let (declared, plain) = (offer.and_then(|offer| offer.parameters.as_ref()), ParameterDetails::default());
        let mut parameters = Vec::with_capacity(draft.parameters.len());
        for written in &draft.parameters {
            let ty = declared.and_then(|declared| declared.get(&written.name)).map(|ty| ty.as_read());
            if let (Some(declared), None) = (declared, ty) {
                self.refuse_parameter(name, "parameter", written, declared.keys().map(String::as_str));
                continue;
            }
            let details = offer.and_then(|offer| offer.details.get(&written.name)).unwrap_or(&plain);
            let expected = Expected { ty, values: &details.values, is_live: details.live };
            parameters.extend(match ty.filter(|_| details.output) {
                Some(ty) => self.output(written, ty, &details.values, within),
                None => self.input(written, expected, within),
            });
        }
        offer.inspect(|offer| self.require_parameters(draft, behavior, offer));
        Detail::Action { behavior: self.cache.name(name), parameters }
    }

    pub(super) fn send(&mut self, draft: &Draft, within: &Use<'a>) -> Detail {
        let Some((event, declared)) = draft.naming(Holds::Event).and_then(|name| self.event(name)) else {
            return Detail::None;
        };
        let fields = &declared.fields;
        warnings::unreachable_parameters(
            draft,
            declared.name,
            |it| fields.find(it).is_some(),
            "the field",
            self.report,
        );
        let mut parameters = Vec::with_capacity(draft.parameters.len());
        for written in &draft.parameters {
            if let Some(field) = fields.find(&written.name) {
                let expected = Expected { ty: field.ty, values: &field.values, is_live: false };
                parameters.extend(self.input(written, expected, within));
            } else {
                self.refuse_parameter(declared.name, "field", written, fields.declarations.iter().map(|it| it.name));
            }
        }
        Detail::Send { event, parameters }
    }

    /// Reports an attribute that is no `what` of `owner`.
    pub(super) fn refuse_parameter<'n>(
        &mut self,
        owner: &str,
        what: &str,
        written: &Attribute,
        known: impl Iterator<Item = &'n str>,
    ) {
        let advice = match self.report.suggest(&written.name, known) {
            none if none.is_empty() => "; declare it there, or remove it".into(),
            suggestion => suggestion,
        };
        let message = format!("{} has no {what} {}{advice}", quoted(owner), quoted(&written.name));
        self.report.error(written.name_span, message);
    }

    fn input(&mut self, written: &Attribute, expected: Expected, within: &Use<'a>) -> Option<Parameter> {
        let value = self.checker(within).parameter(written, expected)?;
        let is_live = expected.is_live && !matches!(value.expr, Expr::Literal(_));
        let passing = if is_live { Passing::Live } else { Passing::OnEntry };
        Some(self.parameter(written, expected.ty.unwrap_or(value.ty), value, passing, expected.values))
    }

    fn output(&mut self, written: &Attribute, ty: Type, values: &Values, within: &Use<'a>) -> Option<Parameter> {
        let (mut checker, name) = (self.checker(within), quoted(&written.name));
        let (variable, value) = checker.lone_variable(written, &format!("{name} is an output"))?;
        if !checker.is_writable(variable, &value.text, value.span) {
            return None;
        }
        let (target, listed) = (quoted(&value.text), checker.reach.values_of(variable));
        let problem = if !value.ty.accepts(ty) {
            let (given, own) = (ty.with_article(), value.ty.with_article());
            format!("the output {name} gives {given}, but {target} is {own}; name a variable of that type")
        } else if let Some(unlisted) = values.iter().find(|given| !listed.allows(given)) {
            let unlisted = quoted(unlisted);
            format!("the output {name} may give {unlisted}, which is not one of the values of {target}; add it to them")
        } else {
            return Some(self.parameter(written, ty, value, Passing::Output(variable), values));
        };
        self.report.error(value.span, problem);
        None
    }

    fn parameter(
        &mut self,
        written: &Attribute,
        ty: Type,
        value: Formula,
        passing: Passing,
        values: &Values,
    ) -> Parameter {
        Parameter { name: self.cache.name(&written.name), ty, value, passing, values: values.clone() }
    }

    /// Says nothing of one that is misspelt, as that attribute has been refused with its name.
    fn require_parameters(&mut self, draft: &Draft, behavior: &Attribute, offer: &Offer) {
        let is_declared = |name: &str| offer.parameters.as_ref().is_some_and(|declared| declared.contains_key(name));
        for (name, _) in offer.details.iter().filter(|(_, details)| details.required) {
            let is_meant = |written: &&Attribute| {
                written.name == *name
                    || (!is_declared(&written.name) && !self.report.suggest(&written.name, [name.as_str()]).is_empty())
            };
            if !draft.parameters.iter().any(is_meant) {
                let (action, name) = (quoted(text(behavior)), quoted(name));
                self.report
                    .error(behavior.value_span, format!("{action} needs the parameter {name}; add that attribute"));
            }
        }
    }
}

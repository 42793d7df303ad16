//! One `<Variable>`, `<Parameter>`, `<Constant>` or `<Field>`.

use super::attributes::{Attributes, advice_for_element, literal, text, type_at};
use super::report::Report;
use super::{draft, values};
use crate::document::Element;
use crate::expression::{check_name, check_name_of, quoted};
use crate::source::{Sources, Span};
use crate::tree::{Home, Sensor, Variable, kinds};
use crate::value::{Type, Value, Values};
use std::sync::Arc;

/// Where declarations stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Template,
    Race,
    Event,
}

/// The element that declares a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Variable,
    Parameter,
    Constant,
    Field,
}

pub struct Declaration<'a> {
    pub name: &'a str,
    /// The same, for all the trees that have it.
    pub shared_name: Arc<str>,
    /// Its name.
    pub span: Span,
    pub element: &'a Element,
    pub form: Form,
    /// `None` once a problem with it has been reported. What uses the variable is then not checked.
    pub ty: Option<Type>,
    pub initial: Value,
    /// Whether `initial` is written out, and not a default.
    pub has_value: bool,
    pub values: Values,
    pub sensor: Option<(Sensor, Span)>,
    pub description: Option<Arc<str>>,
}

impl Form {
    fn element(self) -> &'static str {
        match self {
            Form::Variable => "Variable",
            Form::Parameter => "Parameter",
            Form::Constant => "Constant",
            Form::Field => "Field",
        }
    }
}

impl<'a> Declaration<'a> {
    /// One of which only the name is known.
    fn broken(name: &'a str, span: Span, element: &'a Element, form: Form) -> Self {
        let (ty, has_value, values, sensor, description) = Default::default();
        let (shared_name, initial) = (name.into(), Value::Nil);
        Self { name, shared_name, span, element, form, ty, initial, has_value, values, sensor, description }
    }

    pub fn is_parameter(&self) -> bool {
        self.form == Form::Parameter
    }

    pub fn is_constant(&self) -> bool {
        self.form == Form::Constant
    }

    /// What messages call it. A parameter is a variable to the nodes that read it.
    pub fn noun(&self) -> &'static str {
        if self.is_constant() { "constant" } else { "variable" }
    }

    /// `home` is where it lives unless it is a constant.
    pub fn variable(&self, home: Home) -> Option<Variable> {
        Some(Variable {
            name: self.shared_name.clone(),
            ty: self.ty?,
            initial: self.initial.clone(),
            home: if self.is_constant() { Home::Constant } else { home },
            sensor: self.sensor.as_ref().map(|(sensor, _)| sensor.clone()),
            values: self.values.clone(),
            description: self.description.clone(),
            span: Some(self.span),
        })
    }

    /// About how many bytes it takes in a file.
    pub fn bytes(&self) -> usize {
        let value = if let Value::String(text) = &self.initial { text.len() } else { 0 };
        r#"<Variable name="" type="bool"/>"#.len() + self.name.len() + value + self.values.bytes()
    }

    /// Reports a type that differs from the one that the name has already. `there` says where it has that.
    pub fn agree(&self, ty: Type, there: impl FnOnce() -> String, report: &mut Report) {
        if let Some(own) = self.ty.filter(|&own| own != ty) {
            let (name, own, other, there) = (quoted(self.name), own.with_article(), ty.with_article(), there());
            report.error(self.span, format!("{name} is {own} here, but {other} {there}; the types must agree"));
        }
    }

    /// Joins the variable of an earlier declaration, which takes on what only this one says.
    /// `has_value` is that of the earlier declaration.
    pub fn join(&self, first: &mut Variable, has_value: bool, sources: &Sources, report: &mut Report) {
        let first_span = first.span.unwrap_or_default();
        let (name, there) = (|| quoted(self.name), || format!("at {}", sources.file_and_line(first_span)));
        self.agree(first.ty, there, report);
        if self.ty.is_some() && self.is_constant() != (first.home == Home::Constant) {
            let (own, other) = if self.is_constant() { ("constant", "variable") } else { ("variable", "constant") };
            let message =
                format!("{} is a {own} here, but a {other} {}; declare both alike, or rename one", name(), there());
            report.error(self.span, message);
        }
        if let Some((sensor, span)) = &self.sensor {
            let kept = first.sensor.get_or_insert_with(|| sensor.clone());
            if kept.name != sensor.name {
                let (name, other, there) = (name(), quoted(&kept.name), there());
                report.error(*span, format!("{name} has the sensor {other} already ({there}); it can have only one"));
            }
        }
        first.description = first.description.take().or_else(|| self.description.clone());
        let Value::String(initial) = &mut first.initial else { return };
        if self.values.is_any() || self.values == first.values {
            return;
        }
        if !first.values.is_any() {
            let (name, own, other, there) = (name(), self.values.shown(), first.values.shown(), there());
            let message = format!("{name} has the values {own} here, but {other} {there}; list the same in both");
            return report.error(self.span, message);
        }
        first.values = self.values.clone();
        if !has_value {
            initial.clone_from(&self.values[0]);
        } else if !self.values.allows(initial) {
            values::refuse(initial, self.name, &self.values, first_span, report);
        }
    }
}

/// Reads a child of a `<BlackBoard>` or an `<Event>`. `None` if it has no name.
pub fn declare<'a>(element: &'a Element, place: Place, report: &mut Report) -> Option<Declaration<'a>> {
    let (parent, forms): (_, &[Form]) = match place {
        Place::Event => ("Event", &[Form::Field]),
        _ => ("BlackBoard", &[Form::Variable, Form::Parameter, Form::Constant]),
    };
    let Some(&form) = forms.iter().find(|form| element.is(form.element())) else {
        let advice = advice_for_element(element, &Vec::from_iter(forms.iter().map(|form| form.element())), report);
        report.error(element.name_span, format!("`{parent}` has no element {}{advice}", quoted(&element.name)));
        let name = element.attribute("name")?;
        return Some(Declaration::broken(text(name), name.value_span, element, forms[0]));
    };
    let names = ["name", "type", "value", "values", "description", "sensor", "interval", "stagger"];
    let attributes = Attributes::of_leaf(element, if form == Form::Variable { &names } else { &names[..5] }, report);
    let ty = attributes.required("type", report).and_then(|written| type_at(written, 0..written.value.len(), report));
    let written = attributes.required("name", report)?;
    let (name, span) = (text(written), written.value_span);
    if let Err(message) = if form == Form::Field { check_name_of("a field", name) } else { check_name(name) } {
        report.error(span, message);
    }
    let mut declaration = Declaration {
        ty,
        values: values::read(&attributes, ty, report),
        sensor: read_sensor(&attributes, report),
        description: attributes.description(),
        ..Declaration::broken(name, span, element, form)
    };
    read_initial(&mut declaration, &attributes, report);
    check_place(&declaration, place == Place::Race, report);
    Some(declaration)
}

fn read_initial(declaration: &mut Declaration, attributes: &Attributes, report: &mut Report) {
    let Declaration { name, ty: Some(ty), ref values, .. } = *declaration else { return };
    // An empty attribute counts as left out, unless it can be the empty string.
    let written =
        if ty == Type::String && values.is_any() { attributes.get("value") } else { attributes.filled("value") };
    let value = written.and_then(|written| literal(written, ty, name, report));
    if let (Some(Value::String(text)), Some(written)) = (&value, written)
        && !values.allows(text)
    {
        values::refuse(text, name, values, written.value_span, report);
    }
    declaration.has_value = value.is_some();
    declaration.initial = value.or_else(|| values.first().cloned().map(Value::String)).unwrap_or(ty.default_value());
}

fn read_sensor(attributes: &Attributes, report: &mut Report) -> Option<(Sensor, Span)> {
    let (sensor, interval) = (attributes.filled("sensor"), attributes.seconds("interval", report));
    let staggered = attributes.filled("stagger");
    let staggered = staggered.filter(|it| literal(it, Type::Bool, "stagger", report) == Some(Value::Bool(true)));
    if sensor.is_none() && attributes.misspelling("sensor", report).is_none() {
        if let Some(written) = attributes.filled("interval") {
            report.error(written.name_span, "`interval` says how often a sensor is read; add `sensor`, or remove it");
        } else if let Some(written) = staggered {
            report.error(written.name_span, "`stagger` spreads the calls of a sensor; add `sensor`, or remove it");
        }
    } else if let Some(written) = staggered.filter(|_| attributes.filled("interval").is_none()) {
        report.warning(written.name_span, "`stagger` does nothing without an `interval`; add one, or remove it");
    }
    sensor.map(|it| (Sensor { name: text(it).into(), interval, stagger: staggered.is_some() }, it.value_span))
}

/// Refuses what cannot be shared, sensed or constant.
fn check_place(declaration: &Declaration, is_shared: bool, report: &mut Report) {
    let Declaration { span, form, ty, .. } = *declaration;
    let (name, is_trigger) = (quoted(declaration.name), ty == Some(Type::Trigger));
    let (span, problem) = match &declaration.sensor {
        _ if is_shared && form == Form::Parameter => {
            (span, "is a parameter, which only a template has; make it a `Variable`")
        }
        _ if form == Form::Field && is_trigger => (span, "is a field, so it cannot be a trigger; make it a bool"),
        _ if form == Form::Constant && is_trigger => (span, "is a constant, so it cannot be a trigger; make it a bool"),
        _ if form == Form::Constant && ty == Some(Type::Object) => {
            (span, "is a constant, so it cannot be an object, which would always be `nil`; make it a `Variable`")
        }
        _ if is_shared && is_trigger => {
            (span, "is a shared trigger, which the first agent would take from the rest; make it a bool")
        }
        Some((_, span)) if is_shared => (*span, "is shared, so it cannot have a sensor; set it from the game"),
        Some((_, span)) if is_trigger => (*span, "is a trigger, so it cannot have a sensor; make it a bool"),
        _ if form == Form::Parameter && draft::is_reserved(&kinds::subtree::KIND, declaration.name) => {
            let message = format!("a `SubTree` cannot bind {name}, as that attribute has another meaning; rename it");
            return report.warning(span, message);
        }
        _ => return,
    };
    report.error(span, format!("{name} {problem}"));
}

//! What a `<BlackBoard>` declares.

use super::attributes::{Attributes, advice, literal, text};
use super::draft;
use super::report::Report;
use crate::document::Element;
use crate::expression::{check_name, quoted};
use crate::source::{Sources, Span};
use crate::tree::{Home, Sensor, Variable, kinds};
use crate::value::{Type, Value};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Declaration<'a> {
    pub name: &'a str,
    /// The same, for all the trees that have it.
    shared_name: Arc<str>,
    /// Its name.
    pub span: Span,
    pub element: Span,
    /// `None` once a problem with it has been reported. What uses the variable is then not checked.
    pub ty: Option<Type>,
    pub initial: Value,
    pub sensor: Option<(Sensor, Span)>,
    pub is_parameter: bool,
}

/// Declarations in file order, each name once.
#[derive(Default)]
pub struct Board<'a> {
    pub declarations: Vec<Declaration<'a>>,
    /// Those of a race that repeat a name from another of its `<BlackBoard>`s.
    repeats: Vec<Declaration<'a>>,
    places: HashMap<&'a str, usize>,
    parameters: Vec<usize>,
}

impl Declaration<'_> {
    pub fn variable(&self, home: Home) -> Option<Variable> {
        let sensor = self.sensor.as_ref().map(|(sensor, _)| sensor.clone());
        let (name, initial) = (self.shared_name.clone(), self.initial.clone());
        Some(Variable { name, ty: self.ty?, initial, home, sensor, span: Some(self.span) })
    }

    /// About how many bytes it takes in a file.
    pub fn bytes(&self) -> usize {
        let value = if let Value::String(text) = &self.initial { text.len() } else { 0 };
        r#"<Variable name="" type="bool"/>"#.len() + self.name.len() + value
    }

    /// Reports a type that differs from the one that the name has already. `there` says where it has that.
    pub fn agree(&self, ty: Type, there: impl FnOnce() -> String, report: &mut Report) {
        if let Some(own) = self.ty.filter(|&own| own != ty) {
            let (name, own, other, there) = (quoted(self.name), own.with_article(), ty.with_article(), there());
            report.error(self.span, format!("{name} is {own} here, but {other} {there}; the types must agree"));
        }
    }
}

impl<'a> Board<'a> {
    pub fn find(&self, name: &str) -> Option<&Declaration<'a>> {
        self.places.get(name).map(|&place| &self.declarations[place])
    }

    pub fn all(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.declarations.iter().chain(&self.repeats)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.parameters.iter().map(|&place| &self.declarations[place])
    }

    pub fn read(&mut self, board: &'a Element, is_shared: bool, sources: &Sources, report: &mut Report) {
        for child in &board.children {
            let Some(declaration) = declare(child, is_shared, report) else { continue };
            if let Some(first) = self.find(declaration.name) {
                let (name, first) = (quoted(declaration.name), sources.file_and_line(first.span));
                report.error(declaration.span, format!("{name} is declared already, at {first}; remove or rename one"));
            } else {
                self.push(declaration);
            }
        }
    }

    /// Takes in another board of the same race. The first declaration of a name gives its value.
    pub fn merge(&mut self, other: Board<'a>, sources: &Sources, report: &mut Report) {
        for declaration in other.declarations {
            let Some(&Declaration { ty, span, .. }) = self.find(declaration.name) else {
                self.push(declaration);
                continue;
            };
            if let Some(ty) = ty {
                declaration.agree(ty, || format!("at {}", sources.file_and_line(span)), report);
            }
            self.repeats.push(declaration);
        }
    }

    fn push(&mut self, declaration: Declaration<'a>) {
        self.places.insert(declaration.name, self.declarations.len());
        self.parameters.extend(declaration.is_parameter.then_some(self.declarations.len()));
        self.declarations.push(declaration);
    }
}

fn declare<'a>(element: &'a Element, is_shared: bool, report: &mut Report) -> Option<Declaration<'a>> {
    let is_parameter = element.is("Parameter");
    if !is_parameter && !element.is("Variable") {
        let advice = advice(&element.name, &["Variable", "Parameter"], report);
        report.error(element.name_span, format!("`BlackBoard` has no element {}{advice}", quoted(&element.name)));
        let name = element.attribute("name")?;
        let (name, span) = (text(name), name.value_span);
        let element = element.span;
        return Some(Declaration {
            name,
            shared_name: name.into(),
            span,
            element,
            ty: None,
            initial: Value::Nil,
            sensor: None,
            is_parameter,
        });
    }
    let names = ["name", "type", "value", "sensor", "interval"];
    let attributes = Attributes::of_leaf(element, if is_parameter { &names[..3] } else { &names }, report);
    let ty = read_type(&attributes, report);
    let written = attributes.required("name", report)?;
    let (name, span) = (text(written), written.value_span);
    if let Err(message) = check_name(name) {
        report.error(span, message);
    }
    let initial = ty.and_then(|ty| match attributes.get("value") {
        Some(value) if ty == Type::String || !text(value).is_empty() => {
            literal(value, ty, name, report).or_else(|| Some(ty.default_value()))
        }
        _ => Some(ty.default_value()),
    });
    let sensor = read_sensor(&attributes, report);
    let initial = initial.unwrap_or(Value::Nil);
    let declaration =
        Declaration { name, shared_name: name.into(), span, element: element.span, ty, initial, sensor, is_parameter };
    check_place(&declaration, is_shared, report);
    Some(declaration)
}

fn read_type(attributes: &Attributes, report: &mut Report) -> Option<Type> {
    let written = attributes.required("type", report)?;
    let ty = Type::from_name(text(written));
    if ty.is_none() {
        let advice = match report.suggest(text(written), Type::ALL.map(Type::name)) {
            none if none.is_empty() => format!("; the types are `{}`", Type::ALL.map(Type::name).join("`, `")),
            suggestion => suggestion,
        };
        report.error(written.value_span, format!("there is no type {}{advice}", quoted(text(written))));
    }
    ty
}

fn read_sensor(attributes: &Attributes, report: &mut Report) -> Option<(Sensor, Span)> {
    let (sensor, written) = (attributes.filled("sensor"), attributes.filled("interval"));
    let mut interval = 0.0;
    if let Some(written) = written {
        if let Some(Value::Float(seconds)) = literal(written, Type::Float, "interval", report) {
            interval = seconds;
        }
        if interval < 0.0 {
            report.error(written.value_span, "`interval` must be a number of seconds, 0 or more");
        } else if sensor.is_none() && attributes.misspelling("sensor", report).is_none() {
            report.error(written.name_span, "`interval` says how often a sensor is read; add `sensor`, or remove it");
        }
    }
    sensor.map(|sensor| (Sensor { name: text(sensor).into(), interval }, sensor.value_span))
}

/// Refuses what cannot be shared or sensed.
fn check_place(declaration: &Declaration, is_shared: bool, report: &mut Report) {
    let (name, is_trigger) = (quoted(declaration.name), declaration.ty == Some(Type::Trigger));
    let (span, problem) = match &declaration.sensor {
        _ if is_shared && declaration.is_parameter => {
            (declaration.span, "is a parameter, which only a template has; make it a `Variable`")
        }
        _ if is_shared && is_trigger => {
            (declaration.span, "is a shared trigger, which the first agent would take from the rest; make it a bool")
        }
        Some((_, span)) if is_shared => (*span, "is shared, so it cannot have a sensor; set it from the game"),
        Some((_, span)) if is_trigger => (*span, "is a trigger, so it cannot have a sensor; make it a bool"),
        _ if declaration.is_parameter && draft::is_reserved(&kinds::subtree::KIND, declaration.name) => {
            let message = format!("a `SubTree` cannot bind {name}, as that attribute has another meaning; rename it");
            return report.warning(declaration.span, message);
        }
        _ => return,
    };
    report.error(span, format!("{name} {problem}"));
}

//! The load option `constants`, which takes the place of the values in the files.

use super::declaration::Declaration;
use super::library::Library;
use super::report::Report;
use super::values;
use crate::expression::quoted;
use crate::limits::MAX_INT;
use crate::source::Span;
use crate::value::{Type, Value, fits_int};
use std::collections::{BTreeSet, HashMap};

/// Gives each constant of these names its value. A name that no file has is reported at `root`.
pub fn apply(given: &[(String, Value)], library: &mut Library, root: Span, report: &mut Report) {
    if given.is_empty() {
        return;
    }
    let by_name: HashMap<_, _> = given.iter().map(|(name, value)| (name.as_str(), value)).collect();
    let (mut constants, mut others) = (BTreeSet::new(), BTreeSet::new());
    let boards = library.templates.iter_mut().map(|template| &mut template.board).chain(library.races.values_mut());
    for declaration in boards.flat_map(|board| &mut board.declarations) {
        if !declaration.is_constant() {
            others.insert(declaration.name);
            continue;
        }
        constants.insert(declaration.name);
        if let Some(value) = by_name.get(declaration.name) {
            set(declaration, value, report);
        }
    }
    let may_be_unread = library.lacks_templates || library.lacks_variables;
    for (name, _) in given.iter().filter(|(name, _)| !may_be_unread && !constants.contains(name.as_str())) {
        let advice = match report.suggest(name, constants.iter().copied()) {
            _ if others.contains(name.as_str()) => "; it is a variable, so declare it as a `Constant`".into(),
            none if none.is_empty() => "; declare it in a `BlackBoard`, or leave it out".into(),
            suggestion => suggestion,
        };
        report
            .error(root, format!("the option `constants` has {}, but there is no such constant{advice}", quoted(name)));
    }
}

fn set(constant: &mut Declaration, value: &Value, report: &mut Report) {
    let Declaration { name, span, ty: Some(ty), .. } = *constant else { return };
    constant.initial = match (ty, value) {
        (Type::Float, Value::Int(whole)) => Value::Float(*whole as f64),
        (Type::Int, Value::Float(real)) if fits_int(*real) => Value::Int(*real as i64),
        (Type::String, Value::String(text)) if !constant.values.allows(text) => {
            return values::refuse(text, &format!("constants.{name}"), &constant.values, span, report);
        }
        (Type::Int, Value::Int(whole)) if whole.unsigned_abs() > MAX_INT as u64 => {
            let message = format!("the option `constants` gives {} {whole}, but an int is within ±2^53", quoted(name));
            return report.error(span, message);
        }
        _ if value.ty() == ty => value.clone(),
        _ => {
            let (name, ty, value) = (quoted(name), ty.with_article(), quoted(&value.to_string()));
            let message = format!("{name} is {ty}, but the option `constants` gives it {value}; change one of the two");
            return report.error(span, message);
        }
    };
    constant.has_value = true;
}

//! Turns a number in a node into a constant or a parameter.

use super::declarations;
use super::request::NumberForm;
use super::subject::Subject;
use crate::editor::loading::Loaded;
use crate::editor::workspace::{Outcome, Workspace, gone};
use behavior_tree::document::edit::Draft;
use behavior_tree::document::{Attribute, Element};
use behavior_tree::expression::{self, check_name, guess_value, quoted};
use behavior_tree::tree::kind::Holds;
use behavior_tree::tree::{code_in, holds, is_parameter, is_reserved, kinds};
use behavior_tree::value::Type;
use std::ops::Range;

/// Each number of a node: its attribute, and its place in that one's value.
fn find(node: &Element) -> impl Iterator<Item = (&Attribute, Range<usize>)> {
    node.attributes.iter().flat_map(move |written| {
        let Attribute { name, value, .. } = written;
        let ranges = match code_in(node, written) {
            Some(code) => {
                expression::numbers(&value[code.clone()]).map(|it| code.start + it.start..code.start + it.end).collect()
            }
            None => Vec::from_iter(
                (is_parameter(node, name) && guess_value(value).ty().is_number()).then_some(0..value.len()),
            ),
        };
        ranges.into_iter().map(move |range| (written, range))
    })
}

/// For the page to choose from: each number with the text before and after it.
pub fn list(node: &Element) -> Vec<[String; 3]> {
    let show = |(Attribute { name, value, .. }, at): (&Attribute, Range<usize>)| {
        [format!("{name} {}", &value[..at.start]), value[at.clone()].into(), value[at.end..].into()]
    };
    find(node).map(show).collect()
}

pub fn declare(
    workspace: &mut Workspace,
    path: &str,
    subject: &Subject,
    index: usize,
    name: &str,
    form: NumberForm,
) -> Result<Outcome, String> {
    let (node, template) = (subject.element, subject.template()?);
    let (written, range) = find(node).nth(index).ok_or_else(gone)?;
    check_name(name)?;
    if Loaded::of(workspace).index().variables(path, node.span.start).iter().any(|known| known.name == name) {
        return Err(format!("{} is in use already; choose another name", quoted(name)));
    }
    if matches!(form, NumberForm::Parameter) && is_reserved(&kinds::subtree::KIND, name) {
        return Err(format!("a `SubTree` cannot bind {}, as that attribute has another meaning", quoted(name)));
    }
    let number = written.value[range.clone()].trim_ascii();
    // An int fits wherever the number did. Only a time is sure to take a float as well.
    let is_time = holds(node, &written.name) == Some(Holds::Seconds) && number == written.value.trim_ascii();
    let ty = if is_time { Type::Float } else { guess_value(number).ty() };
    let mut value = written.value.clone();
    value.replace_range(range, &code_in(node, written).map_or_else(|| format!("{{{name}}}"), |_| name.into()));
    workspace.splice(path, vec![subject.writer.rewrite(written, &value)])?;
    let draft = Draft::new(&format!("{form:?}"), &[("name", name), ("type", ty.name()), ("value", number)]);
    declarations::add(workspace, subject.version.id(template), &subject.writer.compose(&draft))?;
    Ok(Outcome::at(Some(subject.version.id(node))))
}

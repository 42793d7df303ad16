//! What one template can refer to, for the page's panels and completions.

use super::loading::Loaded;
use super::workspace::Id;
use behavior_tree::tree::index::{Origin, VisibleVariable};
use behavior_tree::value::Type;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Scope {
    template: Id,
    /// What its expressions can read.
    variables: Vec<Variable>,
    /// The blackboards that it shares with its race, or with the others that have no race.
    boards: Vec<Id>,
    /// The templates that its SubTree nodes can name as things stand.
    templates: Vec<Id>,
    /// Itself, and each template that stands in its tree.
    members: Vec<Id>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "ScopeVariable"))]
struct Variable {
    name: String,
    #[serde(rename = "type")]
    ty: Option<Type>,
    source: Source,
    /// The template or the race that it comes from, if that is another.
    owner: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "VariableSource"))]
#[serde(rename_all = "lowercase")]
enum Source {
    Own,
    Parameter,
    Shared,
    Game,
    Subtree,
    User,
}

pub fn scope(loaded: &Loaded, template: Id) -> Result<Scope, String> {
    let (files, index) = (&loaded.files, loaded.index());
    let (path, element) = files.find(template)?;
    let offset = element.span.start;
    Ok(Scope {
        template,
        variables: index.variables(path, offset).into_iter().map(variable).collect(),
        boards: index.shared_boards(path, offset).into_iter().filter_map(|at| files.id_at(at)).collect(),
        templates: index.templates(path).into_iter().filter_map(|usable| files.id_at(usable.element)).collect(),
        members: index.members(path, offset).into_iter().filter_map(|at| files.id_at(at)).collect(),
    })
}

fn variable(VisibleVariable { name, ty, origin, .. }: VisibleVariable) -> Variable {
    let (source, owner) = match origin {
        Origin::Own => (Source::Own, None),
        Origin::Parameter => (Source::Parameter, None),
        Origin::Shared(race) => (Source::Shared, race),
        Origin::Game => (Source::Game, None),
        Origin::Subtree(template) => (Source::Subtree, Some(template)),
        Origin::User(template) => (Source::User, Some(template)),
    };
    Variable { name: name.to_owned(), ty, source, owner: owner.map(str::to_owned) }
}

//! What one template can refer to, for the page's panels and completions.

use super::edits::includes;
use super::loading::Loaded;
use super::workspace::{Id, Version};
use behavior_tree::document::Element;
use behavior_tree::tree::index::{Index, Location, Origin, VisibleVariable};
use behavior_tree::tree::{kind_of, kinds};
use behavior_tree::value::Type;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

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
    events: Vec<Id>,
    functions: Vec<Id>,
    /// The files of the events and functions that it uses.
    declaring: BTreeSet<String>,
    /// The files that it needs and that `loadFolder` finds, but for which `loadTree` would need an Include.
    unincluded: BTreeSet<String>,
    /// By node, the events whose fields it can read, if there are any.
    heard: BTreeMap<Id, Vec<String>>,
    /// By chosen SubTree, the templates that it may run.
    candidates: BTreeMap<Id, Vec<Id>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "ScopeVariable"))]
#[serde(rename_all = "camelCase")]
struct Variable {
    name: String,
    #[serde(rename = "type")]
    ty: Option<Type>,
    source: Source,
    /// The template or the race that it comes from, if that is another.
    owner: Option<String>,
    is_constant: bool,
    /// The strings that it may hold. Empty if it may hold any.
    values: Vec<String>,
    description: Option<String>,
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
    let (offset, version) = (element.span.start, &files.versions[path]);
    let ids = |places: Vec<Location>| places.into_iter().filter_map(|at| files.id_at(at)).collect();
    let (members, declarations) = (index.members(path, offset), index.declarations_used(path, offset));
    let needed = BTreeSet::from_iter(members.iter().chain(&declarations).map(|at| at.path));
    let chosen = element.descendants().filter(|node| kind_of(node) == Some(&kinds::CHOSEN_SUBTREE));
    let candidates_of = |node: &Element| index.candidates(path, node.span.start).iter().map(|it| it.element).collect();
    Ok(Scope {
        template,
        variables: index.variables(path, offset).into_iter().map(variable).collect(),
        boards: ids(index.shared_boards(path, offset)),
        templates: ids(index.templates(path).iter().map(|it| it.element).collect()),
        members: ids(members),
        events: ids(index.events(path).iter().map(|it| it.element).collect()),
        functions: ids(index.functions(path).iter().map(|it| it.element).collect()),
        declaring: declarations.iter().map(|at| at.path.to_owned()).collect(),
        unincluded: needed.into_iter().filter(|it| includes::is_missing(&index, path, it)).map(Into::into).collect(),
        heard: heard(&index, path, version, element),
        candidates: chosen.map(|node| (version.id(node), ids(candidates_of(node)))).collect(),
    })
}

/// The answer changes only at an `On`, so the index is asked only there. Inner ones come later, and overwrite.
fn heard(index: &Index, path: &str, version: &Version, template: &Element) -> BTreeMap<Id, Vec<String>> {
    let listeners = template.descendants().filter(|node| kind_of(node) == Some(&kinds::on::KIND));
    let mut heard = BTreeMap::new();
    for top in std::iter::once(template).chain(listeners) {
        let events = Vec::from_iter(index.heard_events(path, top.span.start).into_iter().map(str::to_owned));
        if !events.is_empty() {
            heard.extend(top.descendants().map(|node| (version.id(node), events.clone())));
        }
    }
    heard
}

fn variable(VisibleVariable { name, ty, origin, is_constant, values, description, .. }: VisibleVariable) -> Variable {
    let (source, owner) = match origin {
        Origin::Own => (Source::Own, None),
        Origin::Parameter => (Source::Parameter, None),
        Origin::Shared(race) => (Source::Shared, race),
        Origin::Game => (Source::Game, None),
        Origin::Subtree(template) => (Source::Subtree, Some(template)),
        Origin::User(template) => (Source::User, Some(template)),
    };
    let (owner, description) = (owner.map(str::to_owned), description.map(str::to_owned));
    Variable { name: name.to_owned(), ty, source, owner, is_constant, values: values.to_vec(), description }
}

//! Actions that the game does not have yet. Marked with `_planned="true"`, one is only a warning for the tools.

use super::loads::Load;
use behavior_tree::diagnostic::Diagnostic;
use behavior_tree::document::{Attribute, Element};
use behavior_tree::expression::quoted;
use behavior_tree::tree::{Catalog, Offer};

pub const MARK: &str = "_planned";

/// The `behavior` of each marked node whose action the catalog lacks.
fn missing(load: &Load) -> impl Iterator<Item = &Attribute> {
    let nodes = load.project.roots().flat_map(Element::descendants);
    let marked = nodes.filter(|node| node.value(MARK).eq_ignore_ascii_case("true"));
    let is_missing = |name: &str| load.valid_catalog().is_some_and(|catalog| !catalog.actions.contains_key(name));
    marked.filter(move |node| is_missing(node.value("behavior"))).filter_map(|node| node.attribute("behavior"))
}

/// The load's catalog, as it will be once the game has these actions.
pub fn catalog(load: &Load) -> Option<Catalog> {
    let mut catalog = load.valid_catalog()?.clone();
    catalog.actions.extend(missing(load).map(|name| (name.value.trim_ascii().to_owned(), Offer::default())));
    Some(catalog)
}

pub fn warnings(load: &Load) -> impl Iterator<Item = Diagnostic> {
    missing(load).map(|name| {
        let action = quoted(name.value.trim_ascii());
        Diagnostic::warning(name.value_span, format!("{action} is only planned; the game needs it to load this tree"))
    })
}

//! The folder's scenarios, played on the trees as they are being edited.

use super::loading::{Files, Loaded};
use super::workspace::{Id, gone};
use crate::scenarios::{Damage, Difference, File, Section, beside};
use crate::trial::scenario::Scenario;
use crate::trial::situations::scenario_reaching;
use behavior_tree::document::Element;
use behavior_tree::expression::quoted;
use behavior_tree::tree::{Node, NodeId};
use serde::Serialize;
use std::collections::HashMap;

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ScenarioView {
    /// The tree file's path.
    file: String,
    name: String,
    template: Option<Id>,
    difference: Option<Difference>,
    /// Why it cannot be played.
    refusal: Option<String>,
}

/// For Try it to play.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Route {
    scenario: Scenario,
    /// The node that it leads to, in the compiled tree.
    node: NodeId,
    /// The values that it starts with, in words.
    situation: String,
}

pub fn template_of<'a>(files: &'a Files, tree: &str, section: &Section) -> Result<&'a Element, String> {
    let mut templates =
        files.versions.get(tree).and_then(|it| it.root()).ok_or_else(gone)?.children_named("BehaviorTemplate");
    let found = templates.find(|it| section.template.as_deref().is_none_or(|name| it.value("name") == name));
    found.ok_or_else(|| {
        format!("`{tree}` has no template {}", section.template.as_deref().map(quoted).unwrap_or_default())
    })
}

/// Each tree file that has a scenario file, and what that holds.
pub fn read(files: &Files) -> impl Iterator<Item = (&str, Result<File, Damage>)> {
    files.versions.keys().filter_map(|tree| Some((&**tree, File::read(files.text(&beside(tree))?))))
}

pub fn replay_all(loaded: &Loaded) -> Vec<ScenarioView> {
    let (mut views, mut compiled) = (Vec::new(), HashMap::new());
    for (tree, file) in read(&loaded.files).filter_map(|(tree, file)| Some((tree, file.ok()?))) {
        for section in &file.sections {
            let template = template_of(&loaded.files, tree, section).map(|it| loaded.files.versions[tree].id(it));
            let runnable =
                template.clone().and_then(|id| compiled.entry(id).or_insert_with(|| loaded.runnable(id)).clone());
            let difference = runnable.as_ref().ok().and_then(|it| file.replay(section, it, |_, _| ()).first_difference);
            let (name, template, refusal) = (section.name.clone(), template.ok(), runnable.err());
            views.push(ScenarioView { file: tree.into(), name, template, difference, refusal });
        }
    }
    views
}

/// A scenario of a template, up to the first tick that differs.
pub fn open(loaded: &Loaded, template: Id, name: &str) -> Result<Scenario, String> {
    let (tree, _) = loaded.files.find(template)?;
    let file = File::read(loaded.files.text(&beside(tree)).unwrap_or_default()).map_err(|damage| damage.message)?;
    let (section, mut steps) = (file.find(name)?, Vec::new());
    let replay = file.replay(section, &loaded.runnable(template)?, |_, step| steps.push(step.clone()));
    steps.truncate(replay.first_difference.map_or(usize::MAX, |difference| difference.tick));
    Ok(Scenario { seed: section.seed, steps })
}

/// How a new agent of a node's template gets to that node.
pub fn route_to(loaded: &Loaded, node: Id) -> Result<Route, String> {
    let (path, element) = loaded.files.find(node)?;
    let version = &loaded.files.versions[path];
    let runnable =
        loaded.runnable(version.id(version.find(node).ok_or_else(gone)?.1.first().ok_or_else(gone)?.element()))?;
    let tree = &runnable.machine.plan.tree;
    let is_it = |it: &Node| it.span.start == element.name_span.start && *it.template == tree.name;
    let node = tree.nodes.iter().position(is_it).ok_or("this node is disabled, so nothing leads to it")? as NodeId;
    let (scenario, situation) = scenario_reaching(&runnable, node)
        .ok_or("no way here was found. There may be one all the same, unless a warning says otherwise")?;
    Ok(Route { scenario, node, situation: situation.to_string() })
}

//! Renames a template, a declaration or an action together with its uses, in trees, scripts and scenarios.

use super::{scenarios, scripts};
use crate::editor::loading::{Files, Loaded};
use crate::editor::workspace::{Id, Outcome, Workspace, gone};
use crate::scenarios::Named;
use behavior_tree::document::Element;
use behavior_tree::document::edit::Splice;
use behavior_tree::expression::{check_name, quoted};
use behavior_tree::tree::index::{CandidateUses, Index, Location, Mention, Origin, References, Subject};
use std::collections::BTreeMap;

/// The splices for each file.
#[derive(Default)]
pub struct Rewrites(BTreeMap<String, Vec<Splice>>);

impl Rewrites {
    fn add(&mut self, path: &str, splices: impl IntoIterator<Item = Splice>) {
        self.0.entry(path.to_owned()).or_default().extend(splices);
    }

    /// Replaces the attribute value that stands at a place.
    pub fn set_value(&mut self, files: &Files, at: Location, value: &str) {
        let rewrite = || {
            let version = files.versions.get(at.path)?;
            let attribute = version.at(at.start)?.attributes.iter().find(|it| it.value_span.start == at.start)?;
            Some(version.writer()?.rewrite(attribute, value))
        };
        self.add(at.path, rewrite());
    }

    fn replace_mentions(&mut self, mentions: &BTreeMap<Location, Mention>, name: &str) {
        for (at, mention) in mentions {
            let spans = mention.ranges.iter().map(|range| mention.attribute.span_of(range.clone()));
            self.add(at.path, spans.map(|span| Splice::new(span.range(), name)));
        }
    }

    pub fn apply(self, workspace: &mut Workspace) -> Result<(), String> {
        self.0.into_iter().try_for_each(|(path, splices)| workspace.splice(&path, splices).map(drop))
    }
}

pub fn rename(workspace: &mut Workspace, id: Id, name: &str) -> Result<Outcome, String> {
    let loaded = Loaded::of(workspace);
    let (files, index) = (&loaded.files, loaded.index());
    let (path, element) = files.find(id)?;
    if element.value("name") == name {
        return Ok(Outcome::default());
    }
    let (mut rewrites, mut notices) = (Rewrites::default(), Vec::new());
    let writer = files.versions[path].writer().ok_or_else(gone)?;
    let own_name = writer.set(element, element.attribute("name").map_or("name", |it| &it.name), Some(name));
    if element.is("BehaviorTemplate") {
        index.check_template_name(path, name)?;
        rewrites.add(path, own_name);
        index.template_uses(path, element.span.start).into_iter().for_each(|at| rewrites.set_value(files, at, name));
        notices.push(rewrite_candidate(&mut rewrites, &index.candidate_uses(path, element.span.start), name)?);
        let (names, is_it) = ([element.value("name"), name], |file: &str, _: &Element| file == path);
        notices.push(scenarios::follow_rename(workspace, &loaded, &Named::Template, names, is_it));
    } else if let Some(references) = index.references(path, element.span.start) {
        if let Some(retyping) = type_to_join(files, &index, id, &references, name) {
            workspace.splice(path, vec![retyping])?;
            return rename(workspace, id, name);
        }
        index.check_rename(&references, name)?;
        rewrite_references(&mut rewrites, files, &references, name);
        notices.extend([scripts::follow_rename(workspace, &references, name), warn_of_game(&references)]);
        notices.push(follow_in_scenarios(workspace, &loaded, &index, &references, name));
    } else {
        // The loader sees no declaration here, as when it has no name yet, so nothing refers to it.
        check_name(name)?;
        rewrites.add(path, own_name);
    }
    rewrites.apply(workspace).map(|()| Outcome::saying(Some(id), notices.into_iter().flatten()))
}

/// A variable that is still unused, as a new one is, takes the type of the subtree's or user's variable that it joins.
fn type_to_join(files: &Files, index: &Index, id: Id, references: &References, name: &str) -> Option<Splice> {
    let (path, element) = files.find(id).ok()?;
    let is_unused = references.mentions.is_empty() && references.declarations.len() == 1;
    let mut visible = index.variables(path, element.span.start).into_iter();
    let joined = visible.find(|it| it.name == name && matches!(it.origin, Origin::Subtree(_) | Origin::User(_)))?;
    let written = element.attribute("type").filter(|_| is_unused && element.attribute("value").is_none())?;
    files.versions[path].writer()?.set(element, &written.name, Some(joined.ty?.name()))
}

fn rewrite_references(rewrites: &mut Rewrites, files: &Files, references: &References, name: &str) {
    references.declarations.iter().for_each(|&at| rewrites.set_value(files, at, name));
    rewrites.replace_mentions(&references.mentions, name);
    for at in &references.bindings {
        rewrites.add(at.path, [Splice::new(at.start as usize..at.end as usize, name)]);
    }
}

/// Follows a template's name where a variable may choose it. Tells of a pattern that will no longer find it.
fn rewrite_candidate(rewrites: &mut Rewrites, uses: &CandidateUses, name: &str) -> Result<Option<String>, String> {
    let breaks_list = |it: &char| it.is_whitespace() || r#",*'"<&{}"#.contains(*it);
    if let Some(unfit) = name.chars().find(breaks_list).filter(|_| !uses.mentions.is_empty()) {
        let unfit = if unfit.is_whitespace() { "a space".into() } else { format!("`{unfit}`") };
        return Err(format!("a variable chooses this template from a list, in which a name cannot hold {unfit}"));
    }
    rewrites.replace_mentions(&uses.mentions, name);
    let left = uses.patterns_left_by(name).into_iter().next();
    Ok(left.map(|pattern| format!("{} no longer matches {}; add it to that `among`", quoted(name), quoted(pattern))))
}

/// One that no node uses yet, as when it is given its first name, is unlikely to be in the game's code.
fn warn_of_game(references: &References) -> Option<String> {
    let is_used = !references.mentions.is_empty() || !references.bindings.is_empty();
    (is_used && references.is_known_to_lua()).then(|| left_to_lua(references.name))
}

fn follow_in_scenarios(
    workspace: &mut Workspace,
    loaded: &Loaded,
    index: &Index,
    references: &References,
    name: &str,
) -> Option<String> {
    let is_renamed = |at: Location| references.declarations.iter().any(|it| at.contains(it.path, it.start));
    let applies = |path: &str, template: &Element| match references.subject {
        Subject::Event | Subject::Field(_) => index.events(path).iter().any(|it| is_renamed(it.element)),
        Subject::Function => index.functions(path).iter().any(|it| is_renamed(it.element)),
        _ => index.variables(path, template.span.start).iter().any(|it| it.element.is_some_and(is_renamed)),
    };
    let named = match references.subject {
        Subject::Variable | Subject::Constant => Named::Variable,
        Subject::Event => Named::Event,
        Subject::Field(event) => Named::Field(event.into()),
        Subject::Function => Named::Function,
    };
    scenarios::follow_rename(workspace, loaded, &named, [references.name, name], applies)
}

/// An action is declared only in the game, so every node that spells its name follows.
pub fn rename_action(workspace: &mut Workspace, old: &str, name: &str) -> Result<Outcome, String> {
    if old.is_empty() || name.trim().is_empty() {
        return Err("an action needs a name".into());
    }
    let (loaded, mut rewrites) = (Loaded::of(workspace), Rewrites::default());
    for (path, node) in loaded.files.nodes_of_action(old) {
        let writer = loaded.files.versions[path].writer().ok_or_else(gone)?;
        rewrites.add(path, node.attribute("behavior").map(|written| writer.rewrite(written, name)));
    }
    rewrites.apply(workspace)?;
    let unfollowed = scenarios::follow_rename(workspace, &loaded, &Named::Action, [old, name], |_, _| true);
    let is_offered =
        loaded.loads.iter().filter_map(|load| load.valid_catalog()).any(|it| it.actions.contains_key(name));
    Ok(Outcome::saying(None, (!is_offered && old != name).then(|| left_to_lua(old)).into_iter().chain(unfollowed)))
}

fn left_to_lua(name: &str) -> String {
    format!("the trees follow, but Lua does not; change {} in the game too", quoted(name))
}

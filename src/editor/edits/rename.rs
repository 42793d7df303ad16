//! Renames a template or a declaration together with its uses, in every file. The loader finds the uses.

use crate::editor::loading::{Files, Loaded, value_of};
use crate::editor::workspace::{Id, Outcome, Workspace, gone};
use crate::project::loads::Storage;
use behavior_tree::document::edit::Splice;
use behavior_tree::expression::{check_name, quoted};
use behavior_tree::tree::index::{CandidateUses, Index, Location, Mention, Origin, References};
use std::collections::{BTreeMap, BTreeSet};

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
    if value_of(element, "name") == name {
        return Ok(Outcome::default());
    }
    let (mut rewrites, mut notice) = (Rewrites::default(), None);
    let writer = files.versions[path].writer().ok_or_else(gone)?;
    let own_name = writer.set(element, element.attribute("name").map_or("name", |it| &it.name), Some(name));
    if element.is("BehaviorTemplate") {
        index.check_template_name(path, name)?;
        rewrites.add(path, own_name);
        index.template_uses(path, element.span.start).into_iter().for_each(|at| rewrites.set_value(files, at, name));
        notice = rewrite_candidate(&mut rewrites, &index.candidate_uses(path, element.span.start), name)?;
    } else if let Some(references) = index.references(path, element.span.start) {
        if let Some(retyping) = type_to_join(files, &index, id, &references, name) {
            workspace.splice(path, vec![retyping])?;
            return rename(workspace, id, name);
        }
        index.check_rename(&references, name)?;
        rewrite_references(&mut rewrites, files, &references, name);
        notice = warn_of_scripts(files, &references).or_else(|| warn_of_game(&references));
    } else {
        // The loader sees no declaration here, as when it has no name yet, so nothing refers to it.
        check_name(name)?;
        rewrites.add(path, own_name);
    }
    rewrites.apply(workspace).map(|()| Outcome { focus: Some(id), notice })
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
    (is_used && references.is_known_to_lua())
        .then(|| format!("the trees follow, but Lua does not; change {} in the game too", quoted(references.name)))
}

/// Names the scripts that are given the variable and have its old name as a word.
fn warn_of_scripts(files: &Files, references: &References) -> Option<String> {
    let read = |places: &&[String]| places.iter().find_map(|path| Some((quoted(path), files.read_script(path).ok()?)));
    let has_name = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes).split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == references.name)
    };
    let scripts = references.scripts.iter().filter_map(read).filter(|(_, bytes)| has_name(bytes));
    let paths = Vec::from_iter(scripts.map(|(path, _)| path).collect::<BTreeSet<_>>()).join(" and ");
    (!paths.is_empty())
        .then(|| format!("the trees follow, but Lua does not; change {} in {paths} too", quoted(references.name)))
}

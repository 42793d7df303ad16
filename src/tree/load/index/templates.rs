//! The templates that a file can use, and who uses a template.

use super::linked::{Index, Linked, Location};
use crate::expression::quoted;
use crate::source::FileId;
use crate::tree::load::library::Template;
use crate::tree::load::paths;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsableTemplate<'a> {
    pub name: &'a str,
    pub element: Location<'a>,
    /// Whether only a load of the whole folder finds it, so that `loadTree` of the asking file would not.
    pub needs_include: bool,
}

impl Index<'_> {
    /// The templates that a `SubTree` in this file can name.
    pub fn templates(&self, path: &str) -> Vec<UsableTemplate<'_>> {
        let Some((load, file)) = self.home(path) else { return Vec::new() };
        usable(load, file, load.library.templates.iter().filter(|template| load.is_named(template)))
    }

    /// The templates that the chosen `SubTree` at this place may run.
    pub fn candidates(&self, path: &str, offset: u32) -> Vec<UsableTemplate<'_>> {
        let Some((load, file)) = self.home(path) else { return Vec::new() };
        let chosen = load.nodes().find(|node| node.is_chosen() && node.element.span.contains(file, offset));
        usable(
            load,
            file,
            chosen.iter().flat_map(|node| load.candidates(node)).map(|&target| &load.library.templates[target]),
        )
    }

    /// Whether a template in this file, which may be a new one, could be given this name.
    pub fn check_template_name(&self, path: &str, name: &str) -> Result<(), String> {
        let name = name.trim_ascii();
        if name.is_empty() {
            return Err("a template needs a name".into());
        }
        let is_beside = |other: &str| paths::folder(other) == paths::folder(path);
        for load in &self.loaded {
            let Some(&taken) = load.library.names.get(name) else { continue };
            let other = load.locate(load.library.templates[taken].element).path;
            if load.project.find(path).is_some() || is_beside(other) || load.project.entries().take(1).any(is_beside) {
                return Err(format!("`{other}` has a template {} already", quoted(name)));
            }
        }
        Ok(())
    }

    /// The `template` value of each `SubTree` that names this template, enabled or not. See also
    /// [`Index::candidate_uses`].
    pub fn template_uses(&self, path: &str, offset: u32) -> BTreeSet<Location<'_>> {
        let uses = self.enabled.iter().flat_map(|load| {
            let template = load.template_at(path, offset).map(|index| &load.library.templates[index]);
            let nodes = template.into_iter().flat_map(|template| load.uses(template));
            nodes.filter_map(|node| Some(load.locate(node.fixed_template()?.value_span)))
        });
        uses.collect()
    }

    /// The element of this template, then those of all the subtrees in its tree. A problem in any of them breaks it.
    pub fn members(&self, path: &str, offset: u32) -> Vec<Location<'_>> {
        let Some((load, main)) = self.template(path, offset) else { return Vec::new() };
        load.members(main).iter().map(|member| load.locate(member.element)).collect()
    }
}

/// These templates, as `file` sees them.
fn usable<'a>(
    load: &'a Linked<'a>,
    file: FileId,
    templates: impl Iterator<Item = &'a Template<'a>>,
) -> Vec<UsableTemplate<'a>> {
    let included: BTreeSet<_> = load.project.loaded_with(file).into_iter().collect();
    let usable = templates.map(|template| UsableTemplate {
        name: template.name,
        element: load.locate(template.element),
        needs_include: !included.contains(&template.element.file),
    });
    usable.collect()
}

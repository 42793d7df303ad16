//! Renames a template, a variable or a parameter together with its uses, in every file.
//!
//! It reads the documents and not the compiled trees, since a tree is unfinished for most of the time it is edited.

use super::workspace::{Id, Outcome, Workspace, children_named, gone, value_of};
use behavior_tree::document::edit::{Splice, Writer};
use behavior_tree::document::{Attribute, Element};
use behavior_tree::expression::{check_name, names, quoted};
use behavior_tree::tree::kind::Holds;
use behavior_tree::tree::kinds;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// An element, and the file that it is in.
#[derive(Clone, Copy)]
struct Found<'a> {
    path: &'a str,
    element: &'a Element,
}

impl<'a> Found<'a> {
    fn key(self) -> (&'a str, u32) {
        (self.path, self.element.span.start)
    }

    fn children(self, name: &'a str) -> impl Iterator<Item = Found<'a>> {
        children_named(self.element, name).map(move |element| Found { element, ..self })
    }

    /// The variables and parameters of this name on the blackboards under it.
    fn declarations(self, name: &'a str) -> impl Iterator<Item = Found<'a>> {
        self.children("BlackBoard").flat_map(move |board| board.named(name))
    }

    fn named(self, name: &'a str) -> impl Iterator<Item = Found<'a>> {
        let children = self.element.children.iter().filter(move |child| value_of(child, "name") == name);
        children.map(move |element| Found { element, ..self })
    }
}

/// The splices for each file.
type Edits = BTreeMap<String, Vec<Splice>>;

pub fn rename(workspace: &mut Workspace, id: Id, name: &str) -> Result<Outcome, String> {
    let (path, version) = workspace.file_with(id)?;
    let subject = Found { path: &path, element: version.find(id).ok_or_else(gone)?.0 };
    let old = value_of(subject.element, "name");
    if old == name {
        return Ok(Outcome::default());
    }
    let library = Library::new(workspace);
    let (edits, is_scripted) = if subject.element.is("BehaviorTemplate") {
        workspace.check_template_name(&path, name)?;
        (library.rename_template(subject, name), false)
    } else {
        check_name(name)?;
        library.rename_variable(subject, name)?
    };
    for (path, splices) in edits {
        workspace.splice(&path, splices)?;
    }
    let notice =
        is_scripted.then(|| format!("the trees follow; if Lua code uses {}, change it there too", quoted(old)));
    Ok(Outcome { focus: Some(id), notice })
}

impl Workspace {
    /// Whether a template in the file at `path` may have this name.
    pub fn check_template_name(&self, path: &str, name: &str) -> Result<(), String> {
        match Library::new(self).template(path, name) {
            _ if name.trim().is_empty() => Err("a template needs a name".into()),
            Some(other) => Err(format!("`{}` has a template {} already", other.path, quoted(name))),
            None => Ok(()),
        }
    }
}

struct Library<'a> {
    workspace: &'a Workspace,
    templates: Vec<Found<'a>>,
}

impl<'a> Library<'a> {
    fn new(workspace: &'a Workspace) -> Self {
        let roots =
            workspace.files.iter().filter_map(|(path, file)| Some(Found { path, element: file.version.root()? }));
        Self { workspace, templates: roots.flat_map(|root| root.children("BehaviorTemplate")).collect() }
    }

    /// The template that this name means in the file at `path`.
    fn template(&self, path: &str, name: &str) -> Option<Found<'a>> {
        let named: Vec<_> = self.templates.iter().filter(|it| value_of(it.element, "name") == name).collect();
        let in_file = |path| named.iter().find(|template| template.path == path);
        self.workspace.loaded_with(path).into_iter().find_map(in_file).map(|found| **found)
    }

    /// Each SubTree node of a template, with the template that it names.
    fn subtrees(&self, user: Found<'a>) -> impl Iterator<Item = (&'a Element, Found<'a>)> {
        let nodes = user.element.descendants().filter(|node| node.is("SubTree"));
        nodes.filter_map(move |node| Some((node, self.template(user.path, value_of(node, "template"))?)))
    }

    /// The SubTree nodes that name a template.
    fn uses(&self, template: Found<'a>) -> impl Iterator<Item = Found<'a>> {
        self.templates.iter().flat_map(move |&user| {
            let nodes = self.subtrees(user).filter(move |(_, used)| used.key() == template.key());
            nodes.map(move |(element, _)| Found { element, ..user })
        })
    }

    /// A template, and then all that stand in its tree.
    fn members(&self, main: Found<'a>) -> Vec<Found<'a>> {
        let mut members = vec![main];
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            next += 1;
            for (_, used) in self.subtrees(member) {
                members.extend(members.iter().all(|known| known.key() != used.key()).then_some(used));
            }
        }
        members
    }

    /// The declarations that a name stands for in a tree: those of its templates, which are joined, or else shared ones.
    fn meaning(&self, members: &[Found<'a>], name: &'a str) -> Vec<Found<'a>> {
        let joined = members.iter().enumerate().flat_map(|(place, member)| {
            member.declarations(name).filter(move |found| place == 0 || found.element.is("Variable"))
        });
        let joined: Vec<_> = joined.collect();
        if !joined.is_empty() {
            return joined;
        }
        let root = |path| Some(Found { path, element: self.workspace.files[path].version.root()? });
        let roots = self.workspace.loaded_with(members[0].path).into_iter().filter_map(root);
        let is_seen =
            |board: &Found| members.iter().any(|it| value_of(it.element, "race") == value_of(board.element, "race"));
        roots.flat_map(|root| root.children("BlackBoard")).filter(is_seen).flat_map(|board| board.named(name)).collect()
    }

    fn set(&self, edits: &mut Edits, found: Found, attribute: &str, value: &str) {
        let spelling = found.element.attribute(attribute).map_or(attribute, |written| &written.name);
        let writer = self.workspace.files[found.path].version.writer();
        let splice = writer.and_then(|writer| writer.set(found.element, spelling, Some(value)));
        edits.entry(found.path.to_owned()).or_default().extend(splice);
    }

    fn rename_template(&self, template: Found<'a>, name: &str) -> Edits {
        let mut edits = Edits::new();
        self.set(&mut edits, template, "name", name);
        self.uses(template).for_each(|node| self.set(&mut edits, node, "template", name));
        edits
    }

    /// Also gives whether a script may know the old name.
    fn rename_variable(&self, subject: Found<'a>, name: &'a str) -> Result<(Edits, bool), String> {
        let old = value_of(subject.element, "name");
        let Reach { declarations, readers, trees } = self.reach(subject, old);
        let is_declared = |template: &Found<'a>| template.declarations(name).next().is_some();
        if readers.values().any(is_declared) || trees.iter().any(|members| !self.meaning(members, name).is_empty()) {
            return Err(format!("there is a variable {} already", quoted(name)));
        }
        let mut edits = Edits::new();
        declarations.values().for_each(|&declaration| self.set(&mut edits, declaration, "name", name));
        for &reader in readers.values() {
            let writer = self.workspace.files[reader.path].version.writer().ok_or_else(gone)?;
            edits.entry(reader.path.to_owned()).or_default().extend(rewrite_uses(&writer, reader.element, old, name));
            if reader.declarations(old).any(|it| it.element.is("Parameter") && declarations.contains_key(&it.key())) {
                for node in self.uses(reader) {
                    let bindings = node.element.attributes.iter().filter(|binding| binding.name == old);
                    let renamed = bindings.map(|binding| Splice::new(binding.name_span.range(), name));
                    edits.entry(node.path.to_owned()).or_default().extend(renamed);
                }
            }
        }
        let is_scripted = readers.values().any(|reader| reader.children("Script").next().is_some());
        Ok((edits, is_scripted))
    }

    /// Spreads from one declaration through every tree that has it, or that has a template which reads it.
    fn reach(&self, subject: Found<'a>, name: &'a str) -> Reach<'a> {
        let mut reach = Reach { declarations: [(subject.key(), subject)].into(), ..Reach::default() };
        let mut waiting: Vec<_> = self.templates.iter().map(|&main| self.members(main)).collect();
        let mut mentioned = BTreeSet::new();
        let is_private = |member: &Found<'a>| member.declarations(name).any(|found| found.element.is("Parameter"));
        let open = |members: &[Found<'a>]| {
            let shared = members[1..].iter().filter(|member| !is_private(member));
            shared.chain(&members[..1]).copied().collect::<Vec<_>>()
        };
        while let Some(index) = waiting.iter().position(|members| {
            self.meaning(members, name).iter().any(|found| reach.declarations.contains_key(&found.key()))
                || open(members).iter().any(|member| mentioned.contains(&member.key()))
        }) {
            let members = waiting.swap_remove(index);
            reach.declarations.extend(self.meaning(&members, name).into_iter().map(|found| (found.key(), found)));
            for reader in open(&members) {
                mentioned.extend(mentions(reader.element, name).next().map(|_| reader.key()));
                reach.readers.insert(reader.key(), reader);
            }
            reach.trees.push(members);
        }
        reach
    }
}

/// All that has to be renamed together for every tree to mean what it did.
#[derive(Default)]
struct Reach<'a> {
    declarations: BTreeMap<(&'a str, u32), Found<'a>>,
    /// The templates in which the name means one of those.
    readers: BTreeMap<(&'a str, u32), Found<'a>>,
    trees: Vec<Vec<Found<'a>>>,
}

fn rewrite_uses(writer: &Writer, template: &Element, old: &str, new: &str) -> Vec<Splice> {
    let rewrite = |(attribute, ranges): (&Attribute, Vec<Range<usize>>)| {
        let mut value = attribute.value.clone();
        ranges.iter().rev().for_each(|range| value.replace_range(range.clone(), new));
        if writer.is_raw(attribute) {
            return vec![writer.rewrite(attribute, &value)];
        }
        ranges.into_iter().map(|range| Splice::new(attribute.span_of(range).range(), new)).collect()
    };
    mentions(template, old).flat_map(rewrite).collect()
}

/// The attributes of a template's nodes that name a variable, and where in their values.
fn mentions<'a>(template: &'a Element, name: &str) -> impl Iterator<Item = (&'a Attribute, Vec<Range<usize>>)> {
    let nodes = children_named(template, "BehaviorTree").flat_map(Element::descendants);
    let attributes = nodes.flat_map(|node| node.attributes.iter().filter(|attribute| is_code(node, attribute)));
    let found = move |attribute: &'a Attribute| {
        let mut ranges = names(&attribute.value);
        ranges.retain(|range| attribute.value[range.clone()] == *name);
        (!ranges.is_empty()).then_some((attribute, ranges))
    };
    attributes.filter_map(found)
}

fn is_code(node: &Element, attribute: &Attribute) -> bool {
    let is_named = |name: &str| attribute.name.eq_ignore_ascii_case(name);
    let Some(kind) = kinds::find(&node.name) else { return false };
    let ranks = kinds::ALL.iter().filter_map(|kind| kind.child_attribute.as_ref());
    match kind.attributes.iter().chain(ranks).find(|declared| is_named(declared.name)) {
        Some(declared) => !matches!(declared.holds, Holds::Behavior | Holds::Template | Holds::Flag),
        None if is_named("label") || is_named("id") || attribute.name.starts_with('_') => false,
        None => kind.takes_parameters() && attribute.value.trim_ascii().starts_with('{'),
    }
}

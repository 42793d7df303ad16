//! Where a template's name stands as a string, because a variable may choose it.

use super::linked::{Index, Linked, Location};
use super::mentions::{self, Mention};
use crate::document::Attribute;
use crate::expression::{find_strings, names};
use crate::tree::kind::Holds;
use crate::tree::load::attributes::{braced, items, text};
use crate::tree::load::board::Board;
use crate::tree::load::candidates::fits;
use crate::tree::load::declaration::Declaration;
use crate::tree::load::draft::Draft;
use std::collections::{BTreeMap, BTreeSet};

/// All that has to follow the name of a template that is a candidate of some chosen subtree.
#[derive(Debug, Default)]
pub struct CandidateUses<'a> {
    /// By the attribute's value: items of `among` and `values`, defaults, and the strings that a choosing variable is
    /// given or compared with.
    pub mentions: BTreeMap<Location<'a>, Mention<'a>>,
    /// The patterns in `among` that it fits.
    pub patterns: BTreeSet<&'a str>,
}

impl<'a> CandidateUses<'a> {
    /// The patterns that would no longer find the template under this name.
    pub fn patterns_left_by(&self, name: &str) -> Vec<&'a str> {
        self.patterns.iter().copied().filter(|pattern| !fits(name, pattern)).collect()
    }
}

impl Index<'_> {
    /// For the template at this place, in disabled nodes too.
    pub fn candidate_uses(&self, path: &str, offset: u32) -> CandidateUses<'_> {
        let mut uses = CandidateUses::default();
        for load in &self.enabled {
            let Some(template) = load.template_at(path, offset).map(|index| &load.library.templates[index]) else {
                continue;
            };
            let (name, choosers) = (template.name, load.uses(template));
            let choosers = Vec::from_iter(choosers.into_iter().filter(|node| node.is_chosen()));
            let among = Vec::from_iter(choosers.iter().filter_map(|node| node.naming(Holds::Name)));
            let listed = among.iter().flat_map(|&written| items(written).map(|item| &written.value[item]));
            uses.patterns.extend(listed.filter(|item| item.contains('*') && fits(name, item)));
            let holders = load.holders(&choosers);
            let declared = load.strings().filter(|(holder, _)| holders.contains(holder.as_str()));
            let mentions = (among.iter().filter_map(|written| in_list(written, name)))
                .chain(declared.flat_map(|(_, declaration)| in_declaration(declaration, name)))
                .chain(load.nodes().flat_map(|node| in_node(node, &holders, name)));
            uses.mentions.extend(mentions.map(|it| (load.locate(it.attribute.value_span), it)));
        }
        uses
    }
}

impl Linked<'_> {
    /// Every declaration that could hold a string, with the name by which an expression reads it.
    fn strings(&self) -> impl Iterator<Item = (String, &Declaration<'_>)> {
        let variables = self.boards().flat_map(Board::all).map(|it| (it.name.to_owned(), it));
        let events = self.library.events.all();
        variables
            .chain(events.flat_map(|event| event.fields.all().map(|it| (format!("{}.{}", event.name, it.name), it))))
    }

    /// The names of what holds a template's name: the choosing variables, and all that list the same values.
    fn holders(&self, choosers: &[&Draft]) -> BTreeSet<String> {
        let chooser = |node: &&Draft| {
            let written = node.naming(Holds::Template)?;
            Some(written.value[braced(written)?].trim_ascii().to_owned())
        };
        let mut holders: BTreeSet<_> = choosers.iter().filter_map(chooser).collect();
        let own = self.strings().filter(|(name, it)| holders.contains(name) && !it.values.is_any());
        let lists = Vec::from_iter(own.map(|(_, it)| &it.values));
        holders.extend(self.strings().filter(|(_, it)| lists.contains(&&it.values)).map(|(name, _)| name));
        holders
    }
}

fn in_list<'a>(written: &'a Attribute, name: &str) -> Option<Mention<'a>> {
    Mention::of(written, items(written).filter(|item| written.value[item.clone()] == *name))
}

fn in_declaration<'a>(declaration: &Declaration<'a>, name: &str) -> impl Iterator<Item = Mention<'a>> + use<'a> {
    let listed = declaration.element.attribute("values").and_then(|written| in_list(written, name));
    let default = declaration.element.attribute("value").and_then(|written| Mention::whole(written, name));
    listed.into_iter().chain(default)
}

/// In expressions that read a holder, and in what the node gives to one.
fn in_node<'a>(node: &Draft<'a>, holders: &BTreeSet<String>, name: &str) -> Vec<Mention<'a>> {
    let unquoted = |code: &str| Vec::from_iter(find_strings(code, name).map(|found| found.start + 1..found.end - 1));
    let sets_one = node.naming(Holds::Variable).is_some_and(|written| holders.contains(text(written)));
    let mut found = mentions::search(node, name, |code| {
        let reads_one = || names(code).into_iter().any(|read| holders.contains(&code[read]));
        if sets_one || reads_one() { unquoted(code) } else { Vec::new() }
    });
    for &written in node.parameters.iter().filter(|_| node.naming(Holds::Behavior).is_none()) {
        let field = node.naming(Holds::Event).map(|event| format!("{}.{}", text(event), written.name));
        if holders.contains(field.as_ref().unwrap_or(&written.name)) {
            let in_braces = || Mention::of(written, unquoted(&written.value)).filter(|_| braced(written).is_some());
            found.extend(Mention::whole(written, name).or_else(in_braces));
        }
    }
    found
}

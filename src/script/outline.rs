//! A script's global functions, and what each does to the blackboard that it is given.
//!
//! The blackboard is followed through locals and into the script's own functions. A variable that is given two values
//! may hold anything, and is followed no further.

use super::facts::{Facts, Key, Value};
use super::parse::{Unparsed, parse};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Followed by a race, this names a function that takes the shared blackboard first.
pub const RACE_ENTRY: &str = "GlobalBBUpdate_";

pub struct Outline {
    text: String,
    facts: Facts,
}

/// Whether a script defines a global function of some name.
#[derive(Debug, PartialEq, Eq)]
pub enum Entry {
    Defined,
    /// Only a local has the name, at this place.
    Local(Range<usize>),
    Missing,
}

/// A variable of the blackboard, read or written by name.
#[derive(Debug)]
pub struct Access<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    pub is_write: bool,
    /// Each call of the entry gets here.
    pub is_certain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read,
    Write,
    /// Any other string that is the name. In a script that does not parse, the name as a word.
    Mention,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Use {
    /// The bare name, without quotes.
    pub span: Range<usize>,
    pub role: Role,
}

impl Outline {
    pub fn new(text: &str) -> Result<Self, Unparsed> {
        Ok(Self { facts: parse(text)?, text: text.to_owned() })
    }

    pub fn entry(&self, name: &str) -> Entry {
        let reaches_globals = ["_ENV", "getfenv", "setfenv", "module"].iter().any(|it| self.facts.read.contains(*it));
        if self.facts.values.contains_key(name) || reaches_globals {
            return Entry::Defined;
        }
        let is_local = |key: &Key| key.split_once('@').is_some_and(|(it, rest)| it == name && !rest.contains('.'));
        let locals = self.facts.values.iter().filter(|(key, _)| is_local(key)).map(|(_, values)| values[0].1.clone());
        locals.min_by_key(|span| span.start).map_or(Entry::Missing, Entry::Local)
    }

    /// What it calls then could define globals in ways that cannot be seen here.
    pub fn calls_as_it_loads(&self) -> bool {
        self.facts.calls_as_it_loads
    }

    /// Each with the place of its name.
    pub fn global_functions(&self) -> BTreeMap<&str, Range<usize>> {
        let globals = self.facts.values.iter().filter(|(key, _)| !key.contains(['@', '.']));
        let functions = globals.filter(|(key, _)| self.parameters(key).is_some());
        functions.map(|(key, values)| (&**key, values[0].1.clone())).collect()
    }

    /// What a global function does to its blackboard, in the order of the text.
    pub fn accesses(&self, entry: &str) -> Vec<Access<'_>> {
        let position = usize::from(!entry.starts_with(RACE_ENTRY));
        let board = self.parameters(entry).and_then(|parameters| parameters.get(position));
        // `rawset` can give a blackboard any name.
        let can_be_sure = !self.facts.read.contains("rawset");
        let mut unseen = Vec::from_iter(board.map(|key| (key, can_be_sure)));
        let (mut seen, mut found) = (BTreeSet::new(), BTreeMap::new());
        let mut aliases: BTreeMap<&Key, Vec<&Key>> = BTreeMap::new();
        for key in self.facts.values.keys() {
            if let Some(Value::Alias(other)) = self.only_value(key) {
                aliases.entry(other).or_default().push(key);
            }
        }
        while let Some((key, is_reached)) = unseen.pop() {
            if self.only_value(key).is_none() || !seen.insert((key, is_reached)) {
                continue;
            }
            for field in self.facts.fields.get(key).into_iter().flatten() {
                let (name, span) = (&self.text[field.span.clone()], field.span.clone());
                let access = Access { name, span, is_write: field.is_write, is_certain: false };
                found.entry(field.span.start).or_insert(access).is_certain |= is_reached && field.is_certain;
            }
            for argument in self.facts.arguments.get(key).into_iter().flatten() {
                let parameter = self.parameters(&argument.callee).and_then(|all| all.get(argument.position));
                unseen.extend(parameter.map(|key| (key, is_reached && argument.is_certain)));
            }
            unseen.extend(aliases.get(key).into_iter().flatten().map(|&alias| (alias, false)));
        }
        found.into_values().filter(|access| access.is_write || !matches!(access.name, "get" | "set")).collect()
    }

    fn only_value(&self, key: &str) -> Option<&Value> {
        if let [(value, _)] = &self.facts.values.get(key)?[..] { Some(value) } else { None }
    }

    /// Those of the function that a variable holds.
    fn parameters<'a>(&'a self, key: &str) -> Option<&'a [Key]> {
        const MOST_ALIASES: usize = 8;
        let follow = |value: &&'a Value| if let Value::Alias(other) = value { self.only_value(other) } else { None };
        let last = std::iter::successors(self.only_value(key), follow).take(MOST_ALIASES).last()?;
        if let Value::Function(parameters) = last { Some(parameters) } else { None }
    }
}

/// Where a script has the name of a variable, an event or an action, in the order of the text.
///
/// Each global function that the script does not use itself is taken for an entry.
pub fn uses(text: &str, name: &str) -> Vec<Use> {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let is_word =
        |span: &Range<usize>| !text[..span.start].ends_with(is_letter) && !text[span.end..].starts_with(is_letter);
    let words: Vec<_> = text.match_indices(name).map(|(at, _)| at..at + name.len()).filter(is_word).collect();
    let Some(outline) = (!words.is_empty()).then(|| Outline::new(text).ok()).flatten() else {
        return words.into_iter().map(|span| Use { span, role: Role::Mention }).collect();
    };
    let strings = outline.facts.strings.iter().filter(|span| &text[(*span).clone()] == name);
    let mut roles: BTreeMap<_, _> = strings.map(|span| (span.start, Role::Mention)).collect();
    let entries = outline.global_functions().into_keys().filter(|entry| !outline.facts.read.contains(*entry));
    let accesses = entries.flat_map(|entry| outline.accesses(entry)).filter(|access| access.name == name);
    roles.extend(accesses.map(|it| (it.span.start, if it.is_write { Role::Write } else { Role::Read })));
    roles.into_iter().map(|(start, role)| Use { span: start..start + name.len(), role }).collect()
}

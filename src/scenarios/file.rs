//! A whole scenario file, and the edits to its text.

use super::line::{Line, Named, Statement};
use crate::trial::activity::{phrase, word};
use behavior_tree::document::edit::{Splice, apply};
use behavior_tree::expression::quoted;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

pub const EXTENSION: &str = "scenarios";

const VERSION: u32 = 1;

/// In one file. The editor plays them all after each edit.
const MOST_TICKS: usize = 100_000;

pub struct File {
    pub(super) lines: Vec<Line>,
    pub sections: Vec<Section>,
}

/// One scenario.
pub struct Section {
    pub name: String,
    /// By default, the tree file's first.
    pub template: Option<String>,
    pub seed: f64,
    /// From its heading to its last statement, counted from 0.
    pub lines: Range<usize>,
}

/// Why a file cannot be read.
#[derive(Debug)]
pub struct Damage {
    /// From 1.
    pub line: usize,
    pub message: String,
}

/// The path of the scenarios for a tree file.
pub fn beside(tree: &str) -> String {
    format!("{}.{EXTENSION}", tree.rsplit_once('.').map_or(tree, |(stem, _)| stem))
}

impl File {
    /// An empty text is a file with no scenarios.
    pub fn read(text: &str) -> Result<Self, Damage> {
        let mut file = Self { lines: Vec::new(), sections: Vec::new() };
        let (mut has_version, mut names, mut ticks) = (false, HashSet::new(), 0usize);
        let empty = format!("{EXTENSION} {VERSION}");
        for (index, text) in if text.trim().is_empty() { &empty } else { text }.lines().enumerate() {
            let damage = |message: String| Damage { line: index + 1, message };
            let is_heading = !has_version && !text.trim().is_empty() && !text.trim().starts_with('#');
            let line = if is_heading { read_heading(text) } else { Line::read(text) }.map_err(damage)?;
            has_version |= is_heading;
            match (&line.statement, file.sections.last_mut()) {
                (None, _) => {}
                (Some(Statement::Scenario(name)), _) if !names.insert(name.clone()) => {
                    return Err(damage(format!("there is a scenario {} already; rename one", quoted(name))));
                }
                (Some(Statement::Scenario(name)), _) => {
                    file.sections.push(Section {
                        name: name.clone(),
                        template: None,
                        seed: 0.0,
                        lines: index..index + 1,
                    });
                }
                (_, None) => return Err(damage("this is in no scenario; put `scenario NAME` above it".into())),
                (Some(statement), Some(section)) => {
                    section.lines.end = index + 1;
                    match statement {
                        Statement::Template(name) => section.template = Some(name.clone()),
                        Statement::Seed(seed) => section.seed = *seed,
                        Statement::Tick { count, .. } => ticks = ticks.saturating_add(*count),
                        _ => {}
                    }
                }
            }
            if ticks > MOST_TICKS {
                return Err(damage(format!("the file is over the limit of {MOST_TICKS} ticks; take longer ones")));
            }
            file.lines.push(line);
        }
        Ok(file)
    }

    pub fn find(&self, name: &str) -> Result<&Section, String> {
        let found = self.sections.iter().find(|section| section.name == name);
        found.ok_or_else(|| format!("there is no scenario {} any more", quoted(name)))
    }

    /// The text, with other lines in place of some.
    pub fn replacing(&self, mut replacements: BTreeMap<usize, String>) -> String {
        let line =
            |(index, line): (usize, &Line)| replacements.remove(&index).unwrap_or_else(|| format!("{}\n", line.text));
        self.lines.iter().enumerate().map(line).collect()
    }

    /// The text with a scenario in place of the one of that name, or else at the end.
    pub fn with(&self, name: &str, scenario: &str) -> String {
        let Ok(Section { lines, .. }) = self.find(name) else {
            return format!("{}\n\n{scenario}", self.replacing(BTreeMap::new()).trim_end());
        };
        let texts = std::iter::once(scenario.to_owned()).chain(std::iter::repeat(String::new()));
        self.replacing(lines.clone().zip(texts).collect())
    }

    /// The text without a scenario, the comments just above it and the blank line above those.
    pub fn without(&self, Section { lines, .. }: &Section) -> String {
        let above = |end: usize| self.lines[..end].iter().rev().map(|line| line.text.trim());
        let start = lines.start - above(lines.start).take_while(|text| text.starts_with('#')).count();
        let start = start - above(start).take(1).filter(|text| text.is_empty()).count();
        self.replacing((start..lines.end).map(|index| (index, String::new())).collect())
    }

    /// The text with another name for something, in the scenarios to which that applies.
    pub fn renaming(&self, named: &Named, [old, new]: [&str; 2], applies: impl Fn(&Section) -> bool) -> String {
        let spelt = if *named == Named::Template { phrase(new) } else { word(new) };
        let renamed = |index: usize| {
            let Line { text, names, .. } = &self.lines[index];
            let found = names.iter().filter(|(what, name, _)| what == named && name == old);
            (index, apply(text, &mut Vec::from_iter(found.map(|(.., at)| Splice::new(at.clone(), &spelt)))) + "\n")
        };
        let sections = self.sections.iter().filter(|section| applies(section));
        self.replacing(sections.flat_map(|section| section.lines.clone()).map(renamed).collect())
    }
}

fn read_heading(text: &str) -> Result<Line, String> {
    match text.trim().strip_prefix(EXTENSION).and_then(|version| version.trim().parse::<u32>().ok()) {
        Some(VERSION) => Ok(Line { text: text.into(), ..Line::default() }),
        Some(later) if later > VERSION => {
            Err(format!("the file has version {later}, and this program reads {VERSION}; update the program"))
        }
        _ => Err(format!("a scenario file begins with the line `{EXTENSION} {VERSION}`")),
    }
}

//! The problems that `check` would report for the files as they are being edited, each with its element.

use super::loading::{Files, Loaded};
use super::scenarios;
use super::workspace::Id;
use crate::project::disk::CATALOG;
use crate::project::review::review_all;
use crate::scenarios::{Damage, beside};
use behavior_tree::diagnostic::{Diagnostic, Severity};
use behavior_tree::source::Sources;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "Finding"))]
pub struct Problem {
    pub file: String,
    line: usize,
    pub element: Option<Id>,
    /// As the file spells it.
    pub attribute: Option<String>,
    pub severity: Severity,
    pub message: String,
    /// The attribute's value or the script's line, cut into what is before the problem, the problem, and the rest.
    pub marked: Option<[String; 3]>,
    /// Where it starts in the file.
    #[serde(skip)]
    pub offset: u32,
}

impl Problem {
    fn on_line(file: String, line: usize, message: String) -> Self {
        Self { file, line, element: None, attribute: None, severity: Severity::Error, message, marked: None, offset: 0 }
    }
}

pub fn problems(Loaded { files, loads }: &Loaded) -> BTreeSet<Problem> {
    let mut problems = BTreeSet::new();
    for (load, (_, review)) in loads.iter().zip(review_all(loads, files)) {
        if let Err(((line, _), message)) = load.catalog.clone() {
            problems.insert(Problem::on_line(format!("{}{CATALOG}", load.folder), line, message));
        }
        problems.extend(review.diagnostics.into_iter().map(|found| locate(files, found, &review.sources)));
    }
    for (tree, file) in scenarios::read(files) {
        problems.extend(file.err().map(|Damage { line, message }| Problem::on_line(beside(tree), line, message)));
    }
    problems
}

fn locate(files: &Files, Diagnostic { span, severity, message }: Diagnostic, sources: &Sources) -> Problem {
    let source = sources.get(span.file);
    let found = files.versions.get(&source.path).and_then(|version| Some((version, version.at(span.start)?)));
    let mut attributes = found.iter().flat_map(|(_, element)| &element.attributes);
    let attribute = attributes.find(|it| (it.name_span.start..=it.value_span.end).contains(&span.start));
    let marked = match attribute {
        Some(attribute) if span.start >= attribute.value_span.start => {
            let value = &attribute.value;
            let within =
                |offset| value.char_indices().map(|it| it.0).find(|&at| attribute.span_of(at..at).start >= offset);
            Some(cut(value, [span.start, span.end].map(|offset| within(offset).unwrap_or(value.len()))))
        }
        _ if files.versions.contains_key(&source.path) => None,
        _ => {
            let (_, line) = source.line_at(span.start);
            let within = |offset| source.boundary((offset as usize).clamp(line.start, line.end)) - line.start;
            Some(cut(&source.text[line.clone()], [span.start, span.end].map(within)))
        }
    };
    Problem {
        marked,
        offset: span.start,
        file: source.path.clone(),
        line: source.line_at(span.start).0,
        element: found.map(|(version, element)| version.id(element)),
        attribute: attribute.map(|attribute| attribute.name.clone()),
        severity,
        message,
    }
}

fn cut(text: &str, [start, end]: [usize; 2]) -> [String; 3] {
    [&text[..start], &text[start..end], &text[end..]].map(str::to_owned)
}

//! Checks that the files of a load were all read, and how they include each other.

use super::project::{Include, Project};
use super::report::Report;
use super::{graph, paths};
use crate::limits::MAX_PATH_BYTES;
use crate::source::{FileId, Span};
use std::collections::HashMap;

impl Project {
    /// Reports the files that could not be read, and cycles. Gives whether each file is included by another,
    /// and whether any include is missing.
    pub(super) fn check_files(&self, report: &mut Report) -> (Vec<bool>, bool) {
        let mut included = vec![false; self.files.len()];
        let mut is_missing = false;
        let by_lower_case: HashMap<_, _> = self.paths().map(|(_, path)| (path.to_lowercase(), path)).collect();
        let mut edges = vec![Vec::new(); self.files.len()];
        for (id, file) in self.files.iter().enumerate() {
            match &file.document {
                Some(document) => document.problems.iter().for_each(|problem| report.add(problem.clone())),
                None if file.is_repeat => {}
                None => report.error(Span::new(id as FileId, 0..0), unreadable(&self.path(id), &file.failure)),
            }
            for Include { path, span, written } in &file.includes {
                match &self.paths[path] {
                    Ok(target) => {
                        self.check_letter_case(written, *span, *target, report);
                        included[*target as usize] = true;
                        edges[id].push((*target as usize, *span));
                    }
                    Err(reason) => {
                        is_missing = true;
                        let hint = by_lower_case.get(&path.to_lowercase());
                        let hint = hint.map(|other| format!("; it differs in letter case from `{other}`"));
                        report.error(*span, unreadable(path, reason) + &hint.unwrap_or_default());
                    }
                }
            }
        }
        graph::post_order(&edges, 0..edges.len(), |cycle, span| {
            let cycle = graph::show_cycle(cycle, |file| self.path(file));
            report.error(span, format!("these files include each other in a cycle: {cycle}; remove this include"));
        });
        (included, is_missing)
    }

    /// Warns of an include that has only been found because this disk ignores letter case.
    fn check_letter_case(&self, written: &str, span: Span, target: FileId, report: &mut Report) {
        let real_path = self.files[target as usize].real_path.as_deref();
        let first_path = self.sources().get(target).path.as_str();
        // A real path has the true spelling, on the disks that give it. The path that was read first is next best.
        let actual = real_path.filter(|real| paths::other_case(first_path, real).is_some()).unwrap_or(first_path);
        if let Some(other) = paths::other_case(written, actual) {
            let message = format!(
                "this differs in letter case from the file's name, `{other}`, so it will not be found where case \
                 matters, as on Linux or in a `.love`; spell the two alike"
            );
            report.warning(span, message);
        }
    }

    fn path(&self, file: usize) -> String {
        self.sources().get(file as FileId).path.clone()
    }
}

fn unreadable(path: &str, reason: &str) -> String {
    let path = if path.len() > MAX_PATH_BYTES { "this file" } else { &format!("`{path}`") };
    if reason.is_empty() { format!("cannot read {path}") } else { format!("cannot read {path}: {reason}") }
}

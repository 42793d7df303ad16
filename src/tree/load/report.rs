//! Gathers diagnostics, and bounds the work that a file full of mistakes can cause.

use crate::diagnostic::{Diagnostic, Severity};
use crate::limits::MAX_PROBLEMS;
use crate::source::Span;
use crate::suggest::did_you_mean;
use std::cell::Cell;
use std::collections::HashSet;

/// Steps of edit distance for one load: about a tenth of a second. Later messages go without a suggestion.
const SUGGESTION_STEPS: usize = 40_000_000;

/// Begins the note that ends a list which was cut short.
const MORE: &str = "there are more";

pub struct Report {
    diagnostics: Vec<Diagnostic>,
    seen: HashSet<(Span, String)>,
    /// How many errors, and how many warnings, are listed.
    listed: [usize; 2],
    errors: usize,
    steps_left: Cell<usize>,
}

impl Report {
    pub fn new() -> Self {
        let steps_left = Cell::new(SUGGESTION_STEPS);
        Self { diagnostics: Vec::new(), seen: HashSet::new(), listed: [0; 2], errors: 0, steps_left }
    }

    /// For a caller that will not read the messages, so that no time goes into suggestions.
    pub fn unread() -> Self {
        Self { steps_left: Cell::new(0), ..Self::new() }
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.add(Diagnostic::error(span, message));
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) {
        self.add(Diagnostic::warning(span, message));
    }

    pub fn add(&mut self, mut diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        let listed = &mut self.listed[diagnostic.severity as usize];
        // The users of one subtree see different names, and so may suggest different ones for the same mistake.
        let mistake = diagnostic.message.split("; did you mean").next().unwrap_or_default();
        if *listed > MAX_PROBLEMS || !self.seen.insert((diagnostic.span, mistake.to_owned())) {
            return;
        }
        *listed += 1;
        if *listed > MAX_PROBLEMS {
            let plural = if diagnostic.is_error() { "errors" } else { "warnings" };
            diagnostic.message = format!("{MORE} {plural}; only the first {MAX_PROBLEMS} are listed");
        }
        self.diagnostics.push(diagnostic);
    }

    /// Counts repeats too, so that a caller can tell whether what it checked had any.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// Whether further errors would go unlisted.
    pub fn is_full(&self) -> bool {
        self.listed[Severity::Error as usize] > MAX_PROBLEMS
    }

    /// "; did you mean `x`?", or nothing.
    pub fn suggest<'a>(&self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
        let affordable = |candidate: &&str| {
            let steps = 64 + name.len().min(128) * candidate.len().min(128);
            self.steps_left.set(self.steps_left.get().saturating_sub(steps));
            self.steps_left.get() > 0
        };
        did_you_mean(name, candidates.into_iter().take_while(affordable))
    }

    /// Runs a check whose diagnostics are kept only if it gives `Some`.
    pub fn attempt<T>(&mut self, check: impl FnOnce(&mut Report) -> Option<T>) -> Option<T> {
        let mut trial = Report { steps_left: self.steps_left.clone(), ..Report::new() };
        let outcome = check(&mut trial);
        self.steps_left = trial.steps_left;
        if outcome.is_some() {
            trial.diagnostics.into_iter().for_each(|diagnostic| self.add(diagnostic));
        }
        outcome
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort();
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.message.starts_with(MORE));
        self.diagnostics
    }
}

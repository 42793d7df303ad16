//! Problems as data, and their rendering with a source line and a caret.

use crate::source::{Source, Sources, Span};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// Bytes shown on each side of a problem: a whole tree may stand on one line.
const CONTEXT: usize = 72;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Diagnostic {
    pub span: Span,
    pub severity: Severity,
    /// Says what is wrong and what to do, starting in lower case, with names in backticks.
    pub message: String,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { span, severity: Severity::Error, message: message.into() }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { span, severity: Severity::Warning, message: message.into() }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `file:line:column: message`, then the source line and a caret.
    pub fn render(&self, sources: &Sources) -> String {
        let source = sources.get(self.span.file);
        let (line, column) = source.position(self.span.start);
        let label = if self.is_error() { "" } else { "warning: " };
        let headline = format!("{}:{line}:{column}: {label}{}", source.path, self.message);
        if source.text.is_empty() { headline } else { format!("{headline}\n{}", excerpt(source, self.span)) }
    }
}

/// The line that holds `span`, and carets under it.
pub fn excerpt(source: &Source, span: Span) -> String {
    let (number, line) = source.line_at(span.start);
    let within = |offset: usize| source.boundary(offset.clamp(line.start, line.end));
    let start = within(span.start as usize);
    let end = within((span.end as usize).clamp(start, start + CONTEXT));
    let (from, to) = (within(start.saturating_sub(CONTEXT)), within(end + CONTEXT));
    let shown = |range: Range<usize>| source.text[range].replace(char::is_control, " ");
    let before = format!("{}{}", if from > line.start { "..." } else { "" }, shown(from..start));
    let marked = shown(start..end);
    let after = format!("{}{}", shown(end..to), if to < line.end { "..." } else { "" });
    let number = format!("{number:>5}");
    let indent = " ".repeat(before.width());
    let carets = "^".repeat(marked.width().max(1));
    format!("{number} | {before}{marked}{after}\n{} | {indent}{carets}", " ".repeat(number.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;

    fn render(text: &str, range: Range<usize>) -> String {
        let mut sources = Sources::default();
        let file = sources.add(Arc::new(Source::new("t.xml", text)));
        Diagnostic::error(Span::new(file, range), "wrong").render(&sources)
    }

    #[test]
    fn the_caret_stands_under_wide_characters() {
        assert_eq!(render("\n生命 > hq", 10..12), "t.xml:2:6: wrong\n    2 | 生命 > hq\n      |        ^^");
    }

    #[test]
    fn a_long_line_is_cut_around_the_problem() {
        let shown = render(&"x".repeat(5000), 2500..2501);
        let side = "x".repeat(CONTEXT);
        assert!(shown.contains(&format!("| ...{side}x{side}...\n")), "{shown}");
    }
}

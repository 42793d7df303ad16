//! A problem as the program prints it, for people or for tools.

use anstyle::{AnsiColor, Style};
use behavior_tree::diagnostic::{Diagnostic, Severity, excerpt};
use behavior_tree::source::Sources;
use serde::Serialize;
use std::fmt;
use std::path::Path;

pub const BOLD: Style = Style::new().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub file: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    pub severity: Severity,
    message: String,
    #[serde(skip)]
    excerpt: Option<String>,
}

impl Problem {
    pub fn new(diagnostic: Diagnostic, sources: &Sources) -> Self {
        let Diagnostic { span, severity, message } = diagnostic;
        let source = sources.get(span.file);
        let ((line, column), (end_line, end_column)) = (source.position(span.start), source.position(span.end));
        let excerpt = (!source.text.is_empty()).then(|| excerpt(source, span));
        Self { file: source.path.clone(), line, column, end_line, end_column, severity, message, excerpt }
    }

    /// An error in something that is not a tree file.
    pub fn at(path: &Path, (line, column): (usize, usize), message: String) -> Self {
        let (file, severity) = (path.display().to_string(), Severity::Error);
        Self { file, line, column, end_line: line, end_column: column, severity, message, excerpt: None }
    }
}

/// The form of the module's own messages, in colour.
impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (colour, label) = if self.severity == Severity::Error { (RED, "") } else { (YELLOW, "warning: ") };
        write!(out, "{colour}{}:{}:{}: {label}{colour:#}", plain(&self.file), self.line, self.column)?;
        writeln!(out, "{BOLD}{}{BOLD:#}", plain(&self.message))?;
        let Some((text, marks)) = self.excerpt.as_ref().and_then(|excerpt| excerpt.split_once('\n')) else {
            return Ok(());
        };
        let (indent, carets) = marks.split_at(marks.find('^').unwrap_or(0));
        writeln!(out, "{text}\n{indent}{colour}{carets}{colour:#}")
    }
}

/// Text from a file, on one line and unable to steer a terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

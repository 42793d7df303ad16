//! How the commands write their results, and how they end.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// A subcommand's exit code, or why it could not do its work.
pub type Outcome = Result<ExitCode, String>;

/// Writes to standard output, with colour only on a terminal. A reader that leaves early, as `head` does, is no error.
pub fn print(text: &str) -> Result<(), String> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

/// Text as XML content or as an attribute's value. Characters that XML cannot hold become spaces.
pub fn escape(text: &str) -> String {
    let plain = text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
    quick_xml::escape::escape(&plain).into_owned()
}

/// "1 file", "2 files"
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

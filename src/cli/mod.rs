//! The command line: one file for each subcommand.

mod check;
mod render;
mod schema;

use clap::{Parser, Subcommand};
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Tools for behavior trees written in XML. They need no game, and never run a script.
#[derive(Parser)]
#[command(name = "behavior-tree", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report every problem in tree files, and what can be proved about their conditions
    Check(check::Arguments),
    /// Open a folder's trees in a visual editor, in the browser
    Edit(crate::editor::Arguments),
    /// Draw a tree on standard output
    Render(render::Arguments),
    /// Print an XML Schema (XSD), for completion in text editors
    Schema,
}

/// A subcommand's exit code, or why it could not do its work.
type Outcome = Result<ExitCode, String>;

pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Edit(arguments) => crate::editor::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Schema => print(&schema::xsd()).map(|()| ExitCode::SUCCESS),
    };
    finish(outcome)
}

fn finish(outcome: Outcome) -> ExitCode {
    outcome.unwrap_or_else(|message| {
        anstream::eprintln!("{message}");
        ExitCode::FAILURE
    })
}

/// Writes to standard output, with colour only on a terminal. A reader that leaves early, as `head` does, is no error.
fn print(text: &str) -> Result<(), String> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

/// Text as XML content or as an attribute's value. Characters that XML cannot hold become spaces.
fn escape(text: &str) -> String {
    let plain = text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
    quick_xml::escape::escape(&plain).into_owned()
}

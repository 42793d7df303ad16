//! The command line: one file for each subcommand.

mod check;
mod diff;
mod export;
mod new;
mod output;
mod render;
mod schema;
mod test;

use clap::{Parser, Subcommand};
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
    /// List what differs between two versions of a tree, and a blackboard on which they choose differently
    Diff(diff::Arguments),
    /// Open a folder's trees in a visual editor, in the browser
    Edit(crate::editor::Arguments),
    /// Write trees and a runtime as one file of plain Lua, for hosts that cannot load the native module
    Export(export::Arguments),
    /// Make a small LÖVE game that runs at once
    New(new::Arguments),
    /// Draw a tree on standard output
    Render(render::Arguments),
    /// Print an XML Schema (XSD), for completion in text editors
    Schema,
    /// Replay the scenarios beside tree files, and name the nodes that none reaches
    Test(test::Arguments),
}

pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Edit(arguments) => crate::editor::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Schema => schema::run(),
        Command::Test(arguments) => test::run(&arguments),
    };
    outcome.unwrap_or_else(|message| {
        anstream::eprintln!("{message}");
        ExitCode::FAILURE
    })
}

//! The `behavior-tree` program. It needs no Lua and no game, and none of it is linked into the module.

#![forbid(unsafe_code)]

// The parser that pest generates without its `std` feature asks for this by name.
extern crate alloc;

mod cli;
mod diff;
mod editor;
mod export;
mod project;
mod scenarios;
mod script;
mod trial;

fn main() -> std::process::ExitCode {
    cli::run()
}

//! The `behavior-tree` program. It needs no Lua and no game, and none of it is linked into the module.

#![forbid(unsafe_code)]

mod cli;
mod editor;
mod export;
mod project;
mod script;

fn main() -> std::process::ExitCode {
    cli::run()
}

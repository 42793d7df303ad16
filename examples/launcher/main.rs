//! `cargo run --example harvest [-- ARGUMENT...]` builds the module and starts the harvest demo with it.

mod hosts;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use hosts::{ROOT, Result, interpreter, module};

/// Where LÖVE's installers put it, without adding it to `PATH`.
const USUAL_PLACES: [&str; 2] = ["/Applications/love.app/Contents/MacOS/love", r"C:\Program Files\LOVE\lovec.exe"];

fn find_love() -> Option<PathBuf> {
    let name = if cfg!(windows) { "lovec.exe" } else { "love" };
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path)
        .map(|folder| folder.join(name))
        .chain(USUAL_PLACES.map(PathBuf::from))
        .find(|path| path.is_file())
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn in_window(love: &Path, demo: &Path) -> Result<Command> {
    let mut command = Command::new(love);
    command.arg(demo).env("LUA_CPATH", module::build("lua51", "release")?);
    Ok(command)
}

fn in_terminal(reason: &str, demo: &Path) -> Result<Command> {
    let mut command = Command::new(interpreter::build("lua54")?);
    command.arg(demo.join("terminal.lua")).env("LUA_CPATH_5_4", module::build("lua54", "release")?);
    println!("{reason}, so the harvest runs in the terminal.");
    Ok(command)
}

fn launch() -> Result<ExitCode> {
    let demo = Path::new(ROOT).join("examples").join("harvest");
    let mut command = match find_love() {
        Some(love) if has_display() => in_window(&love, &demo)?,
        Some(_) => in_terminal("There is no display for LÖVE's window", &demo)?,
        None => in_terminal("LÖVE (https://love2d.org) is not installed", &demo)?,
    };
    let status = command.args(env::args_os().skip(1)).status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn main() -> ExitCode {
    hosts::main(launch)
}

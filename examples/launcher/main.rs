//! Starts the harvest demo, and passes its arguments on.
//!
//! `cargo demo` builds a module together with this program, with little optimisation and in little time.
//! `cargo run --example harvest` has this program build the released one.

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

/// The `LUA_CPATH` of the module for LuaJIT and Lua 5.1.
fn module_path() -> Result<String> {
    if cfg!(feature = "lua51") {
        return module::built_alongside();
    }
    module::build("lua51", &env::var("BT_PROFILE").unwrap_or_else(|_| "release".to_owned()))
}

fn in_window(love: &Path, demo: &Path) -> Result<Command> {
    let mut command = Command::new(love);
    command.arg(demo).env("LUA_CPATH", module_path()?);
    Ok(command)
}

fn in_terminal(reason: &str, demo: &Path) -> Result<Command> {
    let mut command = Command::new(interpreter::build("lua51")?);
    command.arg(demo.join("terminal.lua")).env("LUA_CPATH", module_path()?);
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

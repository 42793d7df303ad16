//! Builds Lua interpreters and the module, for the launchers and the specs. All of it lands in `target/lua`.

pub mod interpreter;
pub mod module;

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs `program` as the body of `main`, unless this process was only started to compile an interpreter.
pub fn main(program: fn() -> Result<ExitCode>) -> ExitCode {
    let outcome = interpreter::serve_request().map_or_else(program, |built| built.map(|()| ExitCode::SUCCESS));
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

/// Cargo's target folder, found from the running program: `target/PROFILE/{deps,examples}/PROGRAM`.
pub fn target_folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(3).ok_or("this program must be started by cargo")?.to_owned())
}

/// A folder in `target/lua`, made if need be.
pub fn folder(name: &str) -> Result<PathBuf> {
    let path = target_folder()?.join("lua").join(name);
    fs::create_dir_all(&path)?;
    Ok(path)
}

/// Calls `build`, unless it has already succeeded in `folder` for the same `inputs`.
fn build_once(folder: &Path, inputs: &str, build: impl FnOnce() -> Result<()>) -> Result<()> {
    // One lock for all builds and all processes: cargo writes the module for every Lua to the same path.
    let lock = File::create(folder.with_file_name("lock"))?;
    lock.lock()?;

    let stamp = folder.join("inputs");
    if fs::read_to_string(&stamp).is_ok_and(|built| built == inputs) {
        return Ok(());
    }
    build()?;
    Ok(fs::write(stamp, inputs)?)
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().map_err(|error| format!("cannot start {:?}: {error}", command.get_program()))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed with {status}").into()) }
}

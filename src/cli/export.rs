//! `behavior-tree export`: trees, scripts and a runtime as one file of plain Lua.

use super::check;
use super::output::{Outcome, count, print};
use crate::export;
use crate::project::disk;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of trees, or single files, by the paths that the game gives to loadFolder and loadTree
    #[arg(required = true, value_name = "FOLDER")]
    paths: Vec<PathBuf>,
    /// The Lua file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write nothing, and fail if that file is out of date
    #[arg(long)]
    check: bool,
}

pub fn run(Arguments { paths, out, check }: &Arguments) -> Outcome {
    let files = check::sound_files(paths).map_err(|errors| errors + "Nothing was exported.")?;
    let (fresh, present, name) = (export::write(&files)?, std::fs::read(out).ok(), out.display());
    // git may have changed the ends of its lines.
    let lines = |text: &[u8]| Vec::from_iter(text.iter().copied().filter(|&byte| byte != b'\r'));
    if present.as_deref().is_some_and(|present| lines(present) == lines(&fresh)) {
        print(&format!("{name} is up to date\n"))?;
    } else if *check {
        let state = if present.is_some() { "is out of date" } else { "does not exist" };
        return Err(format!("{name} {state}; run this command without --check"));
    } else if present.is_some_and(|present| !present.is_empty() && !present.starts_with(export::HEADING.as_bytes())) {
        return Err(format!("{name} is not an export, so it was left as it is; name another file, or remove it"));
    } else {
        disk::replace(out, &fresh).map_err(|error| format!("cannot write {name}: {error}"))?;
        print(&format!("Exported {} to {name}\n", count(files.len(), "file")))?;
    }
    Ok(ExitCode::SUCCESS)
}

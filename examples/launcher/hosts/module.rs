//! The native module, built by a second cargo because each Lua needs its own feature.

use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::{ROOT, Result, build_once, folder, run, target_folder};

const EXTENSION: &str = if cfg!(windows) { "dll" } else { "so" };

const SOURCES: [&str; 5] = ["Cargo.toml", "Cargo.lock", "build.rs", "src", "lua"];

/// Builds the module for `feature` (`lua51` to `lua55`) with a cargo profile. Gives the `LUA_CPATH` that finds it.
pub fn build(feature: &str, profile: &str) -> Result<String> {
    let folder = folder(&format!("module-{feature}-{profile}"))?;

    // Cargo keeps one build of the library, so it would compile again on every switch of feature.
    let settings =
        env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_PROFILE_") || name == "RUSTFLAGS");
    let mut inputs = format!("{:?}\n", settings.collect::<BTreeMap<_, _>>());
    for source in SOURCES {
        list_files(&Path::new(ROOT).join(source), &mut inputs)?;
    }
    build_once(&folder, &inputs, || {
        let target = target_folder()?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["rustc", "--lib", "--crate-type=cdylib", "--no-default-features", "--features", feature]);
        if profile == "spec" {
            cargo.args(["--features", "test-hooks"]);
        }
        cargo.args(["--profile", profile, "--target-dir"]).arg(&target);
        // Optimising takes longer than it saves where a build runs the specs only once.
        if profile == "spec" && feature != "lua51" {
            cargo.args(["--", "-C", "opt-level=0"]);
        }
        run(cargo.current_dir(ROOT))?;
        copy_into(&folder, &target.join(profile))
    })?;
    Ok(folder.join("?").with_extension(EXTENSION).display().to_string())
}

/// As `build`, for the module that cargo has built together with the running example.
#[allow(dead_code, reason = "only the demo's launcher is built that way")]
pub fn built_alongside() -> Result<String> {
    let folder = folder("module-demo")?;
    copy_into(&folder, &env::current_exe()?.ancestors().nth(2).ok_or("it is in no profile's folder")?.join("deps"))?;
    Ok(folder.join("?").with_extension(EXTENSION).display().to_string())
}

/// It is renamed into place, since writing over a library crashes any game that has it loaded.
fn copy_into(folder: &Path, built: &Path) -> Result<()> {
    let copy = folder.join("copy");
    fs::copy(built.join(format!("{DLL_PREFIX}behavior_tree{DLL_SUFFIX}")), &copy)?;
    Ok(fs::rename(copy, folder.join("behavior_tree").with_extension(EXTENSION))?)
}

/// Adds a line for each file at or below `path`, with the time of its last change.
fn list_files(path: &Path, list: &mut String) -> Result<()> {
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            list_files(&entry?.path(), list)?;
        }
    } else if let Ok(metadata) = path.metadata() {
        *list += &format!("{} {:?}\n", path.display(), metadata.modified()?);
    }
    Ok(())
}

//! Writes trees, their scripts and a runtime as one file of plain Lua. `lua/exported` is the part of the runtime that
//! takes the place of the native core.

mod expression;
mod guards;
mod loads;
mod lua;
mod nodes;
mod program;
mod runtime;
mod scripts;

use behavior_tree::expression::KEYWORDS;
use loads::Loads;

/// How every export begins.
pub const HEADING: &str = "-- Written by `behavior-tree export`.";

/// The export of these tree files and of their folders. They have passed their check.
pub fn write(files: &[String]) -> Result<Vec<u8>, String> {
    let loads = Loads::of(files)?;
    let version = lua::string(env!("CARGO_PKG_VERSION"));
    let keywords = lua::record(KEYWORDS.iter().map(|word| (*word, "true".to_owned())));
    let start = format!(
        "{HEADING} Do not edit it: change the trees, and export them again.\n\
         return (function(contents)\n{}end)(\n-- The contents\n{{\nversion = {version},\nkeywords = {keywords},\nscripts = {{\n",
        runtime::source()
    );
    let end = format!("}},\ntrees = {},\n}})\n", loads.source());
    Ok([start.into_bytes(), loads.scripts.source(), end.into_bytes()].concat())
}

//! Scenario files: trials that are kept beside a tree, with what ran in each tick. docs/scenarios.md has the format.
//!
//! A file is changed only line by line, so its comments and its spacing stay.

mod file;
mod line;
mod record;
mod replay;
#[cfg(test)]
mod tests;

pub use file::{Damage, EXTENSION, File, Section, beside};
pub use line::Named;
pub use record::record;
pub use replay::Difference;

//! Answers questions about loaded files without compiling them: what is in reach, and what refers to what.
//!
//! It reads the files with the loader's own steps, which go on after an error, so it also answers for unfinished
//! trees. A template or a declaration is named by its file's path and any offset within its element.

mod candidates;
mod declared;
mod files;
mod linked;
mod mentions;
mod references;
mod renaming;
mod templates;
#[cfg(test)]
mod tests;
mod variables;

pub use candidates::CandidateUses;
pub use declared::{UsableEvent, UsableField, UsableFunction};
pub use linked::{Index, Location};
pub use mentions::Mention;
pub use references::{References, Subject};
pub use templates::UsableTemplate;
pub use variables::{Origin, VisibleVariable};

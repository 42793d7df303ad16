//! The folder's files as they are being edited, with a history for each tab. Nothing here knows what a node is.

mod file;
mod history;
mod matching;
mod merge;
mod parts;
mod state;
mod steps;
mod sync;
#[cfg(test)]
mod tests;
mod texts;
mod version;

pub use file::{Obstacle, OpenFile, Saved};
pub use merge::{Conflict, Side};
pub use state::{Outcome, Workspace, gone};
pub use texts::{Text, TextFile};
pub use version::{Id, Version};

//! Saves, and carrying an agent to an edited tree. A reload is a save and a restore.

mod carry;
pub mod matching;
pub mod outline;
mod progress;
mod save;
mod shape;

pub use progress::RunName;
pub use save::seal;
pub use shape::{Declared, Shape, Transfer};

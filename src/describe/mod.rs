//! What our Lua is told of a tree, by the module or by an exported file.

pub mod parts;
mod program;
mod slots;

pub use program::{caller, candidates, nodes, program, script, script_text};
pub use slots::Slots;

//! What differs between two versions of a tree file: in its elements, and in what its trees choose.

mod behavior;
mod changes;
mod elements;
#[cfg(test)]
mod tests;

pub use behavior::behavior;
pub use changes::{Change, Verb, changes, templates};

//! Edits as splices of a document's text. Each touches only its own lines, and writes them the way the file is written.

mod codec;
mod navigation;
mod spacing;
mod splice;
mod structure;
mod tags;
#[cfg(test)]
mod tests;

pub use codec::Codec;
pub use navigation::Child;
pub use spacing::Writer;
pub use splice::{Splice, apply};
pub use structure::InsertionPoint;
pub use tags::Draft;

//! What can be told about a `<Script>` from its text. Nothing here runs it.
//!
//! The program does not know which Lua the game has, so a script is sound if any supported Lua would compile it.

mod dialects;
mod facts;
mod generate;
mod nesting;
mod outline;
mod parse;
#[cfg(test)]
mod tests;

pub use generate::{entry_function, is_name, string};
pub use outline::{Access, Entry, Outline, RACE_ENTRY, Role, uses};
pub use parse::Unparsed;

/// A script's text as the module reads it. A byte order mark names the encoding, and is left out.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&behavior_tree::describe::script_text(bytes)).into_owned()
}

//! Random trees and a game that plays them, for the tests of the machine and for the fuzzers in `spec/fuzz`.

#[cfg(test)]
mod allocation;
mod choices;
mod game;
#[cfg(test)]
mod shortcuts;

pub use choices::Choices;
pub use game::{Game, Pair, machine};

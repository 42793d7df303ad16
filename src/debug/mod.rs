//! Records of ticks, and the two ways out for them: the link to the editor, and a recording.
//!
//! The game's thread only leaves copies of agents in a [`Journal`](crate::machine::journal::Journal). One thread of ours
//! files them, words them and writes the recording; another talks to the editor. So a slow disk or editor can cost
//! history, but never a frame.

pub mod breakpoint;
mod chronicle;
pub mod debugger;
mod feed;
pub mod format;
mod history;
pub mod keys;
mod link;
pub mod message;
#[cfg(test)]
mod tests;

use crate::machine::journal::lock;

//! Records of ticks, and the two ways out for them: the link to the editor, and a recording.
//!
//! The game's thread only leaves copies of agents in a [`Journal`](journal::Journal). One thread of ours
//! files them, words them and writes the recording; another talks to the editor. So a slow disk or editor can cost
//! history, but never a frame.

mod activity;
pub mod breakpoint;
mod chronicle;
pub mod debugger;
mod feed;
pub mod format;
mod history;
pub mod journal;
pub mod keys;
mod link;
pub mod message;
mod probe;
#[cfg(test)]
mod tests;

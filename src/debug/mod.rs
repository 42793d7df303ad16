//! Records of ticks, and the two ways out for them: the link to the editor, and a recording.
//!
//! The game's thread only puts copies of agents in a [`SnapshotQueue`](queue::SnapshotQueue). A collecting thread sorts
//! them into histories and writes the recording, and a third thread talks to the editor. So a slow disk or editor can
//! cost history, but never a frame.

mod activity;
pub mod breakpoint;
pub mod debugger;
mod feed;
pub mod format;
mod frame;
mod histories;
mod history;
pub mod keys;
mod link;
pub mod message;
mod probe;
pub mod queue;
mod recording;
pub mod shared;
pub mod snapshot;
#[cfg(test)]
mod tests;
mod versions;

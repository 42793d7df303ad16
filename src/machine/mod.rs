//! The ticker: a resumable machine over one immutable [`Plan`] and a small flat state for each [`Agent`].
//!
//! It calls nothing. It returns a [`Request`], the host carries that out, and the machine goes on from where it
//! stopped. That costs a crossing for each request, so the usual tick is a single one. In return the game, the
//! editor's simulator, saves and reloads all share this code, and no Lua error ever passes through Rust.

mod agent;
mod carry;
mod code;
mod demand;
mod explain;
mod guards;
pub mod journal;
mod lower;
pub mod matching;
pub mod outline;
mod plan;
pub mod probe;
mod quick;
mod report;
mod request;
mod runs;
pub mod save;
mod sensing;
mod shape;
mod steady;
mod tape;
mod tick;

pub use agent::Agent;
pub use code::Site;
pub use demand::demand;
pub use plan::{Input, Plan, Store, Target};
pub use report::{NodeReport, Report};
pub use request::{Board, Request, RunId, Values};
pub use shape::{Declared, Transfer};
pub use tape::Begun;
pub use tick::Ticker;

/// Stands for "none" where an `Option` would double a field's size.
const NONE: u32 = u32::MAX;

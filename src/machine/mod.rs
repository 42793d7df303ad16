//! The ticker: a resumable machine over one immutable [`Plan`](crate::plan::Plan), and a small flat state for each [`Agent`].
//!
//! It calls nothing. It returns a [`Request`], the host carries that out, and the machine goes on from where it
//! stopped. That costs a crossing for each request, so the usual tick is a single one. In return the game, the
//! editor's simulator, saves and reloads all share this code, and no Lua error passes through it.

mod acting;
mod agent;
mod commits;
mod evaluator;
mod observer;
mod request;
mod rules;
pub(crate) mod runs;
mod shortcuts;
pub(crate) mod state;
mod ticker;
mod traversal;

pub use acting::Outlook;
pub use agent::{Agent, Machine};
pub use observer::{Event, Observer};
pub use request::{Board, Preloaded, Request, RunId, Values};
pub use state::State;
pub use ticker::Progress;

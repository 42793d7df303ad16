//! A checked tree, laid out for ticking. It is built once and never changes.
//!
//! Each connected group of Priorities and Conditions becomes one list of tests and jumps, which we call its guards.
//! Every other node becomes a block, for which each agent keeps a few numbers, its cells.

mod build;
pub mod code;
mod demand;
pub mod flat;
pub mod guards;
pub mod jump;
mod layout;
mod lower;
mod preload;
mod ruled;
mod store;
mod temporaries;

pub use build::Tuning;
pub use code::{Input, Site};
pub use jump::{BlockId, NONE};
pub use layout::{Block, Plan, Ruled, Setting, Work};
pub use preload::Preload;
pub use store::{Argument, GameCall, Link, Source, Store, Target};

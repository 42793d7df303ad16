//! The real machine, with the designer in place of the game's actions, sensors, functions and scripts.
//!
//! All that the designer does is a `Scenario`, which is plain data. Playing one on a tree always gives the same ticks.

mod actions;
pub mod activity;
mod calls;
mod functions;
mod inbox;
pub mod inputs;
pub mod log;
pub mod scenario;
mod simulator;
pub mod situations;
pub mod squad;
mod state;
pub mod values;
pub mod variables;

pub use state::Trial;

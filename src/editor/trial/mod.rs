//! "Try it": the real machine, with the designer in place of the game's actions, sensors, functions and scripts.
//!
//! All that the designer does is a `Scenario`, which is plain data. Playing one on a tree always gives the same ticks.

mod actions;
mod calls;
mod controls;
mod functions;
mod inbox;
mod inputs;
mod log;
mod routes;
mod scenario;
mod simulator;
mod squad;
mod state;
mod values;
mod variables;
pub mod view;

pub use routes::Trials;
#[cfg(all(test, feature = "page-types"))]
pub use scenario::Scenario;

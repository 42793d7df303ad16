//! What a new agent chooses, as a matter of its blackboard: where two trees differ in that, and how to reach a node.
//!
//! Only Priorities, Conditions and Actions are modelled exactly. So a [`Situation`] is a proposal, for the caller to
//! play on the real machine, while a verdict that two trees choose alike is a proof.

mod branch;
mod compare;
mod joint;
mod reach;
mod situation;

pub use compare::{Likeness, compare};
pub use reach::way_to;
pub use situation::{Given, Situation, Subject};

//! What each node decided and why, as data and as text. It is worked out from the values that the tick kept, so it needs no
//! blackboard and no sensor, and costs nothing until someone asks.

mod fault;
mod recall;
mod report;
mod text;

pub use recall::OtherTexts;
pub use report::{NodeReport, Report};

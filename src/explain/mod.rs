//! What each node decided and why, as data and as text. It is worked out from the values that the tick kept, so it needs no
//! blackboard and no sensor, and costs nothing until someone asks.

mod cause;
mod commitment;
mod evaluation;
mod events;
mod fault;
mod line;
mod names;
mod reason;
mod report;
mod summary;
mod view;

pub use cause::{Cause, CauseKind};
pub use evaluation::{Evaluation, OtherTexts, Reading, Source};
pub use events::Waiting;
pub use line::{Line, LineKind};
pub use report::{NodeReport, Report};
mod reporter;
pub use view::{NodeView, ReportView};

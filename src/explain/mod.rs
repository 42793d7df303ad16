//! What each node decided and why, as data and as text. It is worked out from the values that the tick kept, so it needs no
//! blackboard and no sensor, and costs nothing until someone asks.

mod cause;
mod evaluation;
mod fault;
mod reason;
mod report;
mod summary;
mod view;

pub use cause::{Cause, CauseKind};
pub use evaluation::{Evaluation, OtherTexts, Reading, Source};
pub use report::{NodeReport, Report};
pub use summary::{Line, LineKind};
pub use view::{NodeView, ReportView};

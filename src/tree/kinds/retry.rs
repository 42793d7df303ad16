use super::prelude::*;

use super::repeat::Again;

pub static KIND: Kind = Kind::new(
    &["Retry"],
    "Runs its child again, on the next tick, each time it fails. Succeeds when it succeeds.",
    Children::One,
    Role::Rule(&Again(Status::Failure)),
    Writes::Nothing,
)
.with(&[Attribute::required("count", Holds::Count, "Fail after this many attempts.").or(f64::INFINITY, "never")]);

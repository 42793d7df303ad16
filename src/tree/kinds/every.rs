use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Every"],
    "Starts its child on entry and again at a steady rate. Ignores its result, and never ends.",
    Children::One,
    Role::Rule(&Every),
    Writes::Nothing,
)
.with(&[Attribute::required("seconds", Holds::Seconds, "The time from one start to the next.")]);

struct Every;

impl Rule for Every {}

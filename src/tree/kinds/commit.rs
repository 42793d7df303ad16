use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Commit"],
    "While its child runs, the nodes above it stay with that child and test nothing.",
    Children::One,
    Role::Rule(&Commit),
    Writes::Nothing,
)
.with(&[Attribute::required("unless", Holds::Condition, "While this is true, the nodes above decide as usual.")
    .or(0.0, "false")
    .on_every_tick()]);

struct Commit;

impl Rule for Commit {}

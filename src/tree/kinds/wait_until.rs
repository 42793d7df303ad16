use super::prelude::*;

use super::check::Ask;

pub static KIND: Kind = Kind::new(
    &["WaitUntil"],
    "Runs until the expression is true.",
    Children::None,
    Role::Rule(&Ask(Status::Running)),
    Writes::Nothing,
)
.with(&[Attribute::required("expression", Holds::Condition, "What to wait for.").on_every_tick()]);

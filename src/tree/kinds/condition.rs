use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Condition", "ConditionNode"],
    "On every tick, ticks its child if the expression is true, and fails if it is false.",
    Children::One,
    Role::Condition,
    Writes::Nothing,
)
.with(&[Attribute::required("expression", Holds::Condition, "What must stay true.").or(1.0, "true").on_every_tick()]);

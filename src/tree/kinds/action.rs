use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Action", "ActionNode"],
    "Runs one of the game's actions. Other attributes are its parameters.",
    Children::None,
    Role::Action,
    Writes::Anything,
)
.with_parameters()
.with(&[Attribute::required("behavior", Holds::Behavior, "The action's name.")]);

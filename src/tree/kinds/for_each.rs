use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["ForEach"],
    "Runs its child for each item of a list, one round a tick. Fails when it fails.",
    Children::One,
    Role::Rule(&ForEach),
    Writes::Variable,
)
.with(&[
    Attribute::required("in", Holds::List, "An object that is a Lua list; nil is empty."),
    Attribute::required("as", Holds::Variable, "The variable that is given each item."),
    Attribute::required("resume", Holds::Flag, "After an interruption, come back at the interrupted item.")
        .or(0.0, "false"),
]);

struct ForEach;

impl Rule for ForEach {}

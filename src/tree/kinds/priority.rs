use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Priority", "SequenceNode"],
    "On every tick, tries its children from the first; the first that does not fail decides.",
    Children::Many,
    Role::Priority,
    Writes::Nothing,
);

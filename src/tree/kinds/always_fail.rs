use super::prelude::*;

use super::always_succeed::Always;

pub static KIND: Kind = Kind::new(
    &["AlwaysFail"],
    "Fails when its child ends, either way.",
    Children::One,
    Role::Rule(&Always(Status::Failure)),
    Writes::Nothing,
);

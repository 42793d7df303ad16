use super::prelude::*;

pub static KIND: Kind = Kind::new(&["Set"], "Assigns to a variable and succeeds.", Children::None, Role::Set).with(&[
    Attribute::required("variable", Holds::Variable, "The variable to change."),
    Attribute::required("value", Holds::Value, "Its new value."),
]);

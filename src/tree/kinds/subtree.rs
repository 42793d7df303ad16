use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["SubTree"],
    "Runs another template as if its tree stood here. Other attributes bind its parameters.",
    Children::None,
    Role::SubTree,
)
.with(&[Attribute::required("template", Holds::Template, "The template's name.")]);

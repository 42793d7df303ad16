use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["SubTree"],
    "Runs another template as if its tree stood here. Other attributes bind its parameters.",
    Children::None,
    Role::SubTree,
    Writes::Private,
)
.with_parameters()
.with(&[Attribute::required(
    "template",
    Holds::Template,
    "The template's name, or `{variable}` for the one that a string names on each tick.",
)]);

/// The rule of a SubTree that has private parameters to fill. Any other is compiled away.
pub struct Bind;

impl Rule for Bind {
    fn stays(&self) -> bool {
        true
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if node.fresh || node.edited { Step::Store } else { Step::Child(0) }
    }
}

use super::prelude::*;

/// A `SubTree` whose `template` is `{variable}`. It has no element of its own, so it is not in the catalog.
/// In a compiled tree its children are one ordinary `SubTree` for each candidate.
pub static KIND: Kind = Kind::new(
    &["SubTree"],
    "On every tick, runs the template that a string names. Other attributes bind that template's parameters.",
    Children::None,
    Role::Rule(&Choose),
    Writes::Nothing,
)
.with_parameters()
.with(&[
    Attribute::required("template", Holds::Template, "A string variable, as `{variable}`.").on_every_tick(),
    Attribute::required("among", Holds::Name, "The templates that it may name; `*` stands for any text.")
        .or(0.0, "the variable's values"),
]);

struct Choose;

impl Rule for Choose {
    fn reconsiders(&self) -> bool {
        true
    }

    fn tick(&self, node: &mut Visit) -> Step {
        let position = node.attributes[0];
        if position < 0.0 { Step::Done(Status::Failure) } else { Step::Switch(position as usize) }
    }

    fn reason(&self, node: &Visit, _status: Status) -> Option<String> {
        (node.attributes[0] < 0.0).then(|| "no template is named".into())
    }
}

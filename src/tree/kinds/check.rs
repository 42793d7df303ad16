use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Check"],
    "Succeeds at once if the expression is true, and fails if it is false.",
    Children::None,
    Role::Rule(&Ask(Status::Failure)),
    Writes::Nothing,
)
.with(&[Attribute::required("expression", Holds::Condition, "What to ask, once.")]);

/// Succeeds on a true expression, and has this status on a false one.
pub(super) struct Ask(pub Status);

impl Rule for Ask {
    fn tick(&self, node: &mut Visit) -> Step {
        Step::Done(if node.attributes[0] != 0.0 { Status::Success } else { self.0 })
    }
}

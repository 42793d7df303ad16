use super::prelude::*;

pub static KIND: Kind =
    Kind::new(&["Set"], "Assigns to a variable and succeeds.", Children::None, Role::Rule(&Set), Writes::Variable)
        .with(&[
            Attribute::required("variable", Holds::Variable, "The variable to change."),
            Attribute::required("value", Holds::Value, "Its new value."),
        ]);

struct Set;

impl Rule for Set {
    fn tick(&self, _node: &mut Visit) -> Step {
        Step::Store
    }

    fn after_store(&self, _node: &mut Visit) -> Step {
        Step::Done(Status::Success)
    }
}

use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Send"],
    "Sends an event and succeeds. Other attributes are its fields.",
    Children::None,
    Role::Rule(&SendEvent),
    Writes::Nothing,
)
.with_parameters()
.with(&[
    Attribute::required("event", Holds::Event, "The event's name."),
    Attribute::required(
        "to",
        Holds::Word(&["self", "shared"]),
        "This agent, or every other agent of its shared blackboard.",
    )
    .or(0.0, "self")
    .fixed(),
]);

struct SendEvent;

impl Rule for SendEvent {
    fn tick(&self, _node: &mut Visit) -> Step {
        Step::Store
    }

    fn after_store(&self, _node: &mut Visit) -> Step {
        Step::Call(Call::Send, 0)
    }

    fn after_call(&self, _node: &mut Visit, _call: Call, _has_succeeded: bool) -> Step {
        Step::Done(Status::Success)
    }
}

use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["On"],
    "Takes a waiting event and runs its child, where `event.field` is in reach. Fails if there is none.",
    Children::One,
    Role::Rule(&On),
    Writes::Private,
)
.with(&[
    Attribute::required("event", Holds::Event, "The event's name."),
    Attribute::required("when", Holds::Condition, "Take only an event for which this is true.")
        .or(1.0, "true")
        .on_every_tick(),
    Attribute::required("best", Holds::Number, "Take the event for which this is highest.")
        .or(0.0, "the oldest")
        .on_every_tick(),
    Attribute::required("restart", Holds::Flag, "A new event interrupts the child and starts it afresh.")
        .or(0.0, "false"),
]);

struct On;

impl Rule for On {}

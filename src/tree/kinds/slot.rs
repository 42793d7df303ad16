use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Slot"],
    "Holds one of a few places among the agents of its shared blackboard while its child runs. Fails if all are taken.",
    Children::One,
    Role::Rule(&Slot),
    Writes::Nothing,
)
.with(&[
    Attribute::required("name", Holds::Name, "Slots of one name share their places."),
    Attribute::required("count", Holds::Count, "How many agents may hold it at once.").or(1.0, "1"),
]);

struct Slot;

impl Rule for Slot {}

use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["Commit"],
    "While its child runs, the nodes above it stay with that child and test nothing.",
    Children::One,
    Role::Rule(&Commit),
    Writes::Nothing,
)
.with(&[Attribute::required("unless", Holds::Condition, "While this is true, the nodes above decide as usual.")
    .or(0.0, "false")
    .on_request()]);

struct Commit;

/// The holding itself is in `machine/commits.rs`, as it comes before the traversal reaches any node.
impl Rule for Commit {
    fn commits(&self) -> bool {
        true
    }
}

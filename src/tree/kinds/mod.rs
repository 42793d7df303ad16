//! The node catalog: one file for each kind. To add one, write its file and name it below.

use super::kind::Kind;

macro_rules! catalog {
    ($($kind:ident),* $(,)?) => {
        /// Every kind, in the order of the reference page.
        pub static ALL: &[&Kind] = &[$(&$kind::KIND),*];
    };
}

pub mod action;
pub mod always_fail;
pub mod always_succeed;
pub mod check;
pub mod chosen_subtree;
pub mod commit;
pub mod condition;
pub mod cooldown;
pub mod every;
pub mod for_each;
pub mod invert;
pub mod limit;
pub mod on;
pub mod parallel;
pub mod priority;
pub mod race;
pub mod random;
pub mod repeat;
pub mod retry;
pub mod selector;
pub mod send;
pub mod sequence;
pub mod set;
pub mod slot;
pub mod subtree;
pub mod timeout;
pub mod utility;
pub mod wait;
pub mod wait_until;

pub use chosen_subtree::KIND as CHOSEN_SUBTREE;

catalog! {
    priority, selector, sequence, parallel, race, random, utility,
    condition, invert, always_succeed, always_fail, repeat, retry, timeout, cooldown, limit,
    on, commit, slot, for_each, every,
    action, check, wait, wait_until, set, send, subtree,
}

/// The kind with this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Kind> {
    ALL.iter().copied().find(|kind| kind.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

/// What a kind's file needs.
mod prelude {
    pub use crate::tree::kind::{Attribute, Children, Holds, Kind, Role, Writes};
    pub use crate::tree::rule::{Call, Memory, Rule, Sharing, Status, Step, Time, Visit, in_order, rank};
    pub use crate::value::{show_number, show_seconds};
}

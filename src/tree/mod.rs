//! The node catalog, the checks, subtree expansion and the compiled tree.

mod catalog;
mod compiled;
mod declared;
pub mod kind;
pub mod kinds;
mod load;
#[cfg(test)]
mod reference;
pub mod rule;
#[cfg(test)]
pub mod testing;

pub use catalog::{Catalog, Offer, ParameterDetails};
pub use compiled::{Binding, Detail, Formula, Home, Node, NodeId, Parameter, Passing, Script, Sensor, Tree, Variable};
pub use declared::{Event, EventId, Field, GameFunction};
pub use kind::Kind;
pub use load::{
    Compiled, Content, Options, Project, Select, Summary, code_in, holds, index, is_foreign, is_parameter, is_reserved,
    items, kind_of, paths, race_global_beside,
};
pub use rule::Status;

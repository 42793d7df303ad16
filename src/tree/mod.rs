//! The node catalog, the checks, subtree expansion and the compiled tree.

mod catalog;
mod compiled;
pub mod kind;
pub mod kinds;
mod load;
#[cfg(test)]
mod reference;
pub mod rule;
#[cfg(test)]
pub mod testing;

pub use catalog::{Catalog, Offer};
pub use compiled::{Binding, Detail, Formula, Home, Node, NodeId, Parameter, Script, Sensor, Tree, Variable};
pub use kind::Kind;
pub use load::{
    Compiled, Content, Options, Project, Select, index, is_foreign, is_reserved, paths, race_global_beside,
};
pub use rule::Status;

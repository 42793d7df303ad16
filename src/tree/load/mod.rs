//! From files to compiled trees.
//!
//! `project` pulls the files in. `library` reads their templates and declarations, and `draft` the nodes, as far as
//! they can be checked without knowing who uses them. `measure` and `cost` apply the limits before anything is
//! multiplied. `expand` then builds each tree, with the variables that `scope` gives it. `index` answers the tools'
//! questions from the same steps, and `summary` lets a reload take only the files that an edit reaches through them.

mod attributes;
mod board;
mod cache;
mod candidates;
mod constants;
mod cost;
mod declaration;
mod draft;
mod events;
mod expand;
mod formula;
mod functions;
mod graph;
mod identity;
mod includes;
pub mod index;
mod interface;
mod library;
mod measure;
mod options;
mod other_tools;
pub mod paths;
mod project;
mod reach;
mod report;
mod scope;
mod select;
mod summary;
#[cfg(test)]
mod tests;
mod values;
mod variables;
mod warnings;

pub use attributes::{is_foreign, items};
pub use draft::{code_in, holds, is_parameter, is_reserved, kind_of};
pub use identity::Content;
pub use options::{Compiled, Options, Select};
pub use project::{Project, race_global_beside};
pub use summary::Summary;

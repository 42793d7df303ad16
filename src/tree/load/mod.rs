//! From files to compiled trees.
//!
//! `project` pulls the files in. `library` reads their templates and declarations, and `draft` the nodes, as far as
//! they can be checked without knowing who uses them. `measure` applies the limits before anything is multiplied.
//! `expand` then builds each tree, checking a subtree once for each use, since its names depend on its user.

mod attributes;
mod declaration;
mod draft;
mod expand;
mod formula;
mod graph;
mod library;
mod measure;
pub mod paths;
mod project;
mod report;
mod select;
#[cfg(test)]
mod tests;
mod variables;

pub use project::Project;

use super::{Catalog, Script, Tree, Variable};
use crate::diagnostic::Diagnostic;
use crate::source::FileId;

/// Which templates to compile.
#[derive(Clone, Copy, Debug)]
pub enum Select<'a> {
    /// The template of this name, or else the file's first.
    One { file: FileId, name: Option<&'a str> },
    /// Every template of every entry file, except subtrees that lean on their users' variables.
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// With `None`, any action or sensor is accepted.
    pub catalog: Option<&'a Catalog>,
    /// Whether a `<Script>` is allowed.
    pub scripts: bool,
}

#[derive(Debug, Default)]
pub struct Compiled {
    /// Those without errors.
    pub trees: Vec<Tree>,
    /// Errors and warnings, in the order of the files.
    pub diagnostics: Vec<Diagnostic>,
    /// Every template's script that was met, in broken trees too, so that its problems can be reported with the rest.
    pub scripts: Vec<Script>,
    /// Those directly under a `<Root>`.
    pub root_scripts: Vec<Script>,
    /// What the files declare for each race. A race that only templates name has an empty list.
    pub shared: Vec<(Option<String>, Vec<Variable>)>,
}

impl Compiled {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

//! What a load is asked for, and what it gives.

use crate::diagnostic::Diagnostic;
use crate::source::FileId;
use crate::tree::{Catalog, Script, Tree, Variable};
use crate::value::Value;

/// Which templates to compile.
#[derive(Clone, Copy, Debug)]
pub enum Select<'a> {
    /// The template of this name, or else the file's first.
    One { file: FileId, name: Option<&'a str> },
    /// Every template of every entry file, except subtrees that read variables which only their users declare.
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// With `None`, any action, sensor or function is accepted.
    pub catalog: Option<&'a Catalog>,
    /// Whether a `<Script>` is allowed.
    pub scripts: bool,
    /// Values that take the place of those that the files give their constants.
    pub constants: &'a [(String, Value)],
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
    /// What the files declare for each race, constants too. A race that only templates name has an empty list.
    pub shared: Vec<(Option<String>, Vec<Variable>)>,
}

impl Compiled {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

//! How the kinds of node are grouped in pictures, by `render` and by the editor.

use behavior_tree::tree::kind::{Children, Holds, Kind, Role};
use behavior_tree::tree::kinds;

/// Kinds that are drawn alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Composite,
    Question,
    Decorator,
    Action,
    Step,
    SubTree,
}

impl Family {
    pub const ALL: [Family; 6] =
        [Self::Composite, Self::Question, Self::Decorator, Self::Action, Self::Step, Self::SubTree];

    pub fn of(kind: &Kind) -> Self {
        let has = |holds| kind.attributes.iter().any(|attribute| attribute.holds == holds);
        match (kind.role, kind.children) {
            (Role::Action, _) => Self::Action,
            _ if has(Holds::Template) => Self::SubTree,
            // A Commit's condition does not decide whether its child runs.
            _ if has(Holds::Condition) && *kind != kinds::commit::KIND => Self::Question,
            (_, Children::Many) => Self::Composite,
            (_, Children::One) => Self::Decorator,
            (_, Children::None) => Self::Step,
        }
    }

    pub fn name(self) -> &'static str {
        self.look()[0]
    }

    /// Its name as a class, a strong colour, and a pale one.
    pub fn look(self) -> [&'static str; 3] {
        match self {
            Self::Composite => ["composite", "#2f62d9", "#eaf0fe"],
            Self::Question => ["question", "#a8620a", "#fff6e3"],
            Self::Decorator => ["decorator", "#7c45c9", "#f4eefd"],
            Self::Action => ["action", "#177a4b", "#e7f7ee"],
            Self::Step => ["step", "#566173", "#f0f2f5"],
            Self::SubTree => ["subtree", "#0c7688", "#e4f6f9"],
        }
    }
}

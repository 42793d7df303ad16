//! An edit as the page words it.

use crate::editor::workspace::Id;
use crate::trial::scenario::Scenario;
use behavior_tree::document::edit::Draft;
use serde::{Deserialize, Serialize};

/// Edits that have the same `typing` were made in one visit to a field, and are undone together.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Edit {
    Add {
        place: Destination,
        draft: Draft,
    },
    Paste {
        place: Destination,
        text: String,
        /// The template that the nodes were copied from, whose declarations are preferred.
        #[cfg_attr(feature = "page-types", ts(optional))]
        from: Option<Id>,
    },
    Move {
        id: Id,
        place: Destination,
    },
    Duplicate {
        id: Id,
    },
    Wrap {
        id: Id,
        draft: Draft,
        /// Siblings that go into the wrapper too.
        #[serde(default)]
        #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
        others: Vec<Id>,
    },
    Unwrap {
        id: Id,
    },
    Remove {
        id: Id,
    },
    /// Of a node; or between `Variable` and `Constant`.
    ChangeKind {
        id: Id,
        name: String,
    },
    /// With no value, removes the attribute.
    Set {
        id: Id,
        name: String,
        value: Option<String>,
        /// The value that the user typed over. The edit is refused if someone else has changed that meanwhile.
        #[cfg_attr(feature = "page-types", ts(optional))]
        was: Option<String>,
        #[cfg_attr(feature = "page-types", ts(optional))]
        typing: Option<u64>,
    },
    /// A template or a declaration, with its uses.
    Rename {
        id: Id,
        name: String,
        /// As for `Set`.
        #[cfg_attr(feature = "page-types", ts(optional))]
        was: Option<String>,
    },
    /// Adds a variable to those that the template `id` shares with its race.
    AddShared {
        id: Id,
        draft: Draft,
    },
    /// Adds a template to the file that has the element `id`.
    AddTemplate {
        id: Id,
        name: String,
    },
    /// Includes a file in the one that has the element `id`.
    Include {
        id: Id,
        path: String,
    },
    /// Includes the files of the templates or the event that the node `id` names, unless its own file reaches them.
    IncludeTarget {
        id: Id,
        #[cfg_attr(feature = "page-types", ts(optional))]
        typing: Option<u64>,
    },
    /// Makes the edits one step. The first is about the element `id`.
    Several {
        id: Id,
        edits: Vec<Edit>,
    },
    /// Puts a comment above an element, or with no text removes it.
    SetNote {
        id: Id,
        text: String,
    },
    /// Adds a declaration to the blackboard of the template `id`.
    Declare {
        id: Id,
        draft: Draft,
    },
    /// Makes a node, and the siblings next to it, a template in a file of its own.
    Extract {
        id: Id,
        name: String,
        #[serde(default)]
        #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
        others: Vec<Id>,
    },
    /// Declares one of a node's numbers, which count as the route `numbers` lists them.
    NameNumber {
        id: Id,
        index: usize,
        name: String,
        form: NumberForm,
    },
    DuplicateTemplate {
        id: Id,
        name: String,
    },
    /// Of the node `id`, throughout the folder.
    RenameAction {
        id: Id,
        name: String,
    },
    /// Gives a template a script, or the `Script` element `id` what it lacks of its file and its entry.
    MakeScript {
        id: Id,
    },
    /// Changes the text of the script that the element `id` names, from what it `was` when the user typed.
    WriteScript {
        id: Id,
        text: String,
        was: String,
        #[cfg_attr(feature = "page-types", ts(optional))]
        typing: Option<u64>,
    },
    /// Writes down a trial of the template `id`.
    KeepScenario {
        id: Id,
        name: String,
        scenario: Scenario,
    },
    /// Makes a scenario expect what now runs. It is one of the file that has the element `id`.
    AcceptScenario {
        id: Id,
        name: String,
    },
    DeleteScenario {
        id: Id,
        name: String,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub enum NumberForm {
    Constant,
    Parameter,
}

/// Where an element goes, relative to another.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(tag = "side", content = "target", rename_all = "lowercase")]
pub enum Destination {
    Before(Id),
    After(Id),
    Inside(Id),
}

impl Edit {
    /// The element that it starts from.
    pub fn subject(&self) -> Id {
        match *self {
            Edit::Add { place, .. } | Edit::Paste { place, .. } => {
                let (Destination::Before(id) | Destination::After(id) | Destination::Inside(id)) = place;
                id
            }
            Edit::Move { id, .. }
            | Edit::Duplicate { id }
            | Edit::Wrap { id, .. }
            | Edit::Unwrap { id }
            | Edit::Remove { id }
            | Edit::ChangeKind { id, .. }
            | Edit::Set { id, .. }
            | Edit::Rename { id, .. }
            | Edit::AddShared { id, .. }
            | Edit::AddTemplate { id, .. }
            | Edit::Include { id, .. }
            | Edit::IncludeTarget { id, .. }
            | Edit::Several { id, .. }
            | Edit::SetNote { id, .. }
            | Edit::Declare { id, .. }
            | Edit::Extract { id, .. }
            | Edit::NameNumber { id, .. }
            | Edit::DuplicateTemplate { id, .. }
            | Edit::RenameAction { id, .. }
            | Edit::MakeScript { id }
            | Edit::WriteScript { id, .. }
            | Edit::KeepScenario { id, .. }
            | Edit::AcceptScenario { id, .. }
            | Edit::DeleteScenario { id, .. } => id,
        }
    }

    pub fn typing(&self) -> Option<u64> {
        match *self {
            Edit::Set { typing, .. } | Edit::IncludeTarget { typing, .. } | Edit::WriteScript { typing, .. } => typing,
            _ => None,
        }
    }
}

//! An edit as the page words it.

use crate::editor::workspace::Id;
use behavior_tree::document::edit::Draft;
use serde::Deserialize;

/// Edits that have the same `typing` were made in one visit to a field, and are undone together.
#[derive(Deserialize)]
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
}

/// Where an element goes, relative to another.
#[derive(Clone, Copy, Deserialize)]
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
            | Edit::IncludeTarget { id, .. } => id,
        }
    }

    pub fn typing(&self) -> Option<u64> {
        if let Edit::Set { typing, .. } | Edit::IncludeTarget { typing, .. } = *self { typing } else { None }
    }
}

//! What the requests share.

use super::debug::Debugging;
use super::folder::Folder;
use super::links::Links;
use super::recovery::Recovery;
use super::trial::Trials;
use super::workspace::Workspace;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Editor {
    pub editing: Mutex<Editing>,
    pub trials: Mutex<Trials>,
    pub debugging: Mutex<Debugging>,
}

/// The workspace, and what is kept up to date with it.
pub struct Editing {
    pub workspace: Workspace,
    pub links: Links,
    pub recovery: Recovery,
}

impl Editor {
    /// Unsaved edits are copied to `recovery_directory`.
    pub fn new(folder: Folder, recovery_directory: Option<PathBuf>) -> Self {
        let mut workspace = Workspace::new(folder);
        workspace.refresh();
        let recovery = Recovery::new(recovery_directory, &workspace);
        let editing = Mutex::new(Editing { workspace, links: Links::default(), recovery });
        Self { editing, trials: Mutex::default(), debugging: Mutex::default() }
    }
}

/// A panic in one request must not lock the user out of saving their work.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

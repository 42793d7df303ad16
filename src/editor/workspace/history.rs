//! Undo and redo. A step holds only the splices that lead back, so the history needs no limit.

use super::{Id, OpenFile, Outcome, Workspace, gone};
use behavior_tree::document::edit::{Splice, apply};
use std::sync::Arc;

/// Each step is carried out from its last change to its first.
type Steps = Vec<Vec<Change>>;

#[derive(Default)]
pub struct History {
    undo: Steps,
    redo: Steps,
    /// The way back from the step being made.
    pending: Vec<Change>,
    /// Names the stay in a field that the last step was typed in.
    typing: Option<u64>,
}

struct Change {
    path: String,
    action: Action,
}

enum Action {
    Splice(Vec<Splice>),
    Delete,
    Restore(Box<OpenFile>),
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// For when a file's text no longer follows from its changes.
    pub(super) fn forget(&mut self, path: &str) {
        for steps in [&mut self.undo, &mut self.redo] {
            steps.iter_mut().for_each(|step| step.retain(|change| change.path != path));
            steps.retain(|step| !step.is_empty());
        }
        self.typing = None;
    }

    pub(super) fn follow_rename(&mut self, path: &str, to: &str) {
        self.forget(to);
        let changes = self.undo.iter_mut().chain(&mut self.redo).flatten();
        changes.filter(|change| change.path == path).for_each(|change| change.path = to.to_owned());
    }
}

impl Workspace {
    /// Makes all that `work` changes one step of the history, or if it fails takes it all back.
    /// Steps with the same `typing` become one.
    pub fn step<T>(
        &mut self,
        typing: Option<u64>,
        work: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let result = work(self);
        let mut changes = std::mem::take(&mut self.history.pending);
        if result.is_err() {
            self.replay(&mut changes)?;
            self.history.pending.clear();
        } else if !changes.is_empty() {
            let history = &mut self.history;
            match history.undo.last_mut().filter(|_| typing.is_some() && typing == history.typing) {
                Some(last) => last.extend(changes),
                None => history.undo.push(changes),
            }
            history.redo.clear();
            history.typing = typing;
        }
        result
    }

    /// Changes a file's text within a step, unless the result could not be saved and read again.
    pub fn splice(&mut self, path: &str, splices: Vec<Splice>) -> Result<Option<Id>, String> {
        if splices.is_empty() {
            return Ok(None);
        }
        let earlier = self.files.get(path).ok_or_else(gone)?.version.clone();
        let change = Change { path: path.to_owned(), action: Action::Splice(splices) };
        let focus = self.carry_out(change).map_err(|(_, message)| message)?;
        let file = self.files.get_mut(path).ok_or_else(gone)?;
        if let Err(message) = file.check_writable(path) {
            // Splicing back would give the text, but not the ids that the page holds.
            file.version = earlier;
            self.history.pending.pop();
            return Err(message);
        }
        Ok(focus)
    }

    pub fn delete(&mut self, path: &str) -> Result<Outcome, String> {
        self.editable(path)?;
        let change = Change { path: path.to_owned(), action: Action::Delete };
        self.step(None, |workspace| workspace.carry_out(change).map(Outcome::at).map_err(|(_, message)| message))
    }

    pub fn undo(&mut self) -> Result<Outcome, String> {
        self.travel(|history| (&mut history.undo, &mut history.redo))
    }

    pub fn redo(&mut self) -> Result<Outcome, String> {
        self.travel(|history| (&mut history.redo, &mut history.undo))
    }

    fn travel(&mut self, stacks: fn(&mut History) -> (&mut Steps, &mut Steps)) -> Result<Outcome, String> {
        self.history.typing = None;
        let mut changes = stacks(&mut self.history).0.pop().unwrap_or_default();
        let result = self.replay(&mut changes);
        let done = std::mem::take(&mut self.history.pending);
        let (from, to) = stacks(&mut self.history);
        from.extend((!changes.is_empty()).then_some(changes));
        to.extend((!done.is_empty()).then_some(done));
        result.map(Outcome::at)
    }

    /// Leaves in `changes` what it could not carry out.
    fn replay(&mut self, changes: &mut Vec<Change>) -> Result<Option<Id>, String> {
        let mut focus = None;
        while let Some(change) = changes.pop() {
            match self.carry_out(change) {
                Ok(found) => focus = found.or(focus),
                Err((change, message)) => {
                    changes.push(change);
                    return Err(message);
                }
            }
        }
        Ok(focus)
    }

    /// Notes the way back, and gives the element that the change is about. A change that fails is handed back.
    fn carry_out(&mut self, mut change: Change) -> Result<Option<Id>, (Change, String)> {
        let path = change.path.clone();
        let done = match &mut change.action {
            Action::Splice(splices) => self.replace_text(&path, splices),
            Action::Delete => self.remove_file(&path).map(|file| (Action::Restore(Box::new(file)), None)),
            Action::Restore(file) => self.folder.create(&path, &file.saved.bytes).map(|()| (Action::Delete, None)),
        };
        let (action, focus) = match done {
            Ok(done) => done,
            Err(reason) => return Err((change, format!("cannot change `{path}`: {reason}"))),
        };
        if let Action::Restore(file) = change.action {
            self.files.insert(path.clone(), *file);
        }
        self.touch(&path);
        self.history.pending.push(Change { path, action });
        Ok(focus)
    }

    fn replace_text(&mut self, path: &str, splices: &mut [Splice]) -> Result<(Action, Option<Id>), String> {
        let file = self.files.get_mut(path).ok_or_else(gone)?;
        let (text, back) = apply(file.version.text(), splices);
        let version = file.version.after(splices, text);
        let around = || Some(version.id(version.at(back.first()?.range.start as u32)?));
        let focus = version.first_new(&file.version).or_else(around);
        file.version = Arc::new(version);
        Ok((Action::Splice(back), focus))
    }

    fn remove_file(&mut self, path: &str) -> Result<OpenFile, String> {
        let file = self.files.get_mut(path).ok_or_else(gone)?;
        file.look(&self.folder, path, true);
        if file.is_stale() {
            return Err("it has changed on disk; look at it first".into());
        }
        self.folder.delete(path)?;
        self.files.remove(path).ok_or_else(gone)
    }
}

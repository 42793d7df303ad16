//! The changes that can be undone, and undoing them.
//!
//! Undoing is a merge: it takes back what one tab did, and leaves what the disk or another tab has changed since.

use super::file::OpenFile;
use super::history::{History, Reversal, Step};
use super::merge::{Merged, Side, merge};
use super::parts::first_difference;
use super::state::{Outcome, Workspace, gone};
use super::version::{Id, Packed, Version};
use behavior_tree::document::edit::Splice;
use std::collections::VecDeque;

/// Why a step could not be taken back.
enum Failure {
    /// It may be tried again, as when a file is locked.
    ForNow(String),
    /// Someone else's change stands in its way. It is dropped, so that the steps before it can be reached.
    ForGood(String),
}

type Stacks = fn(&mut History) -> (&mut VecDeque<Step>, &mut VecDeque<Step>);

impl Workspace {
    /// Makes all that `work` changes one step of a tab's history, or if it fails takes it all back.
    pub fn step<T>(
        &mut self,
        tab: &str,
        typing: Option<u64>,
        work: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let (result, step) = self.atomically(work);
        if !step.0.is_empty() {
            self.histories.entry(tab.to_owned()).or_default().record(step, typing);
        }
        result
    }

    /// Also gives the way back, which is empty if `work` failed.
    fn atomically<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> (Result<T, E>, Step) {
        self.pending = Step::default();
        let result = work(self);
        let done = std::mem::take(&mut self.pending);
        if result.is_ok() {
            return (result, done);
        }
        done.0.into_iter().rev().for_each(|reversal| drop(self.reverse(reversal)));
        (result, Step::default())
    }

    /// Changes a file's text within a step, and gives the result.
    pub fn splice(&mut self, path: &str, splices: Vec<Splice>) -> Result<Version, String> {
        let current = self.editable(path)?.version.clone();
        let version = if splices.is_empty() { current } else { current.spliced(splices) };
        self.rewrite(path, version.clone()).map(|()| version)
    }

    /// Replaces a file's text within a step, unless the result could not be saved and read again.
    pub(super) fn rewrite(&mut self, path: &str, version: Version) -> Result<(), String> {
        let file = self.files.get_mut(path).ok_or_else(gone)?;
        let (from, to) = (version.pack(), file.version.pack());
        if !from.is_same_as(&to) {
            file.saved.check_writable(path, &version)?;
            file.version = version;
            self.pending.push(Reversal::Rewrite { from, to });
            self.touch(path);
        }
        Ok(())
    }

    /// Makes a file on disk within a step.
    pub fn add_file(&mut self, path: &str, file: OpenFile) -> Result<(), String> {
        self.folder.create(path, &file.saved.bytes)?;
        self.pending.push(Reversal::Delete(file.version.pack()));
        self.files.insert(path.to_owned(), OpenFile::edited(file.saved, file.version));
        self.touch(path);
        Ok(())
    }

    /// Deletes a file from the disk within a step.
    pub fn remove_file(&mut self, path: &str) -> Result<(), String> {
        self.look(path, true);
        let file = self.editable(path)?;
        match file.on_disk {
            Some(_) if file.is_stale() => return Err("it has changed on disk; look at it first".into()),
            Some(_) => self.folder.delete(path)?,
            None => {}
        }
        let file = Box::new(self.files.remove(path).ok_or_else(gone)?);
        self.pending.push(Reversal::Restore { path: path.to_owned(), file });
        self.touch(path);
        Ok(())
    }

    /// Renames a file on disk within a step.
    pub fn move_file(&mut self, path: &str, to: &str) -> Result<(), String> {
        self.folder.rename(path, to)?;
        let file = self.files.remove(path).ok_or_else(gone)?;
        self.pending.push(Reversal::Move { root: file.version.pack().root_id(), to: path.to_owned() });
        self.files.insert(to.to_owned(), file);
        self.touch(to);
        Ok(())
    }

    pub fn undo(&mut self, tab: &str) -> Result<Outcome, String> {
        self.replay_step(tab, "undone", |history| (&mut history.undo, &mut history.redo))
    }

    pub fn redo(&mut self, tab: &str) -> Result<Outcome, String> {
        self.replay_step(tab, "redone", |history| (&mut history.redo, &mut history.undo))
    }

    fn replay_step(&mut self, tab: &str, verb: &str, stacks: Stacks) -> Result<Outcome, String> {
        let Some(step) = self.histories.get_mut(tab).and_then(|history| stacks(history).0.pop_back()) else {
            return Ok(Outcome::default());
        };
        let (result, done) = self.atomically(|workspace| {
            step.0.iter().rev().map(|reversal| workspace.reverse(reversal.clone())).collect::<Result<Vec<_>, _>>()
        });
        self.revision += 1;
        let history = self.histories.entry(tab.to_owned()).or_default();
        history.typing = None;
        let (from, to) = stacks(history);
        match result {
            Ok(outcomes) => {
                to.extend((!done.0.is_empty()).then_some(done));
                let focus = outcomes.iter().rev().find_map(|outcome| outcome.focus);
                Ok(Outcome::saying(focus, outcomes.into_iter().filter_map(|outcome| outcome.notice)))
            }
            Err(Failure::ForNow(reason)) => {
                from.push_back(step);
                Err(format!("that cannot be {verb} now: {reason}"))
            }
            Err(Failure::ForGood(reason)) => Err(format!("one step cannot be {verb} and was skipped: {reason}")),
        }
    }

    fn reverse(&mut self, reversal: Reversal) -> Result<Outcome, Failure> {
        let failed = |path: &str, reason| Failure::ForNow(format!("cannot change `{path}`: {reason}"));
        match reversal {
            Reversal::Rewrite { from, to } => self.merge_back(&from, &to).map(Outcome::at),
            Reversal::Delete(made) => {
                let (path, current) = self.locate(made.root_id())?;
                if current.text() != made.text() {
                    return Err(changed_elsewhere(&path));
                }
                self.remove_file(&path).map(|()| Outcome::default()).map_err(|reason| failed(&path, reason))
            }
            Reversal::Restore { path, file } => {
                let free = self.free_name_like(&path);
                let focus = file.version.elements().find(|it| it.is("BehaviorTemplate")).map(|it| file.version.id(it));
                self.add_file(&free, *file).map_err(|reason| failed(&free, reason))?;
                let notice = format!("there is another `{path}` now, so the deleted one is back as `{free}`");
                Ok(Outcome::saying(focus, (free != path).then_some(notice)))
            }
            Reversal::Move { root, to } => {
                let (path, _) = self.locate(root)?;
                if self.files.contains_key(&to) {
                    return Err(Failure::ForGood(format!("there is another `{to}` now")));
                }
                self.move_file(&path, &to).map(|()| Outcome::default()).map_err(|reason| failed(&path, reason))
            }
            Reversal::RewriteText { path, from, to } => {
                let text = self.text_without(&path, &from, &to).ok_or_else(|| changed_elsewhere(&path))?;
                self.write_text(&path, text.as_deref()).map(|()| Outcome::default()).map_err(Failure::ForNow)
            }
            Reversal::MoveText { path, to } => {
                self.move_text(&path, &to).map(|()| Outcome::default()).map_err(|reason| failed(&path, reason))
            }
        }
    }

    /// Gives the element that shows the change best.
    fn merge_back(&mut self, from: &Packed, to: &Packed) -> Result<Option<Id>, Failure> {
        let (path, current) = self.locate(from.root_id())?;
        let Merged { version, conflicts } = merge(&from.unpack(), &current, &to.unpack(), Side::Mine);
        if !conflicts.is_empty() {
            return Err(changed_elsewhere(&path));
        }
        let focus = first_difference(&current, &version);
        self.rewrite(&path, version).map(|()| focus).map_err(Failure::ForGood)
    }

    fn locate(&self, root: Id) -> Result<(String, Version), Failure> {
        self.file_with(root).map_err(|_| {
            match self.vanished.iter().find(|(path, version)| version.has(root) && self.files.contains_key(*path)) {
                Some((path, _)) => Failure::ForNow(format!("`{path}` cannot be read; mend it first")),
                None => Failure::ForGood("its file has been deleted".into()),
            }
        })
    }

    fn free_name_like(&self, path: &str) -> String {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, "xml"));
        let mut names =
            std::iter::once(path.to_owned()).chain((2..).map(|count| format!("{stem} {count}.{extension}")));
        names.find(|name| !self.files.contains_key(name) && self.folder.stamp(name).is_none()).unwrap_or_default()
    }
}

fn changed_elsewhere(path: &str) -> Failure {
    Failure::ForGood(format!("the same part of `{path}` has since been changed on disk or in another tab"))
}

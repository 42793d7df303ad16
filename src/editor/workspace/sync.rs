//! Keeps the workspace and the disk in step, without losing what either has.
//!
//! A change on disk is no step of any tab's history, so nobody undoes it by accident.

use super::file::{Obstacle, OpenFile, Saved};
use super::matching::{recognize, unify_additions};
use super::merge::{Merged, Side, merge};
use super::state::{Outcome, Workspace, gone};
use super::version::Version;
use behavior_tree::tree::paths;
use std::collections::{BTreeMap, BTreeSet};

impl Workspace {
    /// Takes in what has changed on disk.
    pub fn refresh(&mut self) -> Outcome {
        let known: Vec<String> = self.files.keys().cloned().collect();
        let mut notices: Vec<_> = known.iter().filter_map(|path| self.reconcile(path, false)).collect();
        let texts: Vec<String> = self.texts.keys().cloned().collect();
        notices.extend(texts.iter().filter_map(|path| self.reconcile_text(path, false)));
        for path in self.folder.list().iter().filter(|path| known.binary_search(path).is_err()) {
            if let Ok(bytes) = self.folder.read(path) {
                self.open(path, bytes);
            }
        }
        let directories: BTreeSet<_> = self.files.keys().map(|path| paths::folder(path)).collect();
        let read = |directory: &str| (directory.to_owned(), self.folder.catalog(directory));
        let catalogs: BTreeMap<_, _> = directories.into_iter().map(read).collect();
        if catalogs != self.catalogs {
            self.catalogs = catalogs;
            self.revision += 1;
        }
        Outcome::saying(None, notices)
    }

    /// Takes in a change to one file, or notes what is in the way. Gives a notice if it was merged with unsaved edits.
    fn reconcile(&mut self, path: &str, thorough: bool) -> Option<String> {
        self.look(path, thorough);
        let file = self.files.get(path)?;
        if file.is_stale() && !file.is_dirty() {
            match file.on_disk.clone() {
                Some(bytes) => self.open(path, bytes),
                None => self.close(path),
            }
            return None;
        }
        let obstacle = match file.is_stale().then(|| merge_with_disk(path, file, Side::Mine)) {
            Some(Ok((saved, Merged { version, conflicts }))) if conflicts.is_empty() => {
                self.replace(path, OpenFile::edited(saved, version));
                return Some(format!("the changes to `{path}` on disk were merged with your unsaved edits"));
            }
            Some(Ok((_, merged))) => Some(Obstacle::Conflicts(merged.conflicts)),
            Some(Err(obstacle)) => Some(obstacle),
            None => None,
        };
        if file.obstacle != obstacle {
            self.files.get_mut(path)?.obstacle = obstacle;
            self.touch(path);
        }
        None
    }

    fn replace(&mut self, path: &str, file: OpenFile) {
        self.files.insert(path.to_owned(), file);
        self.touch(path);
    }

    /// Saves every file that has edits, and gives the paths that were written and why others were not.
    /// One that conflicts with the disk needs `consent`: its path, and the revision at which the user saw that.
    pub fn save(&mut self, consent: Option<(&str, u64)>) -> (Vec<String>, Vec<String>) {
        let (mut written, mut refusals) = (Vec::new(), Vec::new());
        let chosen = self.unsaved().filter(|path| consent.is_none_or(|(only, _)| only == *path));
        for path in chosen.map(str::to_owned).collect::<Vec<_>>() {
            match self.save_file(&path, consent.map(|(_, revision)| revision)) {
                Ok(()) => written.push(path),
                Err(reason) => refusals.push(format!("`{path}` was not saved: {reason}")),
            }
        }
        (written, refusals)
    }

    fn save_file(&mut self, path: &str, seen_at: Option<u64>) -> Result<(), String> {
        if self.texts.contains_key(path) {
            return self.save_text(path, seen_at);
        }
        self.reconcile(path, true);
        let file = self.files.get(path).ok_or_else(gone)?;
        if file.is_stale() && seen_at != Some(file.revision) {
            return Err("it has changed on disk; choose which version to keep".into());
        }
        let bytes = file.saved.codec.as_ref().map_err(Clone::clone)?.encode(file.version.text());
        self.folder.replace(path, &bytes)?;
        self.replace(
            path,
            OpenFile::new(Saved { bytes, version: file.version.clone(), codec: file.saved.codec.clone() }),
        );
        Ok(())
    }

    /// Settles a file's conflicts, as the user saw them at a revision, for one side. All other changes of both stay.
    pub fn resolve(&mut self, tab: &str, path: &str, seen_at: u64, winner: Side) -> Result<Outcome, String> {
        self.look(path, true);
        let file = self.editable(path)?;
        if file.revision != seen_at {
            return Err(format!("`{path}` has changed again; look at what differs now"));
        }
        let (_, Merged { version, .. }) = merge_with_disk(path, file, winner).map_err(|_| unreadable(path))?;
        self.take_disk_version(tab, path, |_| version)
    }

    /// Drops a file's unsaved edits for what is on disk.
    pub fn revert(&mut self, tab: &str, path: &str) -> Result<Outcome, String> {
        if self.texts.contains_key(path) {
            return self.revert_text(tab, path);
        }
        self.look(path, true);
        if self.editable(path)?.on_disk.is_none() {
            return self.step(tab, None, |workspace| workspace.remove_file(path)).map(|()| Outcome::default());
        }
        self.take_disk_version(tab, path, |saved| saved.version.clone())
    }

    /// Takes in the disk's version with my edits on top. Whatever `wanted` drops of those is a step that can be undone.
    fn take_disk_version(
        &mut self,
        tab: &str,
        path: &str,
        wanted: impl FnOnce(&Saved) -> Version,
    ) -> Result<Outcome, String> {
        let (saved, mine) = merge_with_disk(path, self.editable(path)?, Side::Mine).map_err(|_| unreadable(path))?;
        let wanted = recognize(&mine.version, wanted(&saved).text());
        self.replace(path, OpenFile::edited(saved, mine.version));
        self.step(tab, None, |workspace| workspace.rewrite(path, wanted)).map(|()| Outcome::default())
    }

    /// Brings back edits from an earlier run, which were made when the file held `bytes`.
    pub fn reopen(&mut self, path: &str, bytes: Vec<u8>, text: &str) -> Option<String> {
        let saved = Saved::new(path, bytes, self.files.get(path).map(|file| &file.version));
        let version = recognize(&saved.version, text);
        self.replace(path, OpenFile::edited(saved, version));
        self.reconcile(path, true)
    }
}

/// What the disk holds, and the unsaved edits merged with it.
fn merge_with_disk(path: &str, file: &OpenFile, winner: Side) -> Result<(Saved, Merged), Obstacle> {
    let base = &file.saved.version;
    let mut theirs = Saved::new(path, file.on_disk.clone().ok_or(Obstacle::Deleted)?, Some(base));
    theirs.codec.clone().map_err(Obstacle::Unreadable)?;
    theirs.version = unify_additions(base, &file.version, &theirs.version);
    let merged = merge(base, &file.version, &theirs.version, winner);
    theirs.check_writable(path, &merged.version).map_err(Obstacle::Unreadable)?;
    Ok((theirs, merged))
}

fn unreadable(path: &str) -> String {
    format!(
        "`{path}` on disk cannot be read, so your edits were kept; mend it in a text editor and they will be merged"
    )
}

//! Keeps the workspace and the disk in step, without losing what either has.

use super::file::Saved;
use super::{OpenFile, Outcome, RACE_GLOBAL, Workspace, gone, includes, relative};
use crate::editor::edits::new_template;
use behavior_tree::document::Attribute;
use behavior_tree::document::edit::{Codec, Draft, Splice, Writer};
use behavior_tree::tree::paths;
use std::collections::{BTreeMap, BTreeSet};

impl Workspace {
    /// Takes in new files, and changes to those that have no unsaved edits.
    pub fn refresh(&mut self) -> Outcome {
        let known: Vec<String> = self.files.keys().cloned().collect();
        for path in &known {
            self.look(path, false);
            if self.files[path].is_stale() && !self.files[path].is_dirty() {
                self.take_from_disk(path);
            }
        }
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
        Outcome::default()
    }

    /// Saves every file that has edits, and gives the paths that were written and why others were not.
    /// One that has changed on disk needs `consent`: its path, and the revision at which the user saw that.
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
        self.look(path, true);
        let file = self.files.get_mut(path).ok_or_else(gone)?;
        if file.is_stale() && seen_at != Some(file.revision) {
            return Err("it has changed on disk; choose which version to keep".into());
        }
        let bytes = file.saved.codec.as_ref().map_err(Clone::clone)?.encode(file.version.text());
        self.folder.replace(path, &bytes)?;
        (file.saved.text, file.on_disk) = (file.version.text().to_owned(), Some(bytes.clone()));
        file.saved.bytes = bytes;
        self.touch(path);
        Ok(())
    }

    /// Drops a file's unsaved edits for what is on disk.
    pub fn revert(&mut self, path: &str) -> Result<Outcome, String> {
        self.editable(path)?;
        self.look(path, true);
        self.take_from_disk(path);
        Ok(Outcome::default())
    }

    /// Makes a file with one empty template, named after it; or a `RaceGlobal.xml`, with none.
    pub fn create(&mut self, path: &str) -> Result<Outcome, String> {
        let name = &path[paths::folder(path).len()..];
        let is_for_sharing = name == RACE_GLOBAL;
        let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        self.check_template_name(path, name)?;
        let children = Vec::from_iter((!is_for_sharing).then(|| new_template(name)));
        let root = Draft { name: "Root".into(), attributes: Vec::new(), children };
        let text = format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{}\n", Writer::default().compose(&root));
        let made = self.unused(path).and_then(|()| self.folder.create(path, text.as_bytes()));
        made.map_err(|reason| format!("cannot make `{path}`: {reason}"))?;
        self.open(path, text.into_bytes());
        let version = &self.files[path].version;
        Ok(Outcome::at(version.root().and_then(|root| root.children.first()).map(|template| version.id(template))))
    }

    /// Renames the file at once. The includes that lead to it or from it are changed by an edit, which has to be saved.
    pub fn rename(&mut self, path: &str, to: &str) -> Result<Outcome, String> {
        self.editable(path)?;
        if path == to {
            return Ok(Outcome::default());
        }
        let edits = self.redirections(path, to);
        let renamed = self.unused(to).and_then(|()| self.folder.rename(path, to));
        renamed.map_err(|reason| format!("cannot rename it to `{to}`: {reason}"))?;
        let file = self.files.remove(path).ok_or_else(gone)?;
        self.files.insert(to.to_owned(), file);
        self.history.follow_rename(path, to);
        self.touch(to);
        let notice = (!edits.is_empty()).then(|| "the files that name it were edited to follow; save them".into());
        self.step(None, |workspace| {
            edits.into_iter().try_for_each(|(path, edit)| workspace.splice(&path, edit).map(drop))
        })?;
        Ok(Outcome { focus: None, notice })
    }

    /// What has to change in each file, by its new path, for its includes to lead where they did.
    fn redirections(&self, old: &str, new: &str) -> Vec<(String, Vec<Splice>)> {
        let moved = |path: &str| if path == old { new } else { path }.to_owned();
        let in_file = |(path, file): (&String, &OpenFile)| {
            let (root, writer) = file.version.root().zip(file.version.writer())?;
            let follow = |(name, target): (&Attribute, String)| {
                let still_leads = paths::join(paths::folder(&moved(path)), name.value.trim_ascii()) == moved(&target);
                (!still_leads).then(|| writer.rewrite(name, &relative(&moved(path), &moved(&target))))
            };
            let splices: Vec<_> = includes(path, root).filter_map(follow).collect();
            (!splices.is_empty()).then(|| (moved(path), splices))
        };
        self.files.iter().filter_map(in_file).collect()
    }

    /// A file that cannot be parsed may not be a tree at all, so it is not even renamed or deleted.
    pub(super) fn editable(&self, path: &str) -> Result<&Codec, String> {
        let file = self.files.get(path).ok_or_else(|| format!("there is no tree file `{path}`"))?;
        file.saved.codec.as_ref().map_err(|_| format!("`{path}` cannot be read as a tree, so it is left alone"))
    }

    /// A file that is gone from the disk may still have unsaved edits here.
    fn unused(&self, path: &str) -> Result<(), String> {
        if self.files.contains_key(path) { Err("there is a file of that name already".into()) } else { Ok(()) }
    }

    fn open(&mut self, path: &str, bytes: Vec<u8>) {
        self.history.forget(path);
        self.revision += 1;
        self.files.insert(path.to_owned(), OpenFile::new(path, bytes, self.revision));
    }

    fn look(&mut self, path: &str, thorough: bool) {
        if self.files.get_mut(path).is_some_and(|file| file.look(&self.folder, path, thorough)) {
            self.touch(path);
        }
    }

    /// Where it can be, this is a step like any other, and undoing it brings back the text that it replaced.
    fn take_from_disk(&mut self, path: &str) {
        let Some(file) = self.files.get_mut(path) else { return };
        let Some(bytes) = file.on_disk.clone() else {
            self.files.remove(path);
            self.history.forget(path);
            return self.touch(path);
        };
        let saved = Saved::new(path, bytes.clone());
        let is_alike = matches!((&saved.codec, &file.saved.codec), (Ok(new), Ok(old)) if new.name() == old.name());
        let is_same = saved.text == file.version.text();
        let splices = Vec::from_iter((!is_same).then(|| Splice::between(file.version.text(), &saved.text)));
        file.saved = saved;
        self.touch(path);
        if !is_alike || self.step(None, |workspace| workspace.splice(path, splices)).is_err() {
            self.open(path, bytes);
        }
    }
}

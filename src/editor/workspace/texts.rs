//! The files of plain text beside the trees: scenarios and scripts. They are edited, undone and saved by the same rules
//! as trees, but merged by lines.

use super::history::Reversal;
use super::state::{Outcome, Workspace, gone};
use crate::editor::folder::{Folder, Stamp};
use behavior_tree::document::Element;
use behavior_tree::document::edit::Codec;
use behavior_tree::limits::MAX_FILE_BYTES;
use behavior_tree::tree::paths;
use std::collections::HashMap;
use std::sync::Arc;

/// `None` stands for a file that is not there.
pub type Text = Option<Arc<str>>;

#[derive(Clone, Default)]
pub struct TextFile {
    pub text: Text,
    /// As it was last read or written.
    pub saved: SavedText,
    /// What the disk held at the last look.
    on_disk: Option<Vec<u8>>,
    stamp: Option<Stamp>,
    /// The workspace's revision when this last changed, here or on disk.
    pub revision: u64,
}

#[derive(Clone, Default)]
pub struct SavedText {
    pub bytes: Option<Vec<u8>>,
    pub text: Text,
    codec: Option<Arc<Codec>>,
    /// Why it has bytes but no text.
    error: Option<String>,
}

impl SavedText {
    fn new(bytes: Option<Vec<u8>>) -> Self {
        let decoded = bytes.as_deref().map(|bytes| match bytes.len() > MAX_FILE_BYTES {
            true => Err(too_large()),
            false => Codec::decode(bytes).ok_or_else(|| "its encoding is not supported; save it as UTF-8".to_owned()),
        });
        match decoded {
            Some(Ok((codec, text))) => Self { bytes, text: Some(text.into()), codec: Some(codec.into()), error: None },
            Some(Err(error)) => Self { bytes, error: Some(error), ..Self::default() },
            None => Self::default(),
        }
    }

    /// The text to show: lines end in `\n`, and U+FFFD stands for the bytes that its encoding cannot read.
    fn legible(&self, text: &str) -> String {
        self.codec.as_ref().map_or_else(|| text.to_owned(), |codec| codec.legible(text)).replace("\r\n", "\n")
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        self.codec.as_ref().map_or_else(|| text.into(), |codec| codec.encode(text))
    }

    /// Whether `text` could be saved in this file's encoding and read again.
    fn check_writable(&self, text: &str) -> Result<(), String> {
        let legacy = self.codec.as_ref().filter(|codec| codec.is_legacy());
        if let Some(codec) = legacy.filter(|_| Self::new(Some(self.encode(text))).text.as_deref() != Some(text)) {
            return Err(format!("{} lacks one of these characters; save the file as UTF-8", codec.name()));
        }
        if text.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(()) }
    }
}

impl TextFile {
    pub fn is_dirty(&self) -> bool {
        self.text != self.saved.text
    }

    /// The text as a page shows it and [`Workspace::retype_text`] takes it back.
    pub fn legible(&self) -> Option<String> {
        Some(self.saved.legible(self.text.as_ref()?))
    }

    /// Why a file that is there has no text, and so cannot be edited.
    pub fn error(&self) -> Option<&str> {
        let is_unreadable = self.stamp.is_some() && self.on_disk.is_none();
        self.saved.error.as_deref().or(is_unreadable.then_some("it cannot be read"))
    }

    /// Whether someone else has changed or deleted it in a way that could not be merged with the unsaved edits.
    pub fn has_conflict(&self) -> bool {
        self.on_disk != self.saved.bytes
    }

    /// What saving over a conflict would do to the file on disk, as a unified diff.
    pub fn overwriting(&self) -> String {
        let theirs = SavedText::new(self.on_disk.clone());
        let [theirs, mine] = [&theirs.text, &self.text].map(|text| text.as_deref().unwrap_or_default());
        let mut options = diffy::DiffOptions::new();
        let patch = options.set_original_filename("on disk").set_modified_filename("mine").create_patch(theirs, mine);
        self.saved.legible(&patch.to_string())
    }

    /// Whether the disk holds something other than at the last look. A stamp can miss a change, so saving is `thorough`.
    fn look(&mut self, folder: &Folder, path: &str, thorough: bool) -> bool {
        let stamp = folder.stamp(path);
        if std::mem::replace(&mut self.stamp, stamp) == stamp && !thorough {
            return false;
        }
        std::mem::replace(&mut self.on_disk, folder.read(path).ok()) != self.on_disk
    }

    /// Takes in what the disk holds, under the unsaved edits, unless the two conflict.
    fn merge_with_disk(&mut self) -> bool {
        let theirs = SavedText::new(self.on_disk.clone());
        let is_lost = theirs.error.is_some() && self.is_dirty();
        let Some(merged) = merge(&self.saved.text, &self.text, &theirs.text).filter(|_| !is_lost) else { return false };
        (self.text, self.saved) = (merged, theirs);
        true
    }
}

fn too_large() -> String {
    format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)
}

/// The changes that two sides have made to `base`, unless they are to the same lines.
fn merge(base: &Text, mine: &Text, theirs: &Text) -> Option<Text> {
    if mine == base || mine == theirs {
        return Some(theirs.clone());
    }
    if theirs == base {
        return Some(mine.clone());
    }
    Some(Some(diffy::merge(base.as_ref()?, mine.as_ref()?, theirs.as_ref()?).ok()?.into()))
}

impl Workspace {
    /// Reads a file, which need not exist, and follows it on disk from now on.
    pub fn open_text(&mut self, path: &str) -> Result<&TextFile, String> {
        if !self.texts.contains_key(path) {
            self.folder.for_text(path).check_path(path).map_err(|reason| format!("cannot open `{path}`: {reason}"))?;
            self.texts.insert(path.to_owned(), TextFile::default());
            self.reconcile_text(path, true);
        }
        Ok(&self.texts[path])
    }

    /// The file that a tree file's `Script` leads to, or else the first place at which it is looked for.
    pub fn script_path(&self, tree: &str, script: &Element) -> String {
        let mut places = paths::of_script(paths::folder(tree), script.value("filename"));
        let is_there = |path: &String| self.texts.get(path).is_some_and(|it| it.text.is_some() || it.error().is_some());
        places.swap_remove(places.iter().position(is_there).unwrap_or(0))
    }

    /// As `write_text`, for the text of a page's field. The lines that it leaves alone keep their bytes, and new ones
    /// end as the file's first does.
    pub fn retype_text(&mut self, path: &str, typed: &str) -> Result<(), String> {
        let file = self.open_text(path)?;
        let old = file.text.as_deref().unwrap_or_default();
        let lines: HashMap<_, _> = old.split_inclusive('\n').map(|line| (file.saved.legible(line), line)).collect();
        let ending = if old.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" };
        let restore = |line: &str| lines.get(line).map_or_else(|| line.replace('\n', ending), |&it| it.to_owned());
        let text: String = typed.replace("\r\n", "\n").split_inclusive('\n').map(restore).collect();
        self.write_text(path, Some(&text))
    }

    /// Changes, makes or with `None` deletes a file within a step. The disk follows when it is saved.
    pub fn write_text(&mut self, path: &str, text: Option<&str>) -> Result<(), String> {
        self.open_text(path)?;
        let file = self.texts.get_mut(path).ok_or_else(gone)?;
        if let Some(error) = file.error() {
            return Err(format!("`{path}` is left alone: {error}"));
        }
        let checked = text.map_or(Ok(()), |text| file.saved.check_writable(text));
        checked.map_err(|reason| format!("`{path}` could not be saved like that: {reason}"))?;
        if file.text.as_deref() != text {
            let to = std::mem::replace(&mut file.text, text.map(Arc::from));
            self.pending.push(Reversal::RewriteText { path: path.to_owned(), from: file.text.clone(), to });
            self.touch(path);
        }
        Ok(())
    }

    /// Renames a file on disk within a step, with its unsaved edits.
    pub fn move_text(&mut self, path: &str, to: &str) -> Result<(), String> {
        self.open_text(path)?;
        self.reconcile_text(path, true);
        self.folder.for_text(path).check_path(to)?;
        if self.texts.get(to).is_some_and(|other| other.is_dirty()) {
            return Err("there is a file of that name already".into());
        }
        if self.texts[path].on_disk.is_some() {
            self.folder.for_text(path).rename(path, to)?;
        }
        let file = self.texts.remove(path).ok_or_else(gone)?;
        self.texts.insert(to.to_owned(), file);
        self.pending.push(Reversal::MoveText { path: to.to_owned(), to: path.to_owned() });
        self.touch(to);
        Ok(())
    }

    /// What undoing a change from `to` to `from` leaves, unless the same lines have changed since.
    pub(super) fn text_without(&self, path: &str, from: &Text, to: &Text) -> Option<Text> {
        merge(from, &self.texts.get(path)?.text, to)
    }

    /// Takes in a change on disk. Gives a notice if it was merged with unsaved edits.
    pub(super) fn reconcile_text(&mut self, path: &str, thorough: bool) -> Option<String> {
        let file = self.texts.get_mut(path)?;
        let has_changed = file.look(&self.folder.for_text(path), path, thorough);
        // A conflict also ends when the edits that caused it are undone.
        let is_merged = file.has_conflict() && file.merge_with_disk();
        let notice = format!("the changes to `{path}` on disk were merged with your unsaved edits");
        let notice = (is_merged && file.is_dirty()).then_some(notice);
        if has_changed || is_merged {
            self.touch(path);
        }
        notice
    }

    pub(super) fn save_text(&mut self, path: &str, seen_at: Option<u64>) -> Result<(), String> {
        self.reconcile_text(path, true);
        let (folder, file) = (self.folder.for_text(path), self.texts.get_mut(path).ok_or_else(gone)?);
        if file.has_conflict() && seen_at != Some(file.revision) {
            return Err("it has changed on disk; choose which version to keep".into());
        }
        let bytes = file.text.as_deref().map(|text| file.saved.encode(text));
        match &bytes {
            Some(bytes) => folder.replace(path, bytes)?,
            None if file.on_disk.is_some() => folder.delete(path)?,
            None => {}
        }
        (file.on_disk, file.stamp, file.saved) = (bytes.clone(), None, SavedText::new(bytes));
        file.text = file.saved.text.clone();
        self.touch(path);
        Ok(())
    }

    /// Drops a file's unsaved edits for what is on disk, as a step that can be undone.
    pub(super) fn revert_text(&mut self, tab: &str, path: &str) -> Result<Outcome, String> {
        self.reconcile_text(path, true);
        let file = self.texts.get_mut(path).ok_or_else(gone)?;
        let theirs = SavedText::new(file.on_disk.clone());
        if let Some(error) = &theirs.error {
            return Err(format!("`{path}` on disk cannot be read, so your edits were kept: {error}"));
        }
        let text = theirs.text.clone();
        file.saved = theirs;
        self.touch(path);
        self.step(tab, None, |workspace| workspace.write_text(path, text.as_deref())).map(|()| Outcome::default())
    }

    /// Brings back edits from an earlier run, which were made when the file held `bytes`.
    pub fn reopen_text(&mut self, path: &str, bytes: Option<Vec<u8>>, text: Option<&str>) -> Option<String> {
        let (text, saved) = (text.map(Arc::from), SavedText::new(bytes.clone()));
        self.texts.insert(path.to_owned(), TextFile { text, saved, on_disk: bytes, ..TextFile::default() });
        self.touch(path);
        self.reconcile_text(path, true)
    }
}

//! A copy of the unsaved edits outside the folder, from which the next run can restore them.
//!
//! It is written after every change, so it does not matter how the program ends. Each run has a file of its own, and
//! holds a lock beside it, so that two editors on one folder do not offer each other's edits.

use super::workspace::{Outcome, Workspace};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Store {
    version: u32,
    /// The edited folder's whole path.
    folder: String,
    /// When it was written, in seconds since 1970.
    time: u64,
    files: Vec<StoredFile>,
    #[serde(default)]
    texts: Vec<StoredText>,
}

/// A scenario file or a script. `None` stands for one that is not there.
#[derive(Serialize, Deserialize)]
struct StoredText {
    path: String,
    saved: Option<Bytes>,
    text: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    path: String,
    /// What the file held on disk when it was edited.
    saved: Bytes,
    text: String,
}

/// UTF-8 is stored as a string, and anything else as an array of numbers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Bytes {
    Text(String),
    Other(Vec<u8>),
}

impl Bytes {
    fn new(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|it| Self::Other(it.into_bytes()), Self::Text)
    }

    fn to_vec(&self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.clone().into_bytes(),
            Self::Other(bytes) => bytes.clone(),
        }
    }
}

impl Store {
    fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.iter().map(|file| &file.path).chain(self.texts.iter().map(|file| &file.path))
    }
}

/// A store's path, claimed by this run for as long as the value lives.
struct Claim {
    path: PathBuf,
    _lock: File,
}

/// The unsaved edits of an earlier run, as the page offers them.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Recoverable {
    pub paths: Vec<String>,
    /// In seconds since 1970.
    pub time: u64,
}

pub struct Recovery {
    directory: Option<PathBuf>,
    own: Option<Claim>,
    /// The revision of each unsaved file when the store was last written.
    written: Vec<u64>,
    has_warned: bool,
    /// Those of earlier runs on this folder, the latest last.
    earlier: Vec<(Claim, Store)>,
}

impl Claim {
    fn take(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    fn delete(self) {
        // If this fails, the edits are merely offered again.
        drop((fs::remove_file(&self.path), fs::remove_file(self.path.with_extension("lock"))));
    }
}

impl Recovery {
    /// Finds what earlier runs have left in `directory` for the workspace's folder.
    pub fn new(directory: Option<PathBuf>, workspace: &Workspace) -> Self {
        let entries = directory.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let mut earlier = Vec::new();
        for path in entries.filter(|path| path.extension().is_some_and(|extension| extension == "json")) {
            let store = read(&path).filter(|store| store.folder == workspace.folder.whole_path());
            let Some((mut store, claim)) = store.and_then(|store| Some((store, Claim::take(path).ok()?))) else {
                continue;
            };
            store
                .files
                .retain(|stored| workspace.files.get(&stored.path).is_none_or(|it| it.version.text() != stored.text));
            let on_disk = |path: &str| workspace.folder.for_text(path).read(path).ok();
            store.texts.retain(|it| on_disk(&it.path).as_deref() != it.text.as_deref().map(str::as_bytes));
            if store.paths().next().is_none() { claim.delete() } else { earlier.push((claim, store)) }
        }
        earlier.sort_by_key(|(_, store)| store.time);
        Self { directory, own: None, written: Vec::new(), has_warned: false, earlier }
    }

    pub fn offer(&self) -> Option<Recoverable> {
        let (_, store) = self.earlier.last()?;
        Some(Recoverable { paths: store.paths().cloned().collect(), time: store.time })
    }

    /// Restores the edits on offer, as unsaved edits.
    pub fn restore(&mut self, workspace: &mut Workspace) -> Result<Outcome, String> {
        let Some((_, store)) = self.earlier.last() else { return Ok(Outcome::default()) };
        if let Some(path) = workspace.unsaved().find(|path| store.paths().any(|stored| stored == path)) {
            return Err(format!("`{path}` has newer unsaved edits; save or drop those first"));
        }
        let mut notices = Vec::new();
        for StoredFile { path, saved, text } in &store.files {
            notices.extend(workspace.reopen(path, saved.to_vec(), text));
        }
        for StoredText { path, saved, text } in &store.texts {
            notices.extend(workspace.reopen_text(path, saved.as_ref().map(Bytes::to_vec), text.as_deref()));
        }
        let outcome = Outcome::saying(None, notices);
        self.write(workspace).map_err(failure)?;
        self.discard(workspace);
        Ok(outcome)
    }

    pub fn discard(&mut self, workspace: &mut Workspace) -> Outcome {
        self.earlier.pop().into_iter().for_each(|(claim, _)| claim.delete());
        workspace.revision += 1;
        Outcome::default()
    }

    /// Brings this run's store up to date. Gives a warning the first time that fails.
    pub fn keep(&mut self, workspace: &Workspace) -> Option<String> {
        let error = self.write(workspace).err()?;
        (!std::mem::replace(&mut self.has_warned, true)).then(|| failure(error))
    }

    fn write(&mut self, workspace: &Workspace) -> io::Result<()> {
        let trees = || workspace.files.iter().filter(|(_, file)| file.is_dirty());
        let texts = || workspace.texts.iter().filter(|(_, file)| file.is_dirty());
        let revisions: Vec<_> = trees().map(|(_, it)| it.revision).chain(texts().map(|(_, it)| it.revision)).collect();
        if revisions.is_empty() {
            self.own.take().into_iter().for_each(Claim::delete);
        } else if revisions != self.written {
            let files = trees().map(|(path, file)| {
                let saved = Bytes::new(file.saved.bytes.clone());
                StoredFile { path: path.clone(), saved, text: file.version.text().to_owned() }
            });
            let texts = texts().map(|(path, file)| {
                let saved = file.saved.bytes.clone().map(Bytes::new);
                StoredText { path: path.clone(), saved, text: file.text.as_deref().map(str::to_owned) }
            });
            let (files, texts) = (files.collect(), texts.collect());
            let time = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
            let store = Store { version: VERSION, folder: workspace.folder.whole_path(), time, files, texts };
            let path = self.own_path()?;
            fs::write(path.with_extension("draft"), serde_json::to_vec(&store)?)?;
            fs::rename(path.with_extension("draft"), path)?;
        }
        self.written = revisions;
        Ok(())
    }

    fn own_path(&mut self) -> io::Result<PathBuf> {
        if let Some(claim) = &self.own {
            return Ok(claim.path.clone());
        }
        let directory = self.directory.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(directory)?;
        let name = format!("{:016x}.json", getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?);
        Ok(self.own.insert(Claim::take(directory.join(name))?).path.clone())
    }
}

/// A store that is damaged, or of a later version, is left where it is.
fn read(path: &Path) -> Option<Store> {
    let store = serde_json::from_slice::<Store>(&fs::read(path).ok()?).ok().filter(|store| store.version == VERSION);
    if store.is_none() {
        anstream::eprintln!("{} may hold unsaved edits, but it is damaged or of a later release.", path.display());
    }
    store
}

fn failure(error: io::Error) -> String {
    format!("unsaved edits will end with the program, as `~/.behavior-tree/unsaved` cannot be written: {error}")
}

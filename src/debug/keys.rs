//! How a game finds an editor, and how each recognises the other: by a file that only their user can read.
//!
//! It holds a key for each side. A web page or another user's program has neither, so it can pose neither as a game
//! to the editor, nor as the editor on a port that it has taken.

use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Serialize, Deserialize)]
pub struct Keys {
    pub port: u16,
    /// Whether a game that names no port means this editor.
    pub usual: bool,
    /// What the game shows, and what the editor answers with.
    pub game: String,
    pub editor: String,
}

fn folder() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".behavior-tree"))
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "link"))
}

/// A running editor keeps a lock on its file, which the system takes away however the editor ends.
fn is_abandoned(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}

impl Keys {
    /// The editor on this port, or else the usual one that was started last.
    pub fn find(port: Option<u16>) -> Option<Self> {
        let read = |path: &Path| serde_json::from_slice::<Self>(&fs::read(path).ok()?).ok();
        let folder = folder()?;
        if let Some(port) = port {
            return read(&folder.join(format!("{port}.link"))).filter(|keys| keys.port == port);
        }
        let running = files(&folder).filter(|path| !is_abandoned(path));
        let usual = running.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, read(&path)?)));
        usual.filter(|(_, keys)| keys.usual).max_by_key(|(started, _)| *started).map(|(_, keys)| keys)
    }

    /// Lets games find this editor for as long as the result is kept.
    pub fn publish(&self) -> io::Result<File> {
        let folder = folder().ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(&folder)?;
        // Another editor may be clearing up at the same moment.
        files(&folder).filter(|path| is_abandoned(path)).for_each(|path| drop(fs::remove_file(path)));
        let draft = folder.join(format!("{}.draft", self.port));
        drop(fs::remove_file(&draft));
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.read(true).write(true).create_new(true).open(&draft)?;
        file.write_all(&serde_json::to_vec(self)?)?;
        file.lock_shared()?;
        fs::rename(&draft, draft.with_extension("link"))?;
        Ok(file)
    }
}

/// Takes as long wherever the two differ.
pub fn is_same_secret(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
}

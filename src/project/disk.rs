//! The files that the program reads: trees, scripts and `catalog.json`.

use behavior_tree::limits::MAX_FILE_BYTES;
use behavior_tree::tree::Catalog;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

pub const CATALOG: &str = "catalog.json";

/// A file's bytes, or why not. Reads one byte past the limit, so that the loader can refuse it by name.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>, String> {
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(&path).map_err(reason)?.is_file() {
        return Err("it is not a file".into());
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)).map_err(reason)?;
    Ok(bytes)
}

/// Writes beside the file and then takes its place, so that a game or a crash never meets half of it.
pub fn replace(target: &Path, bytes: &[u8]) -> Result<(), String> {
    let permissions = target.metadata().ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err("it is read-only".into());
    }
    let draft = target.with_file_name(format!(".{:016x}.saving", getrandom::u64().map_err(|e| e.to_string())?));
    let write = || {
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create_new(&draft)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, target)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft))).map_err(reason)
}

fn reason(error: io::Error) -> String {
    if error.kind() == ErrorKind::NotFound { "there is no such file".into() } else { error.kind().to_string() }
}

/// The files with an extension in a folder, and the folders in it, by name. Hidden ones and links to folders are left out.
pub fn list(folder: &Path, extension: &str) -> Result<(Vec<PathBuf>, Vec<PathBuf>), String> {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder).map_err(reason)? {
        let entry = entry.map_err(reason)?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type().map_err(reason)?.is_dir() {
            folders.push(path);
        } else if path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) {
            files.push(path);
        }
    }
    files.sort();
    folders.sort();
    Ok((files, folders))
}

/// The files with an extension in a folder and in those below it, and why any of those folders cannot be listed.
pub fn search(folder: &Path, extension: &str) -> (Vec<String>, Vec<(PathBuf, String)>) {
    let (mut found, mut failures, mut unseen) = (Vec::new(), Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = unseen.pop() {
        match list(&folder, extension) {
            Ok((files, inner)) => {
                found.extend(files.iter().map(|file| file.to_string_lossy().into_owned()));
                unseen.extend(inner);
            }
            Err(reason) => failures.push((folder, format!("cannot list this folder: {reason}"))),
        }
    }
    (found, failures)
}

/// What is wrong with a catalog, at a line and a column.
pub type CatalogError = ((usize, usize), String);

/// The catalog at `path`, or `None` if there is no such file.
pub fn catalog(path: &Path) -> Result<Option<Catalog>, CatalogError> {
    #[derive(serde::Deserialize)]
    struct Header {
        version: u32,
    }
    if !path.exists() {
        return Ok(None);
    }
    let bytes = read(path).map_err(|reason| ((1, 1), format!("cannot read the catalog: {reason}")))?;
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let damaged = |error: serde_json::Error| {
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
        let message = format!("this is not a catalog: {cause}; save what `bt.catalog(options)` gives again");
        ((error.line().max(1), error.column().max(1)), message)
    };
    let Header { version } = serde_json::from_slice(json).map_err(damaged)?;
    if version > Catalog::VERSION {
        let known = Catalog::VERSION;
        return Err((
            (1, 1),
            format!("this catalog has version {version}, and this program reads {known}; update the program"),
        ));
    }
    serde_json::from_slice(json).map(Some).map_err(damaged)
}

//! Recognizes a file that has been read already under another path.
//!
//! On a disk, the host gives each file's real path. An archive or a game's own reader has none, so there a file is
//! recognized by its name and its bytes.

use super::paths;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

/// A file as the host has read it.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    pub bytes: &'a [u8],
    /// The same for every path that leads to the file. `None` if the host cannot tell.
    pub real_path: Option<&'a str>,
}

#[derive(Default)]
pub struct Identities {
    by_real_path: HashMap<String, String>,
    /// By the hash of the name, in lower case, and the bytes.
    by_content: HashMap<u64, Vec<Known>>,
    hasher: RandomState,
}

struct Known {
    path: String,
    has_real_path: bool,
}

/// Files of one name and content that a new one is compared with. It keeps a load of many copies linear.
const COMPARED: usize = 16;

impl Identities {
    /// The path under which this file was first read, or `None` if it is new, in which case it is remembered.
    ///
    /// `is_unique` says whether a copy of the file at a path could never load beside it. A file that looks like
    /// such a copy is then the file itself, however different the two paths are.
    pub fn first_path(&mut self, path: &str, content: Content, is_unique: impl Fn(&str) -> bool) -> Option<String> {
        if let Some(first) = content.real_path.and_then(|real| self.by_real_path.get(real)) {
            return Some(first.clone());
        }
        let name = path[paths::folder(path).len()..].to_lowercase();
        let alike = self.by_content.entry(self.hasher.hash_one((name, content.bytes))).or_default();
        let is_same = |known: &&Known| {
            // Some disks that ignore letter case leave it as it was given, in a real path too.
            let lacks_real_path = !known.has_real_path || content.real_path.is_none();
            paths::differ_only_in_case(path, &known.path)
                || (lacks_real_path && (paths::may_be_one(path, &known.path) || is_unique(&known.path)))
        };
        if let Some(known) = alike.iter().take(COMPARED).find(is_same) {
            return Some(known.path.clone());
        }
        alike.push(Known { path: path.to_owned(), has_real_path: content.real_path.is_some() });
        self.by_real_path.extend(content.real_path.map(|real| (real.to_owned(), path.to_owned())));
        None
    }
}

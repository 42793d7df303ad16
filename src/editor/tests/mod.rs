//! The routes, on real folders and with no HTTP. The page and the server's guards are tested in `spec/browser`.

mod agreement;
mod edits;
mod files;
mod history;
#[cfg(feature = "page-types")]
mod protocol;
mod recovery;
mod renaming;
mod rework;
mod scenarios;
mod texts;
mod trials;

use super::folder::Folder;
use super::routes::{self, Caller};
use super::state::Editor;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// An editor on the folder `trees` of a scratch folder.
struct Bench {
    scratch: TempDir,
    editor: Editor,
}

fn start(scratch: &Path) -> Editor {
    Editor::new(Folder::open(&scratch.join("trees")).unwrap(), Some(scratch.join("unsaved")))
}

impl Bench {
    /// Ends the editor without warning, and starts another on the same folder.
    fn restart(self) -> Self {
        drop(self.editor);
        Self { editor: start(self.scratch.path()), scratch: self.scratch }
    }

    fn new(files: &[(&str, &str)]) -> Self {
        let scratch = TempDir::new().unwrap();
        fs::create_dir(scratch.path().join("trees")).unwrap();
        let bench = Self { editor: start(scratch.path()), scratch };
        files.iter().for_each(|(path, text)| bench.write(path, text));
        bench.ask("refresh", json!({}));
        bench
    }

    fn at(&self, path: &str) -> PathBuf {
        self.scratch.path().join("trees").join(path)
    }

    fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        fs::write(self.at(path), text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.at(path)).unwrap()
    }

    fn attempt(&self, route: &str, body: Value) -> Result<Value, String> {
        let (route, query) = route.split_once('?').unwrap_or((route, ""));
        let answer = routes::answer(&self.editor, route, Caller::from_query(query), body.to_string().as_bytes())?;
        Ok(serde_json::from_str(&answer).unwrap())
    }

    fn ask(&self, route: &str, body: Value) -> Value {
        self.attempt(route, body).unwrap()
    }

    fn refusal(&self, route: &str, body: Value) -> String {
        self.attempt(route, body).unwrap_err()
    }

    fn saved(&self, path: &str) -> String {
        self.ask("save", json!({}));
        self.read(path)
    }

    fn file(&self, path: &str) -> Value {
        let answer = self.ask("refresh", json!({}));
        let files = answer["snapshot"]["files"].as_array().unwrap();
        files.iter().find(|file| file["path"] == path).cloned().unwrap_or_default()
    }

    /// A file's elements, in order.
    fn elements(&self, path: &str) -> Vec<Value> {
        fn flatten(item: &Value) -> Vec<Value> {
            let below = item["children"].as_array().into_iter().flatten().flat_map(flatten);
            std::iter::once(item.clone()).chain(below).collect()
        }
        flatten(&self.file(path)["root"])
    }

    /// The first element with this name, or with this as its first attribute's value.
    fn id(&self, path: &str, word: &str) -> Value {
        let is_it = |item: &&Value| item["name"] == word || item["attributes"][0][1] == word;
        self.elements(path).iter().find(is_it).unwrap_or_else(|| panic!("no {word} in {path}"))["id"].clone()
    }

    fn set(&self, path: &str, word: &str, name: &str, value: &str) {
        self.ask("edit", json!({ "do": "set", "id": self.id(path, word), "name": name, "value": value }));
    }
}

/// A file with one template. `head` is its name, and may go on to other attributes.
fn template(head: &str, nodes: &str, board: &str) -> String {
    let tree = format!("<BehaviorTree>\n{nodes}\n</BehaviorTree>\n<BlackBoard>{board}</BlackBoard>");
    format!("<Root>\n<BehaviorTemplate name='{head}'>\n{tree}\n</BehaviorTemplate>\n</Root>\n")
}

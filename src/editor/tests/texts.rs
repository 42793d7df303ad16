//! Scripts and scenario files are saved, undone, merged and recovered as trees are.

use super::Bench;
use crate::editor::state::lock;
use serde_json::{Value, json};
use std::fs;

const LINES: &str = "one\ntwo\nthree\nfour\nfive\n";

impl Bench {
    fn retype(&self, path: &str, change: impl FnOnce(&str) -> String) -> Result<(), String> {
        let typed = lock(&self.editor.editing).workspace.step("", None, |workspace| {
            let text = workspace.open_text(path)?.legible().unwrap_or_default();
            workspace.retype_text(path, &change(&text))
        });
        self.ask("refresh", json!({}));
        typed
    }

    fn text(&self, path: &str) -> Value {
        let texts = self.ask("refresh", json!({}))["snapshot"]["texts"].take();
        texts.as_array().unwrap().iter().find(|file| file["path"] == path).cloned().unwrap_or_default()
    }
}

fn edited() -> Bench {
    let bench = Bench::new(&[("a.lua", LINES)]);
    bench.retype("a.lua", |text| text.replace("one", "mine")).unwrap();
    bench
}

#[test]
fn an_edit_merges_with_the_disk_and_its_undoing_leaves_the_other_change() {
    let bench = edited();
    assert_eq!((bench.read("a.lua").as_str(), &bench.text("a.lua")["dirty"]), (LINES, &json!(true)));
    bench.write("a.lua", LINES.replace("five", "pulled"));
    assert_eq!(bench.saved("a.lua"), "mine\ntwo\nthree\nfour\npulled\n");
    bench.ask("undo", json!({}));
    assert_eq!(bench.saved("a.lua"), "one\ntwo\nthree\nfour\npulled\n");
}

#[test]
fn a_conflict_is_saved_over_only_once_it_has_been_seen() {
    let bench = edited();
    bench.write("a.lua", LINES.replace("one", "theirs"));
    assert!(bench.refusal("save", json!({})).contains("it has changed on disk"));
    assert!(bench.text("a.lua")["conflict"].as_str().unwrap().contains("-theirs\n+mine\n"));
    bench.ask("save", json!({ "overwrite": { "path": "a.lua", "revision": bench.text("a.lua")["revision"] } }));
    assert_eq!(bench.read("a.lua"), LINES.replace("one", "mine"));
}

#[test]
fn taking_the_disks_version_can_be_undone() {
    let bench = edited();
    bench.write("a.lua", LINES.replace("one", "theirs"));
    bench.ask("revert", json!({ "path": "a.lua" }));
    assert_eq!(bench.text("a.lua")["dirty"], false);
    bench.ask("undo", json!({}));
    assert_eq!(bench.saved("a.lua"), LINES.replace("one", "mine"));
}

#[test]
fn a_new_file_is_recovered_and_reaches_the_disk_when_it_is_saved() {
    let bench = Bench::new(&[]);
    bench.retype("Script/new.lua", |_| LINES.into()).unwrap();
    let bench = bench.restart();
    assert!(!bench.at("Script").exists());
    bench.ask("recover", json!({}));
    assert_eq!(bench.saved("Script/new.lua"), LINES);
}

#[test]
fn typing_keeps_the_mark_the_line_endings_and_bytes_of_another_encoding() {
    let bench = Bench::new(&[]);
    bench.write("a.lua", b"\xEF\xBB\xBF-- \xBF\xF3\r\nx = 1\r\n");
    bench.retype("a.lua", |text| text.replace("x = 1\n", "x = 2\ny = 3\n")).unwrap();
    bench.ask("save", json!({}));
    assert_eq!(fs::read(bench.at("a.lua")).unwrap(), b"\xEF\xBB\xBF-- \xBF\xF3\r\nx = 2\r\ny = 3\r\n");
}

#[test]
fn only_scripts_and_scenarios_inside_the_folder_are_opened() {
    let bench = Bench::new(&[]);
    for (path, reason) in [("../a.lua", "outside the folder"), ("a.xml", "does not end in")] {
        assert!(bench.retype(path, |_| LINES.into()).unwrap_err().contains(reason));
    }
}

use super::{Bench, start, template};
use serde_json::{Value, json};
use std::fs;

fn tree(first: &str, second: &str) -> String {
    template("T", &format!("<Race><Action behavior='{first}'/><Action behavior='{second}'/></Race>"), "")
}

fn offer(bench: &Bench) -> Value {
    bench.ask("refresh", json!({}))["snapshot"]["recoverable"]["paths"].clone()
}

fn edited() -> Bench {
    let bench = Bench::new(&[("t.xml", &tree("A", "B"))]);
    bench.set("t.xml", "A", "behavior", "Mine");
    bench
}

#[test]
fn unsaved_edits_are_offered_until_they_are_saved_and_merge_with_the_disk() {
    let bench = edited();
    bench.write("t.xml", tree("A", "Pulled"));
    let bench = bench.restart().restart();
    assert_eq!((offer(&bench), &bench.file("t.xml")["dirty"]), (json!(["t.xml"]), &json!(false)));
    bench.ask("recover", json!({}));
    let bench = bench.restart();
    bench.ask("recover", json!({}));
    assert_eq!((bench.saved("t.xml"), offer(&bench)), (tree("Mine", "Pulled"), Value::Null));
    assert_eq!(fs::read_dir(bench.at("../unsaved")).unwrap().count(), 0);
}

#[test]
fn restoring_overwrites_neither_the_disk_nor_newer_edits() {
    let bench = edited().restart();
    bench.set("t.xml", "A", "behavior", "Newer");
    assert!(bench.refusal("recover", json!({})).contains("newer unsaved edits"));
    bench.ask("save", json!({}));
    bench.ask("recover", json!({}));
    assert_eq!(bench.file("t.xml")["conflict"], "changed");
    assert_eq!(bench.read("t.xml"), tree("Newer", "B"));
}

#[test]
fn the_edits_of_a_running_editor_and_discarded_ones_are_not_offered() {
    let bench = edited();
    assert!(start(bench.scratch.path()).editing.lock().unwrap().recovery.offer().is_none());
    let bench = bench.restart();
    bench.ask("discard-recovery", json!({}));
    assert_eq!(offer(&bench.restart()), Value::Null);
}

#[test]
fn a_store_of_version_1_opens_and_a_damaged_or_later_one_is_left_alone() {
    let utf16 = |text: &str| Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let bench = Bench::new(&[("a.xml", "<Root/>")]);
    bench.write("b.xml", utf16("<Root/>"));
    let folder = json!(bench.at("").canonicalize().unwrap()).to_string();
    let store = include_str!("../../../spec/fixtures/unsaved-1.json").replace("\"FOLDER\"", &folder);
    bench.write("../unsaved/good.json", &store);
    bench.write("../unsaved/cut.json", &store[..50]);
    bench.write("../unsaved/later.json", store.replace("\"version\": 1", "\"version\": 2"));
    let bench = bench.restart();
    bench.ask("recover", json!({}));
    assert_eq!(bench.saved("a.xml"), "<Root><!-- 矿 --></Root>");
    assert_eq!(fs::read(bench.at("b.xml")).unwrap(), utf16("<Root />"));
    assert_eq!((offer(&bench), fs::read_dir(bench.at("../unsaved")).unwrap().count()), (Value::Null, 2));
}

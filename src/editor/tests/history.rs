//! Undo and redo, while the disk and other tabs change the files too.

use super::{Bench, template};
use serde_json::{Value, json};
use std::fs;

fn tree(name: &str, first: &str, second: &str) -> String {
    template(name, &format!("<Sequence>\n<Action behavior='{first}'/>\n<Action behavior='{second}'/>\n</Sequence>"), "")
}

fn pull(bench: &Bench, path: &str, text: &str) {
    bench.write(path, text);
    // A stamp may not tell two quick writes of one length apart.
    let modified = fs::metadata(bench.at(path)).unwrap().modified().unwrap() + std::time::Duration::from_secs(1);
    fs::File::options().write(true).open(bench.at(path)).unwrap().set_modified(modified).unwrap();
    bench.ask("refresh", json!({}));
}

#[test]
fn a_change_on_disk_is_neither_undone_nor_the_end_of_redo() {
    let bench = Bench::new(&[("g.xml", &tree("G", "A", "B")), ("a.xml", &tree("Archer", "A", "B"))]);
    bench.set("g.xml", "A", "behavior", "Mine");
    pull(&bench, "a.xml", &tree("Archer", "Pulled", "B"));
    pull(&bench, "g.xml", &tree("G", "A", "Pulled"));
    assert_eq!(bench.ask("undo", json!({}))["snapshot"]["canUndo"], false);
    bench.ask("undo", json!({}));
    assert_eq!([bench.saved("a.xml"), bench.read("g.xml")], [tree("Archer", "Pulled", "B"), tree("G", "A", "Pulled")]);
    pull(&bench, "g.xml", &tree("G", "A", "Again"));
    bench.ask("redo", json!({}));
    assert_eq!(bench.saved("g.xml"), tree("G", "Mine", "Again"));
}

#[test]
fn a_step_that_someone_has_overwritten_is_skipped() {
    let bench = Bench::new(&[("t.xml", &tree("T", "A", "B"))]);
    bench.set("t.xml", "A", "behavior", "First");
    bench.set("t.xml", "B", "behavior", "Second");
    bench.ask("save", json!({}));
    pull(&bench, "t.xml", &tree("T", "First", "Theirs"));
    assert!(bench.refusal("undo", json!({})).contains("skipped"));
    bench.ask("undo", json!({}));
    assert_eq!(bench.saved("t.xml"), tree("T", "A", "Theirs"));
}

#[test]
fn each_tab_undoes_only_its_own_edits() {
    let bench = Bench::new(&[("t.xml", &tree("T", "A", "B"))]);
    for (tab, word) in [("one", "A"), ("two", "B")] {
        let edit = json!({ "do": "set", "id": bench.id("t.xml", word), "name": "behavior", "value": tab });
        bench.ask(&format!("edit?since=0&tab={tab}"), edit);
    }
    bench.ask("rename?tab=two", json!({ "path": "t.xml", "to": "u.xml" }));
    assert_eq!(bench.ask("undo?tab=one", json!({}))["snapshot"]["canUndo"], false);
    assert_eq!(bench.saved("u.xml"), tree("T", "A", "two"));
}

#[test]
fn typing_over_a_value_that_has_just_changed_is_refused() {
    let bench = Bench::new(&[("t.xml", &tree("T", "A", "B"))]);
    let id = bench.id("t.xml", "A");
    pull(&bench, "t.xml", &tree("T", "Pulled", "B"));
    let edit = |was| json!({ "do": "set", "id": id, "name": "behavior", "value": "AA", "was": was });
    assert!(bench.refusal("edit", edit("A")).contains("has just been changed"));
    bench.ask("edit", edit("Pulled"));
}

#[test]
fn a_deleted_file_comes_back_after_another_has_taken_its_name() {
    let boss = tree("Boss", "A", "B");
    let bench = Bench::new(&[("Boss.xml", &boss)]);
    for route in ["delete", "create", "undo", "undo"] {
        bench.ask(route, json!({ "path": "Boss.xml" }));
    }
    assert_eq!(bench.read("Boss.xml"), boss);
    bench.ask("redo", json!({}));
    pull(&bench, "Boss.xml", "<Root/>");
    assert!(bench.ask("undo", json!({}))["notice"].as_str().unwrap().contains("back as `Boss 2.xml`"));
    assert_eq!([bench.read("Boss.xml"), bench.read("Boss 2.xml")], ["<Root/>", &boss]);
}

#[test]
fn undoing_a_new_file_spares_what_others_have_put_in_it() {
    let bench = Bench::new(&[]);
    bench.ask("create", json!({ "path": "T.xml" }));
    bench.write("T.xml", tree("T", "A", "B"));
    bench.refusal("undo", json!({}));
    bench.ask("refresh", json!({}));
    assert!(bench.refusal("undo", json!({})).contains("skipped"));
    assert_eq!(bench.read("T.xml"), tree("T", "A", "B"));
}

#[test]
fn a_conflict_is_settled_for_its_own_element_and_that_can_be_undone() {
    let bench = Bench::new(&[("t.xml", &tree("T", "A", "B"))]);
    bench.set("t.xml", "A", "behavior", "Mine");
    pull(&bench, "t.xml", &tree("T", "Theirs", "Pulled"));
    let file = bench.file("t.xml");
    assert_eq!(file["differences"][0]["theirs"], "<Action behavior='Theirs'/>");
    assert!(bench.refusal("resolve", json!({ "path": "t.xml", "revision": 0, "winner": "mine" })).contains("again"));
    bench.ask("resolve", json!({ "path": "t.xml", "revision": file["revision"], "winner": "theirs" }));
    assert_eq!(bench.file("t.xml")["dirty"], false);
    bench.ask("undo", json!({}));
    assert_eq!(bench.saved("t.xml"), tree("T", "Mine", "Pulled"));
}

#[test]
fn edits_and_history_outlast_conflict_markers() {
    let marked = tree("T", "A", "B").replace("<Sequence>", "<<<<<<< HEAD\n<Sequence>\n=======\n<Race>\n>>>>>>> other");
    let bench = Bench::new(&[("t.xml", &tree("T", "A", "B"))]);
    bench.set("t.xml", "A", "behavior", "Mine");
    pull(&bench, "t.xml", &marked);
    assert_ne!(bench.file("t.xml")["diskError"], Value::Null);
    assert!(bench.refusal("revert", json!({ "path": "t.xml" })).contains("your edits were kept"));
    pull(&bench, "t.xml", &tree("T", "A", "Mended"));
    assert_eq!(bench.saved("t.xml"), tree("T", "Mine", "Mended"));

    pull(&bench, "t.xml", &marked);
    assert!(bench.refusal("undo", json!({})).contains("mend it first"));
    pull(&bench, "t.xml", &tree("T", "Mine", "Again"));
    bench.ask("undo", json!({}));
    assert_eq!(bench.saved("t.xml"), tree("T", "A", "Again"));
}

#[test]
fn undoing_a_move_of_two_equal_nodes_leaves_earlier_steps_on_their_own_node() {
    let bench = Bench::new(&[("t.xml", &tree("T", "A", "B"))]);
    let (id, target) = (bench.id("t.xml", "A"), bench.id("t.xml", "B"));
    bench.set("t.xml", "A", "behavior", "B");
    bench.ask("edit", json!({ "do": "move", "id": id, "place": { "side": "after", "target": target } }));
    bench.ask("undo", json!({}));
    bench.ask("undo", json!({}));
    assert_eq!(bench.saved("t.xml"), tree("T", "A", "B"));
}

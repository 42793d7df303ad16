use super::{Bench, template};
use serde_json::{Value, json};
use std::fs;

fn tree(action: &str) -> String {
    template("T", &format!("<Action behavior='{action}'/>"), "")
}

#[test]
fn consent_to_overwrite_holds_only_for_the_change_that_was_seen() {
    let bench = Bench::new(&[("t.xml", &tree("Go"))]);
    bench.set("t.xml", "Go", "behavior", "Mine");
    bench.write("t.xml", tree("One"));
    assert!(bench.refusal("save", json!({})).contains("changed on disk"));
    let consent = || json!({ "overwrite": { "path": "t.xml", "revision": bench.file("t.xml")["revision"] } });
    let outdated = consent();

    // Of the same length and time, so that only its bytes tell.
    let modified = fs::metadata(bench.at("t.xml")).unwrap().modified().unwrap();
    bench.write("t.xml", tree("Two"));
    fs::File::options().write(true).open(bench.at("t.xml")).unwrap().set_modified(modified).unwrap();
    assert!(bench.refusal("save", outdated).contains("changed on disk"));
    assert_eq!(bench.read("t.xml"), tree("Two"));

    bench.ask("save", consent());
    assert_eq!(bench.read("t.xml"), tree("Mine"));
}

#[test]
fn edits_outlive_the_deletion_of_their_file() {
    let bench = Bench::new(&[("t.xml", &tree("Go"))]);
    bench.set("t.xml", "Go", "behavior", "Mine");
    bench.ask("delete", json!({ "path": "t.xml" }));
    assert!(!bench.at("t.xml").exists());
    bench.ask("undo", json!({}));
    assert_eq!(bench.read("t.xml"), tree("Go"));

    fs::remove_file(bench.at("t.xml")).unwrap();
    let file = bench.file("t.xml");
    assert_eq!(file["conflict"], "deleted");
    bench.ask("save", json!({ "overwrite": { "path": "t.xml", "revision": file["revision"] } }));
    assert_eq!(bench.read("t.xml"), tree("Mine"));
}

#[test]
fn includes_follow_a_renamed_file() {
    let including = |name: &str| format!("<Root><Include filename='{name}'/></Root>");
    let bench = Bench::new(&[("a.xml", &including("b.xml")), ("b.xml", &including("c.xml")), ("c.xml", "<Root/>")]);
    assert!(bench.refusal("rename", json!({ "path": "b.xml", "to": "c.xml" })).contains("already"));
    bench.ask("rename", json!({ "path": "b.xml", "to": "我的 树/d.xml" }));
    assert_eq!(bench.saved("a.xml"), including("我的 树/d.xml"));
    assert_eq!(bench.read("我的 树/d.xml"), including("../c.xml"));
    assert_eq!(bench.ask("problems", json!({})), json!([]));
}

#[test]
fn what_is_not_a_tree_is_left_alone() {
    let bench = Bench::new(&[("map.xml", "<map/>"), ("cut.xml", "<Root>"), ("notes.txt", "")]);
    for path in ["map.xml", "cut.xml", "notes.txt"] {
        assert_eq!(bench.file(path)["root"], Value::Null);
        for route in ["delete", "rename", "revert", "create"] {
            bench.refusal(route, json!({ "path": path, "to": "other.xml" }));
        }
    }
    assert_eq!([bench.saved("map.xml"), bench.read("cut.xml"), bench.read("notes.txt")], ["<map/>", "<Root>", ""]);
}

#[test]
fn an_include_does_not_reach_outside_the_folder() {
    let bench =
        Bench::new(&[("../outside.xml", "<Secret/>"), ("t.xml", "<Root><Include filename='../outside.xml'/></Root>")]);
    let problems = bench.ask("problems", json!({})).to_string();
    assert!(problems.contains("outside the folder") && !problems.contains("Secret"), "{problems}");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let bench = Bench::new(&[("t.xml", &tree("Go"))]);
    let mut permissions = fs::metadata(bench.at("t.xml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(bench.at("t.xml"), permissions).unwrap();
    bench.set("t.xml", "Go", "behavior", "Mine");
    assert!(bench.refusal("save", json!({})).contains("read-only"));
    assert_eq!((bench.read("t.xml"), &bench.file("t.xml")["dirty"]), (tree("Go"), &json!(true)));
}

#[test]
fn a_moved_file_keeps_its_script_its_shared_variables_and_its_users() {
    let script = "</BlackBoard><Script filename='g.lua' entry='Sense'/><BlackBoard>";
    let guard = template("Guard' race='Town", "<WaitUntil expression='alarm'/>", script);
    let shared = "<Root><BlackBoard race='Town'><Variable name='alarm' type='bool'/></BlackBoard></Root>";
    let user = template("User", "<SubTree template='Guard'/>", "");
    for files in [&[][..], &[("User.xml", user.as_str())]] {
        let others = [("Guard.xml", &*guard), ("RaceGlobal.xml", shared), ("Script/g.lua", "function Sense() end")];
        let bench = Bench::new(&[files, &others].concat());
        let before = bench.ask("problems", json!({})).as_array().unwrap().len();
        bench.ask("rename", json!({ "path": "Guard.xml", "to": "town/Guard.xml" }));
        assert_eq!(bench.ask("problems", json!({})).as_array().unwrap().len(), before);
        assert!(bench.saved("town/Guard.xml").contains("filename='../Script/g.lua'"));
        bench.ask("undo", json!({}));
        assert_eq!(bench.saved("Guard.xml"), guard);
        assert!(!bench.at("town/Guard.xml").exists());
        files.iter().for_each(|(path, text)| assert_eq!(bench.read(path), *text));
    }
}

#[test]
fn a_move_that_breaks_something_says_so() {
    let bench = Bench::new(&[("a.xml", &tree("Go")), ("other/b.xml", &tree("Go"))]);
    let answer = bench.ask("rename", json!({ "path": "a.xml", "to": "other/a.xml" }));
    assert!(answer["notice"].as_str().unwrap().contains("there is a template `T` already"), "{answer}");
}

#[test]
fn a_name_that_another_system_could_not_hold_is_refused() {
    let bench = Bench::new(&[("Guard.xml", "<Root/>"), ("Town/a.xml", "<Root/>"), ("b.xml", "<Root/>")]);
    for (path, reason) in [
        ("guard.xml", "letter case"),
        ("town/c.xml", "letter case"),
        ("What?.xml", "`?`"),
        ("aux.xml", "`AUX`"),
        ("a /c.xml", "a space"),
    ] {
        assert!(bench.refusal("create", json!({ "path": path })).contains(reason), "{path}");
        assert!(bench.refusal("rename", json!({ "path": "b.xml", "to": path })).contains(reason), "{path}");
    }
    bench.ask("rename", json!({ "path": "Guard.xml", "to": "guard.xml" }));
}

#[test]
fn a_file_and_a_template_know_their_users() {
    let user = template("User", "<SubTree template='T'/>", "");
    let includer = "<Root><Include filename='../t.xml'/></Root>";
    let bench = Bench::new(&[("t.xml", &tree("Go")), ("u.xml", &user), ("x/v.xml", includer)]);
    assert_eq!(bench.ask("users", json!({ "id": bench.id("t.xml", "T") })), json!(["User"]));
    assert_eq!(bench.ask("users", json!({ "id": bench.id("t.xml", "Root") })), json!(["u.xml", "x/v.xml"]));
    assert_eq!(bench.ask("users", json!({ "id": bench.id("u.xml", "Root") })), json!([]));
}

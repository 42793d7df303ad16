//! `behavior-tree export` and `new`, as commands. The Lua specs run what they write.

use super::{ACT, Folder, file};
use behavior_tree::tree::kinds;

#[test]
fn check_fails_until_the_file_is_written_and_again_after_an_edit() {
    let folder = Folder::with(&[("ai/a.xml", &file("T", ACT, ""))]);
    let (export, check) = ("export ai --out out/t.lua", "export ai --out out/t.lua --check");
    folder.run(check).refuses(&["out/t.lua does not exist"]);
    folder.run(export).expect(0, &["Exported 1 file"]);
    folder.write("out/t.lua", &folder.read("out/t.lua").replace('\n', "\r\n"));
    folder.run(check).expect(0, &["up to date"]);
    folder.write("ai/a.xml", &file("U", ACT, ""));
    folder.run(check).refuses(&["out of date"]);
    folder.run(export).expect(0, &["Exported"]);
    folder.run(check).expect(0, &["up to date"]);
}

#[test]
fn nothing_is_written_for_a_tree_with_errors_or_over_another_file() {
    let script = r#"<Script filename="s.lua" entry="Fill"/>"#;
    let folder = Folder::with(&[("a.xml", &file("T", ACT, script)), ("main.lua", "print(1)")]);
    folder.write("s.lua", "function Fill() end end end, os.exit(), function() return function()");
    folder.run("export . --out t.lua").refuses(&["s.lua:1:", "Nothing was exported"]);
    assert!(!folder.0.path().join("t.lua").exists());
    folder.write("s.lua", "function Fill() end");
    folder.run("export . --out main.lua").refuses(&["is not an export"]);
    assert_eq!(folder.read("main.lua"), "print(1)");
}

#[test]
fn every_kind_of_node_has_a_lua_rule_and_is_in_the_random_trees() {
    let folder = Folder::with(&[("a.xml", &file("T", ACT, ""))]);
    folder.run("export . --out t.lua").expect(0, &["Exported"]);
    let (export, random) = (folder.read("t.lua"), include_str!("../support/random_tree.lua"));
    for name in kinds::ALL.iter().map(|kind| kind.name()) {
        let forms = [format!("rules.{name} "), format!("rules.{name},"), format!("\n  {name} = ")];
        assert!(forms.iter().any(|form| export.contains(form)), "lua/exported/rules has no rule for {name}");
        assert!(random.contains(&format!("\"{name}\"")), "spec/support/random_tree.lua has no {name}");
    }
}

#[test]
fn a_new_game_is_sound_and_overwrites_nothing() {
    let folder = Folder::with(&[("taken/main.lua", "mine")]);
    folder.run("new taken").refuses(&["already has main.lua", "nothing was written"]);
    assert_eq!(
        (folder.read("taken/main.lua"), folder.0.path().join("taken").read_dir().unwrap().count()),
        ("mine".into(), 1)
    );
    folder.run("new .").expect(0, &["love ."]);
    folder.run("check --strict trees").expect(0, &["no problems"]);
    folder.run("export trees --out behavior_tree_export.lua --check").expect(0, &["up to date"]);
}

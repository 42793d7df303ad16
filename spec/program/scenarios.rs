//! `behavior-tree test`

use super::{Folder, guarded};
use std::process::Command;

#[test]
fn the_demos_scenarios_and_the_fixture_pass() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_behavior-tree"));
    command.args(["test", "examples/harvest/trees", "spec/fixtures/scenarios"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let out = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(out.ends_with("Played 8 scenarios: none changed\n"), "{out}");
}

#[test]
fn a_file_as_windows_saves_it_is_found_by_any_path() {
    let scenarios = "\u{FEFF}scenarios 1\r\nscenario Idle\r\n\tset hp = 5 \r\n\ttick 0 -> nothing\r\n";
    let folder = Folder::with(&[("ai/a.xml", &guarded("A", "hp > 9")), ("ai/a.scenarios", scenarios)]);
    for path in ["ai", "./ai/a.xml", "ai/a.scenarios", "ai ai/a.xml"] {
        folder
            .run(&format!("test {path}"))
            .expect(0, &["a.xml:2: no scenario reaches `Action Walk`", "Played 1 scenario:"]);
    }
    folder.run("check ai").expect(0, &["Checked 1 file"]);
}

#[test]
fn what_cannot_be_played_fails() {
    let folder = Folder::with(&[
        ("a.xml", &guarded("A", "hq > 9")),
        ("a.scenarios", "scenarios 1\nscenario S\ntick 0"),
        ("b.xml", &guarded("B", "hp > 9")),
        ("b.scenarios", "scenarios 1\nscenario S\ntick soon"),
        ("c.scenarios", "scenarios 1"),
    ]);
    let expected =
        ["a.scenarios:2: `S` cannot run: a.xml:2", "b.scenarios:3: this line", "c.scenarios: no tree", "3 errors"];
    folder.run("test .").expect(1, &expected);
    folder.run("test d.xml").expect(1, &["no such file"]);
}

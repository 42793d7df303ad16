//! `behavior-tree diff`

use super::{ACT, Folder, file, guarded, including};
use std::process::Command;

#[test]
fn spacing_comments_quotes_and_letter_case_do_not_count() {
    let restyled =
        guarded("A", "hp&lt;9").replace('"', "'").replace("><", ">\r\n  <!-- x -->\t<").replace("Action", "ACTION");
    let folder = Folder::with(&[("a.xml", &guarded("A", "hp < 9")), ("b.xml", &restyled)]);
    folder.run("diff a.xml b.xml").expect(0, &["Nothing differs"]);
    folder.write("b.xml", &restyled.replace("'Walk'", "'Walk' label='Go'"));
    folder.run("diff a.xml b.xml").expect(1, &["edited ACTION `Walk`: label `Go` is new", "always choose alike"]);
}

#[test]
fn nodes_are_added_removed_and_moved_even_in_a_tree_that_does_not_load() {
    let tree = |nodes: &[&str]| file("A", &format!("<Priority>\n{}</Priority>", nodes.join("\n")), "");
    let [wait, check, set] = ["<Wait seconds='1'/>", "<Check expression='x'/>", "<Invert><Send event='e'/></Invert>"];
    let folder =
        Folder::with(&[("a.xml", &tree(&[wait, check, ACT, set])), ("b.xml", &tree(&[ACT, wait, check, "<Foo/>"]))]);
    let listed = "a.xml:6: removed Invert with 1 below it\nb.xml:3: moved Action `Walk`\nb.xml:6: added Foo\n";
    folder.run("diff a.xml b.xml").expect(1, &[listed, "was not compared: a.xml:4"]);
    folder.run("diff a.xml c.xml").refuses(&["cannot read c.xml"]);
    folder.run("diff a.xml .").refuses(&[". is a folder and a.xml is not"]);
}

#[test]
fn it_serves_as_gits_difftool_for_a_tree_that_includes_another() {
    let user = |test: &str| including("part.xml", &guarded("A", test).replace(ACT, "<SubTree template='Part'/>"));
    let folder = Folder::with(&[("ai/a.xml", &user("hp > 9")), ("ai/part.xml", &file("Part", ACT, ""))]);
    let git = |arguments: &[&str]| {
        let mut command = Command::new("git");
        command.args(["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]).args(arguments);
        String::from_utf8(command.current_dir(folder.0.path()).output().unwrap().stdout).unwrap()
    };
    let commit = || drop((git(&["add", "."]), git(&["commit", "-m", "Edit"])));
    git(&["init"]);
    commit();
    folder.write("ai/a.xml", &user("hp > 10"));
    folder.write("ai/new.xml", &file("New", ACT, ""));
    commit();
    let tool = format!("'{}' diff", env!("CARGO_BIN_EXE_behavior-tree"));
    let shown = git(&["difftool", "-y", "-x", &tool, "HEAD~", "HEAD"]);
    assert!(
        ["when hp = 10: was Walk, now nothing", "\nai/new.xml:1: added BehaviorTemplate `New`"]
            .iter()
            .all(|it| shown.contains(it)),
        "{shown}"
    );
}

use super::{ACT, Folder, file, guarded, including};
use behavior_tree::tree::Catalog;
use serde_json::{Value, json};

#[test]
fn the_example_trees_are_clean_and_the_harvest_always_picks_an_action() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_behavior-tree"))
        .args(["check", "--strict", concat!(env!("CARGO_MANIFEST_DIR"), "/examples")])
        .output()
        .unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && out.contains("`Harvest`: every tick picks an action"), "{out}");
}

#[test]
fn every_error_of_every_path_is_reported_once() {
    let folder = Folder::with(&[("a.xml", &guarded("T", "hq > 1")), ("b.xml", &guarded("T", "hp = 1"))]);
    let parts =
        ["a.xml:2:24: there is no variable `hq`; did you mean `hp`?", "^^\n", "b.xml:2:27:", "2 files: 2 errors"];
    folder.run("check a.xml b.xml ./a.xml").expect(1, &parts);
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let folder = Folder::with(&[("a.xml", &guarded("T", "hp > 1"))]);
    folder.run("check a.xml").expect(0, &["a.xml:2:2: warning: no action is picked when hp = 0", "1 warning\n"]);
    folder.run("check --strict a.xml").expect(1, &["1 warning\n"]);
}

#[test]
fn a_path_with_nothing_to_check_is_an_error() {
    let folder = Folder::with(&[("empty/notes.txt", "")]);
    folder.run("check gone.xml").expect(1, &["cannot read `gone.xml`: there is no such file"]);
    folder.run("check empty").expect(1, &["no `.xml` file"]);
}

#[test]
fn folders_are_searched_and_each_is_loaded_apart() {
    let (good, bad) = (file("T", ACT, ""), guarded("T", "hq"));
    let folder = Folder::with(&[("ai/a.xml", &good), ("ai/矿 工/b.XML", &bad), ("ai/.old/c.xml", &bad)]);
    folder.run("check ai").expect(1, &["ai/矿 工/b.XML:2:", "2 files: 1 error\n"]);
}

#[test]
fn an_included_file_is_checked_with_the_file_that_uses_it() {
    let variables = r#"<BlackBoard><Variable name="hp" type="int"/></BlackBoard>"#;
    let main = file("Main", r#"<Priority><SubTree template="Leans"/><SubTree template="Own"/></Priority>"#, variables);
    let folder = Folder::with(&[
        ("ai/main.xml", &including("parts/own.xml", &including("parts/leans.xml", &main))),
        ("ai/parts/leans.xml", &file("Leans", r#"<Check expression="hp > 1"/>"#, "")),
        ("ai/parts/own.xml", &guarded("Own", "hp > 1")),
    ]);
    folder.run("check --strict ai").expect(0, &["3 files: no problems"]);
    folder.write("ai/parts/own.xml", &guarded("Own", "hp > 1 and hp less 1"));
    folder.run("check ai").expect(0, &["own.xml:2:24: warning: this branch can never be reached", "1 warning\n"]);
}

#[test]
fn a_catalog_beside_the_trees_makes_names_and_parameters_known() {
    let nodes = r#"<Sequence><Action behavior="Wlak"/><Action behavior="Walk" speed="fast"/></Sequence>"#;
    let folder = Folder::with(&[("ai/a.xml", &file("T", nodes, ""))]);
    folder.run("check ai").expect(0, &["no problems"]);
    folder.write("ai/catalog.json", r#"{"version":1,"actions":{"Walk":{"parameters":{"speed":"float"}}}}"#);
    for path in ["ai", "ai/a.xml"] {
        folder.run(&format!("check {path}")).expect(1, &["did you mean `Walk`?", "`fast` is not a float", "2 errors"]);
    }
}

#[test]
fn a_catalog_of_each_version_opens_whole() {
    let first = include_str!("../fixtures/catalog_v1.json");
    let second = include_str!("../fixtures/catalog_v2.json");
    for json in [first, second] {
        let read = serde_json::to_value(serde_json::from_str::<Catalog>(json).unwrap()).unwrap();
        assert!(read["actions"]["Walk"].is_object() && holds(&read, &serde_json::from_str(json).unwrap()), "{read}");
    }
    let nodes = r#"<Action behavior="Walk" gait="rnu"/>"#;
    let folder = Folder::with(&[("a.xml", &file("T", nodes, "")), ("catalog.json", first)]);
    folder.run("check a.xml").expect(1, &["`Walk` has no parameter `gait`", "1 error"]);
    folder.write("catalog.json", second);
    folder.run("check a.xml").expect(1, &["did you mean `run`?", "`Walk` needs the parameter `to`", "2 errors"]);
}

/// Whether all that `part` says is in `whole`.
fn holds(whole: &Value, part: &Value) -> bool {
    part.as_object().map_or(whole == part, |fields| fields.iter().all(|(key, value)| holds(&whole[key], value)))
}

#[test]
fn a_misspelt_value_fails_the_check() {
    let board = r#"<BlackBoard><Variable name="level" type="string" values="calm alert"/></BlackBoard>"#;
    let folder = Folder::with(&[("a.xml", &file("T", r#"<Check expression="level == 'allert'"/>"#, board))]);
    folder.run("check a.xml").expect(1, &["a.xml:2:29: `allert` is not one of the values of `level`; did you mean"]);
}

#[test]
fn a_damaged_or_later_catalog_is_an_error() {
    let folder = Folder::with(&[("a.xml", &file("T", ACT, "")), ("catalog.json", "{\n\"version\": 1,,")]);
    folder.run("check a.xml").expect(1, &["catalog.json:2:14: this is not a catalog", "bt.catalog"]);
    folder.write("catalog.json", r#"{"version": 3, "actions": []}"#);
    folder.run("check a.xml").expect(1, &["version 3, and this program reads 2"]);
}

#[test]
fn a_script_is_read_but_never_run() {
    let rest = r#"<BlackBoard><Variable name="hp" type="int"/></BlackBoard><Script filename="s.lua" entry="Fill"/>"#;
    let folder = Folder::with(&[("a.xml", &file("T", ACT, rest))]);
    folder.run("check a.xml").expect(1, &["cannot read the script at `s.lua` or `Script/s.lua`"]);
    folder.write("Script/s.lua", "function Update() end");
    folder.run("check a.xml").expect(1, &["s.lua:1:1: the script defines no global function `Fill`", "`hp` is unused"]);
    folder.write("Script/s.lua", "io.open('ran', 'w') function Fill(_, board) board.hp = 1 end");
    folder.run("check --strict a.xml").expect(0, &["no problems"]);
    assert!(!folder.0.path().join("ran").exists());
    folder.write("s.lua", "\u{1B}Lua");
    folder.run("check a.xml").expect(1, &["compiled"]);
}

fn scripted(name: &str, nodes: &str, board: &str) -> String {
    file(name, nodes, &format!(r#"<BlackBoard>{board}</BlackBoard><Script filename="s.lua" entry="Fill"/>"#))
}

#[test]
fn a_script_fails_the_check_only_where_it_is_sure_to_fail_the_game() {
    let tree = scripted("T", ACT, r#"<Variable name="_near" type="bool"/><Constant name="far" type="int"/>"#);
    let folder = Folder::with(&[("a.xml", &tree)]);
    let check = |script: &str, code, part| {
        folder.write("s.lua", script);
        folder.run("check .").expect(code, &[part]);
    };
    let fill = |body: &str| format!("function Fill(unit, board)\n  {body}\nend");
    check(&fill("board._near = = 1"), 1, "s.lua:2:15: syntax error near `=`");
    check(&fill("board.far = 1"), 1, "s.lua:2:9: `far` is a constant of `T`");
    check("\nfunction Fil() end", 1, "s.lua:2:10: the script defines no global function `Fill`, which a.xml:");
    check("require('lib').export()", 0, "warning: the script defines no global function");
    check(&fill("board._neer = 1"), 0, "s.lua:2:9: warning: the script writes `_neer`, but `T` has no such variable");
    folder.write("catalog.json", r#"{"version": 1, "actions": {"Walk": {}}, "shared": {"alarm": "bool"}}"#);
    check(&fill("board._neer = 1"), 1, "did you mean `_near`?");
    folder.run("check a.xml").expect(0, &["1 warning"]);
    check(&fill("if unit then return board._neer end"), 0, "warning: the script reads `_neer`");
    check(&fill("board.alarm = board.far"), 0, "no problems");
}

#[test]
fn a_script_has_the_variables_of_the_trees_that_run_it() {
    let root = r#"<Root><BlackBoard race="X"><Variable name="gold" type="int"/></BlackBoard><Script filename="s.lua"/></Root>"#;
    let folder = Folder::with(&[
        ("Medic.xml", &scripted("Medic", r#"<SubTree template="Part"/>"#, r#"<Variable name="heals" type="int"/>"#)),
        ("Part.xml", &scripted("Part", ACT, "")),
        ("RaceGlobal.xml", root),
        ("s.lua", "function Fill(_, b) b.heals = 1 end function GlobalBBUpdate_X(b) b.gold = 1 end"),
    ]);
    folder.run("check --strict .").expect(0, &["no problems"]);
    folder.write("Scout.xml", &scripted("Scout", ACT, ""));
    folder.run("check .").expect(0, &["writes `heals`, but `Scout` has no", "1 warning"]);
    folder
        .write("s.lua", "function Fill(u, b) if u then b.heals = 1 end end function GlobalBBUpdate_X(b) b.god = 1 end");
    folder.run("check .").expect(0, &["writes `god`, but the race `X` has no", "1 warning"]);
}

#[test]
fn json_is_all_that_is_printed_whatever_went_wrong() {
    let run = Folder::with(&[("a.xml", &guarded("T", "'矿' == hq")), ("b.xml", &file("B", ACT, ""))]);
    let run = run.run("check --json a.xml b.xml gone.xml");
    let results: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.code, &results["errors"], &results["problems"][1]["file"]), (1, &json!(2), &json!("gone.xml")));
    let expected = json!({
        "file": "a.xml", "line": 2, "column": 31, "endLine": 2, "endColumn": 33, "severity": "error",
        "message": "there is no variable `hq`; did you mean `hp`?",
    });
    assert_eq!(results["problems"][0], expected);
    assert_eq!(
        results["proofs"],
        json!([{ "file": "b.xml", "template": "B", "message": "every tick picks an action" }])
    );
}

#[test]
fn colour_is_for_terminals_and_never_comes_from_the_file() {
    let folder = Folder::with(&[("a.xml", &guarded("T", "hp == '\u{1B}[5m'"))]);
    assert!(!folder.run("check a.xml").out.contains('\u{1B}'));
    let coloured = folder.run_with("check a.xml", &[("CLICOLOR_FORCE", "1")]).out;
    assert!(coloured.contains("\u{1B}[31ma.xml:2:") && !coloured.contains("\u{1B}[5m"), "{coloured:?}");
}

#[test]
fn a_file_is_one_file_by_whatever_path_it_is_reached() {
    let user = |name, path, used| including(path, &file(name, &format!(r#"<SubTree template="{used}"/>"#), ""));
    let folder = Folder::with(&[
        ("enemies/Wolf.xml", &user("Wolf", "../common/Hunt.xml", "Hunt")),
        ("common/Hunt.xml", &user("Hunt", "../enemies/Bite.xml", "Bite")),
        ("enemies/Bite.xml", &file("Bite", ACT, "")),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("Bite.xml", folder.0.path().join("enemies/Snap.xml")).unwrap();
    for (inside, arguments) in [("", "enemies"), ("enemies", "."), ("enemies", "Wolf.xml Bite.xml ../enemies")] {
        folder.run_in(inside, &format!("check {arguments}"), &[]).expect(0, &["Checked 3 files: no problems"]);
    }
}

#[test]
fn a_sensed_variable_that_nothing_reads_gets_one_warning() {
    let board = r#"<BlackBoard><Variable name="foe" type="object" sensor="Foe"/></BlackBoard>"#;
    Folder::with(&[("a.xml", &file("A", ACT, board))]).run("check a.xml").expect(0, &["is never called", "1 warning"]);
}

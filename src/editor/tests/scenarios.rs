use super::{Bench, template};
use serde_json::{Value, json};

const NODES: &str = "<Priority><Condition expression='hurt'><Action behavior='Flee'/></Condition>
<Action behavior='Walk'/></Priority>";

const KEPT: &str =
    "scenarios 1\n\nscenario Hurt\n  template T\n  tick 0.5 x 2 -> Walk\n  set hurt = true\n  tick 0 -> Flee\n";

fn kept() -> Bench {
    let bench = Bench::new(&[("t.xml", &template("T", NODES, "<Variable name='hurt' type='bool'/>"))]);
    let scenario = json!({ "steps": [{ "dt": 0.5 }, { "dt": 0.5 }, { "dt": 0, "writes": { "hurt": "true" } }] });
    bench.ask(
        "edit",
        json!({ "do": "keepScenario", "id": bench.id("t.xml", "T"), "name": "Hurt", "scenario": scenario }),
    );
    assert_eq!(bench.saved("t.scenarios"), KEPT);
    bench
}

fn difference(bench: &Bench) -> Value {
    let first = bench.ask("scenarios", json!({}))[0].take();
    assert!(first["refusal"].is_null() && first["name"] == "Hurt", "{first}");
    first["difference"].clone()
}

#[test]
fn an_edit_changes_a_scenario_until_that_is_accepted() {
    let (bench, about) =
        (kept(), |bench: &Bench| json!({ "do": "acceptScenario", "id": bench.id("t.xml", "T"), "name": "Hurt" }));
    bench.set("t.xml", "hurt", "expression", "time() > 0.5");
    assert_eq!(difference(&bench), json!({ "line": 5, "tick": 2, "message": "was `Walk`, now `Flee`" }));
    assert_eq!(bench.ask("scenario", about(&bench))["steps"].as_array().unwrap().len(), 2);
    bench.ask("edit", about(&bench));
    assert!(difference(&bench).is_null());
    bench.ask("undo", json!({}));
    assert_eq!(bench.saved("t.scenarios"), KEPT);
}

#[test]
fn renames_follow_and_are_undone_together() {
    let bench = kept();
    let variable = bench.id("t.xml", "Variable");
    bench.ask("edit", json!({ "do": "rename", "id": variable, "name": "wounded" }));
    bench.ask("edit", json!({ "do": "renameAction", "id": bench.id("t.xml", "Flee"), "name": "Run away" }));
    bench.ask("edit", json!({ "do": "rename", "id": bench.id("t.xml", "T"), "name": "U" }));
    bench.ask("rename", json!({ "path": "t.xml", "to": "ai/u.xml" }));
    let renamed = KEPT.replace("hurt", "wounded").replace("Flee", "\"Run away\"").replace("template T", "template U");
    assert_eq!(bench.saved("ai/u.scenarios"), renamed);
    assert!(difference(&bench).is_null() && !bench.at("t.scenarios").exists());
    (0..4).for_each(|_| drop(bench.ask("undo", json!({}))));
    assert_eq!(bench.saved("t.scenarios"), KEPT);
}

#[test]
fn a_damaged_file_is_a_problem_with_its_line_and_is_left_alone() {
    let (bench, damaged) = (kept(), KEPT.replace("set hurt =", "set hurt"));
    bench.write("t.scenarios", &damaged);
    let renamed = bench.ask("edit", json!({ "do": "rename", "id": bench.id("t.xml", "Variable"), "name": "ill" }));
    assert!(renamed["notice"].as_str().unwrap().contains("left alone until line 6 is mended"));
    let problem = bench.ask("problems", json!({}))[0].take();
    assert_eq!((&problem["file"], &problem["line"]), (&json!("t.scenarios"), &json!(6)));
    assert_eq!(bench.saved("t.scenarios"), damaged);
}

#[test]
fn the_scenarios_go_with_their_tree_and_come_back_with_it() {
    let bench = kept();
    bench.ask("delete", json!({ "path": "t.xml" }));
    bench.ask("save", json!({}));
    assert!(!bench.at("t.scenarios").exists());
    bench.ask("undo", json!({}));
    assert_eq!(bench.saved("t.scenarios"), KEPT);
}

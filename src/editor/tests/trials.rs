use super::{Bench, template};
use serde_json::{Value, json};

/// Gives a function that ticks, from the variables to write and the actions' results.
fn start(nodes: &str, board: &str) -> impl Fn(Value, Value) -> Value + use<> {
    let bench = Bench::new(&[("t.xml", &template("T", nodes, board))]);
    let trial = bench.ask("try/start", json!({ "id": bench.id("t.xml", "T") }))["trial"].clone();
    move |writes, results| {
        bench.ask("try/step", json!({ "trial": trial, "dt": 0.5, "writes": writes, "results": results }))
    }
}

#[test]
fn a_trigger_lasts_one_tick_and_a_set_is_kept() {
    let nodes = "<Priority>
        <Sequence><Check expression='hit'/><Set variable='hits' value='hits + 1'/><Action behavior='Flinch'/></Sequence>
        <Action behavior='Idle'/></Priority>";
    let tick = start(nodes, "<Variable name='hit' type='trigger'/><Variable name='hits' type='int'/>");
    assert_eq!(tick(json!({}), json!({}))["running"], json!(["Idle"]));
    let frame = tick(json!({ "0": "true" }), json!({ "Flinch": "success" }));
    assert_eq!(frame["events"], json!([["Idle", "interrupted"], ["Flinch", null], ["Flinch", "success"]]));
    assert_eq!(frame["values"], json!([false, 1]));
    assert_eq!(tick(json!({}), json!({}))["running"], json!(["Idle"]));
}

#[test]
fn a_sensor_is_read_only_as_often_as_in_the_game() {
    let tick =
        start("<WaitUntil expression='seen'/>", "<Variable name='seen' type='bool' sensor='Eyes' interval='1'/>");
    let statuses =
        [json!({}), json!({ "0": "true" }), json!({})].map(|writes| tick(writes, json!({}))["status"].clone());
    assert_eq!(statuses, ["running", "running", "success"]);
}

#[test]
fn a_wrong_value_is_explained_and_the_trial_goes_on() {
    let tick = start("<Wait seconds='time'/>", "<Variable name='time' type='float' value='-1'/>");
    let fault = tick(json!({}), json!({}))["fault"].to_string();
    assert!(fault.contains("t.xml:4") && fault.contains("time is -1"), "{fault}");
    assert_eq!(tick(json!({ "0": "1" }), json!({}))["status"], "running");
}

#[test]
fn a_set_does_not_change_what_a_sensor_gives() {
    let nodes = "<Sequence><Set variable='seen' value='true'/><Check expression='seen'/></Sequence>";
    let tick = start(nodes, "<Variable name='seen' type='bool' sensor='Eyes'/>");
    assert_eq!(tick(json!({}), json!({}))["status"], "failure");
}

#[test]
fn a_scenario_ends_one_run_and_names_the_step_that_does_not_fit() {
    let nodes = "<Parallel><Action behavior='Go' to='gate'/><Action behavior='Go' to='{1 + 1}'/></Parallel>";
    let bench = Bench::new(&[("t.xml", &template("T", nodes, "<Variable name='speed' type='int'/>"))]);
    let play = |last: Value| {
        let scenario = json!({ "steps": [{ "dt": 0 }, last] });
        bench.attempt("try/start", json!({ "id": bench.id("t.xml", "T"), "scenario": scenario }))
    };
    let ending = |index| json!({ "dt": 1, "endings": [{ "action": "Go", "index": index, "status": "success" }] });
    assert_eq!(play(ending(0)).unwrap()["frame"]["runs"], json!([{ "name": "Go", "parameters": { "to": "2" } }]));
    for (step, message) in [
        (ending(2), "in step 2, `Go` is not running"),
        (json!({ "dt": 0, "writes": { "sped": "1" } }), "no variable `sped`; did you mean `speed`?"),
        (json!({ "dt": 0, "writes": { "speed": "1.5" } }), "`speed`: `1.5` is not an int"),
        (json!({ "dt": -1 }), "0 or more"),
    ] {
        let refusal = play(step).unwrap_err();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_step_names_the_event_function_or_slot_that_does_not_fit() {
    let nodes = "<On event='noise' when='far(noise.kind)'><Slot name='melee'><Action behavior='Go'/></Slot></On>";
    let declarations = "<Root><Event name='noise'><Field name='kind' type='string' values='step shot'/></Event>
        <Function name='far' takes='string' type='bool'/>";
    let bench = Bench::new(&[("t.xml", &template("T", nodes, "").replace("<Root>", declarations))]);
    let play = |mut step: Value| {
        step["dt"] = json!(0);
        bench.attempt("try/start", json!({ "id": bench.id("t.xml", "T"), "scenario": { "steps": [step] } }))
    };
    let fitting = play(json!({ "events": [{ "name": "noise" }], "functions": { "far( step)": "true" } }));
    assert_eq!(fitting.unwrap()["frame"]["running"], json!(["Go"]));
    for (step, message) in [
        (json!({ "events": [{ "name": "nois" }] }), "no event `nois`; did you mean `noise`?"),
        (json!({ "events": [{ "name": "noise", "fields": { "kin": "" } }] }), "no field `kin`"),
        (json!({ "events": [{ "name": "noise", "fields": { "kind": "yell" } }] }), "its values are `step`, `shot`"),
        (json!({ "functions": { "far(step)": "3" } }), "`far(step)`: `3` is not a bool"),
        (json!({ "functions": { "near": "true" } }), "no function `near`"),
        (json!({ "holders": { "mele": 1 } }), "no Slot `mele`; did you mean `melee`?"),
        (json!({ "holders": { "melee": 1001 } }), "at most 1000"),
        (json!({ "outputs": { "Go": { "found": "1" } } }), "no output of `Go` called `found`"),
    ] {
        let refusal = play(step).unwrap_err();
        assert!(refusal.contains(message), "{refusal}");
    }
}

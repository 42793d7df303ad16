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

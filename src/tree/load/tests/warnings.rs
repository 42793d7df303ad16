//! What loads, but cannot do what was meant.

use super::*;
use crate::tree::Catalog;

const FOE: &str = r#"<Variable name="foe" type="object" sensor="Foe"/>"#;

/// The problems of a file that has to load, in a game whose action `Go` declares these parameters.
fn warnings(nodes: &str, variables: &str, parameters: &str) -> Vec<String> {
    let json = format!(r#"{{"version":1,"actions":{{"Go":{{"parameters":{parameters}}}}},"sensors":{{"Foe":{{}}}}}}"#);
    let catalog: Catalog = serde_json::from_str(&json).unwrap();
    let (compiled, problems) = one(&[("t.xml", &file(nodes, variables))], &Options { catalog: Some(&catalog), ..ANY });
    assert_eq!(compiled.trees.len(), 1, "{problems:#?}");
    problems
}

#[test]
fn a_variables_name_passed_as_text() {
    let with = |value: &str, declared: &str| {
        warnings(&format!(r#"<Action behavior="Go" to="{value}"/>"#), &variable("home", "object"), declared)
    };
    assert_only(
        &with("home", "null"),
        "`home` is passed on as text; write `{home}` to pass the variable, or `{'home'}`",
    );
    assert_only(&with("home", r#"{"to":"object"}"#), "`{home}`");
    for (value, declared) in
        [("{home}", "null"), ("{'home'}", "null"), ("away", "null"), ("home", r#"{"to":"string"}"#)]
    {
        assert_eq!(with(value, declared), [""; 0], "{value}");
    }
    let user = template("T", r#"<SubTree template="S" to="home"/>"#, &variable("home", "object"));
    assert_only(&problems(&root(&[&user, &template("S", GO, r#"<Parameter name="to" type="object"/>"#)])), "`{home}`");
}

#[test]
fn a_declared_parameter_that_the_node_keeps_for_itself() {
    for name in ["id", "label", "_note"] {
        let node = format!(r#"<Action behavior="Go" {name}="7"/>"#);
        assert_only(&warnings(&node, "", &format!(r#"{{"{name}":"int"}}"#)), "so it never reaches `Go`");
        assert_eq!(warnings(&node, "", r#"{"speed":"int"}"#), [""; 0]);
    }
}

#[test]
fn a_count_that_is_hardly_ever_whole() {
    let with =
        |count: &str| warnings(&format!(r#"<Retry count="{count}">{GO}</Retry>"#), &variable("x", "float"), "null");
    for count in ["random(2, 4)", "1 + 3 * random()", "max(1, time())"] {
        assert_only(&with(count), "`count` must be a whole number");
    }
    for count in ["floor(random(2, 5))", "x", "4 / 2"] {
        assert_eq!(with(count), [""; 0], "{count}");
    }
}

#[test]
fn a_sensor_that_nothing_calls() {
    assert_only(&warnings(GO, FOE, "null"), "no expression reads `foe`, so its sensor `Foe` is never called");
    assert_only(&warnings(r#"<Set variable="foe" value="nil"/>"#, FOE, "null"), "never called");
    assert_eq!(warnings(r#"<Action behavior="Go" at="{foe}"/>"#, FOE, "null"), [""; 0]);
    let user = template("T", &format!(r#"<Condition expression="foe != nil">{}</Condition>"#, subtree("S")), "");
    assert_eq!(all(&[("t.xml", &root(&[&user, &template("S", GO, FOE)]))]).1, [""; 0]);
}

#[test]
fn a_warning_in_a_subtree_survives_its_failed_attempt_to_stand_alone() {
    let nodes = r#"<Race><Check expression="a or a and a"/><Check expression="outer"/></Race>"#;
    let part = template("S", nodes, &variable("a", "bool"));
    let user = template("T", &subtree("S"), &variable("outer", "bool"));
    assert_only(&all(&[("t.xml", &root(&[&part, &user]))]).1, "put parentheses");
}

//! Strings that list their `values`.

use super::*;
use crate::tree::testing::load;
use crate::value::Value;

const LEVEL: &str = r#"<Variable name="level" type="string" values="calm, suspicious alert"/>"#;

#[test]
fn a_literal_that_is_not_listed() {
    let table = r#"
        <Check expression="level == 'alert' or level != any"/> => sound
        <Check expression="level == 'allert'"/> => t.xml:2:29: `allert` is not one of the values of `level`; did you mean `alert`?
        <Check expression="'angry' != level"/> => `angry` is not one of the values of `level`, which are `calm`, `suspicious`, `alert`
        <Check expression="level == ''"/> => the empty string is not one of the values
        <Set variable="level" value="'Alert'"/> => did you mean `alert`?
        <Set variable="level" value="if(any == 'x', 'calm', 'allert')"/> => t.xml:2:53: `allert`
        <Set variable="level" value="alert"/> => for text, write `'alert'`
        <Send event="e" kind="stpe"/> => `stpe` is not one of the values of `kind`; did you mean `step`?
        <On event="e" when="e.kind == 'stpe'">%</On> => `stpe` is not one of the values of `e.kind`
        <SubTree template="S" side="lfet"/> => `lfet` is not one of the values of `side`; did you mean `left`?
        <SubTree template="S" side="{any}"/> => sound
        <SubTree template="S" side="{level}"/> => `side` has the values `left`, `right`, but `level` has `calm`
    "#;
    let event = r#"<Event name="e"><Field name="kind" type="string" values="step shot"/></Event>"#;
    let side = r#"<Parameter name="side" type="string" values="left right"/>"#;
    let rest = event.to_owned() + &template("S", r#"<Check expression="side == 'left'"/>"#, side);
    check_messages(table, &ANY, |nodes| file_with(nodes, &(variable("any", "string") + LEVEL), &rest));
}

#[test]
fn a_list_and_the_declarations_that_join_it() {
    let table = r#"
        <Variable name="level" type="string" values="alert calm suspicious"/> => sound
        <Variable name="level" type="string" values="calm alert"/> => but `calm`, `alert` at t.xml:3; list the same in both
        <Variable name="level" type="string" value="angry"/> => `angry` is not one of the values of `level`
        <Variable name="v" type="string" values="up down" value="dwon"/> => did you mean `down`?
        <Variable name="v" type="int" values="1 2"/> => only a string can have `values`, and this is an int
        <Variable name="v" type="string" values="'up', 'down'"/> => write `values` without quotes
    "#;
    check_messages(table, &ANY, |declared| file_with(&subtree("S"), declared, &template("S", GO, LEVEL)));
}

#[test]
fn a_variable_takes_the_values_and_the_default_of_one_that_joins_it() {
    let with = |nodes: &str| {
        let nodes = format!("<Race>{nodes}{}</Race>", subtree("S"));
        file_with(&nodes, &variable("level", "string"), &template("S", GO, LEVEL))
    };
    assert_eq!(load(&with(GO)).variables[0].initial, Value::String("calm".into()));
    assert_only(&problems(&with(r#"<Check expression="level == 'allert'"/>"#)), "did you mean `alert`?");
}

//! What the long form of an action's parameters demands of a node.

use super::*;
use crate::tree::Catalog;

#[test]
fn required_listed_live_and_output_parameters() {
    let json = r#"{ "version": 2, "actions": {
        "Walk": { "parameters": { "to": "object", "gait": "string" },
                  "details": { "to": { "required": true, "live": true }, "gait": { "values": ["walk", "run"] } } },
        "Find": { "parameters": { "found": "float", "kind": "string" },
                  "details": { "found": { "output": true }, "kind": { "output": true, "values": ["ore", "oil"] } } } } }"#;
    let table = r#"
        <Action behavior="Walk" to="{foe}" gait="run"/> => sound
        <Action behavior="Walk"/> => t.xml:2:19: `Walk` needs the parameter `to`; add that attribute
        <Action behavior="Walk" too="{foe}"/> => `Walk` has no parameter `too`; did you mean `to`?
        <Action behavior="Walk" to="1" gait="rnu"/> => `rnu` is not one of the values of `gait`; did you mean `run`?
        <Action behavior="Walk" to="1" gait="{if(n > 0, 'run', 'fly')}"/> => `fly` is not one of the values of `gait`
        <Action behavior="Walk" to="{1 + random()}"/> => t.xml:2:34: `random` would be rolled again on every tick
        <Action behavior="Find"/> => sound
        <Action behavior="Find" found="{ x }"/> => sound
        <Action behavior="Find" found="x"/> => `found` is an output, so it must be a variable alone, in braces; write `{x}`
        <Action behavior="Find" found="{x + 1}"/> => must be a variable alone
        <Action behavior="Find" found="{(x)}"/> => must be a variable alone
        <Action behavior="Find" found="{xx}"/> => there is no variable `xx`; did you mean `x`?
        <Action behavior="Find" found="{n}"/> => the output `found` gives a float, but `n` is an int
        <Action behavior="Find" found="{most}"/> => `most` is a constant, so nothing can write it
        <Action behavior="Find" kind="{load}"/> => may give `oil`, which is not one of the values of `load`; add it to them
    "#;
    let variables = [variable("foe", "object"), variable("n", "int"), variable("x", "float")].concat()
        + r#"<Constant name="most" type="float"/><Variable name="load" type="string" values="ore wood"/>"#;
    let catalog: Catalog = serde_json::from_str(json).unwrap();
    check_messages(table, &Options { catalog: Some(&catalog), ..ANY }, |nodes| file(nodes, &variables));
}

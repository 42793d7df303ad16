//! Events, functions and constants, and the nodes that came with them.

use super::*;
use crate::tree::Catalog;
use crate::value::Value;

const DECLARED: &str = r#"
    <Event name="noise"><Field name="at" type="object"/><Field name="loud" type="float"/></Event>
    <Event name="order"><Field name="to" type="int"/></Event>
    <Function name="distance" takes="object" type="float"/><Function name="absent" type="bool"/>
    <Function name="min" type="string"/>"#;

const VARIABLES: &str = r#"<Variable name="hp" type="int"/><Variable name="foe" type="object"/>
    <Constant name="fleeAt" type="int" value="30"/>"#;

fn check_nodes(table: &str) {
    let json = r#"{ "version": 2, "actions": { "Go": {} }, "functions": { "distance": {}, "min": {}, "absnet": {} } }"#;
    let catalog: Catalog = serde_json::from_str(json).unwrap();
    let part = template("S", r#"<Set variable="p" value="1"/>"#, r#"<Parameter name="p" type="float"/>"#);
    let options = Options { catalog: Some(&catalog), ..ANY };
    check_messages(table, &options, |nodes| file_with(nodes, VARIABLES, &format!("{DECLARED}{part}")));
}

#[test]
fn events_in_nodes() {
    check_nodes(
        r#"
        <On event="noise" when="noise.loud > 1" best="-distance(noise.at)" restart="true">%</On> => sound
        <On event="noize"><Check expression="noize.loud > 1"/></On> => t.xml:2:12: there is no event `noize`; did you mean `noise`?
        <Send event="explosion"/> => there is no event `explosion`; declare it with an `Event` under `Root`
        <On>%</On> => `On` needs the attribute `event`
        <On event="noise" when="noise.lout > 1">%</On> => t.xml:2:25: there is no variable `noise.lout`; did you mean `noise.loud`?
        <On event="noise" when="noize.loud > 1">%</On> => did you mean `noise.loud`?
        <On event="noise" when="loud > 1">%</On> => did you mean `noise.loud`?
        <On event="noise" when="noise.source != nil">%</On> => add a `Field` `source` to the event
        <Check expression="noise.loud > 1"/> => the fields of `noise` are in reach only in an `On` for it, and below
        <Utility><On event="noise" score="noise.loud">%</On></Utility> => in reach only in an `On`
        <Check expression="foe.hp > 1"/> => `.` is only for the fields of an event
        <On event="noise" when="noise.loud">%</On> => `when` must be a bool, but `noise.loud` is a float
        <On event="noise" best="noise.at">%</On> => `best` must be a number
        <On event="noise" when="random() > 0.5">%</On> => t.xml:2:25: `random` would be rolled again on every tick
        <On event="noise"><Set variable="noise.loud" value="1"/></On> => `noise.loud` is the field of an event, so nothing can write it
        <On event="noise"><SubTree template="S" p="{noise.loud}"/></On> => to pass a copy, bind `{(noise.loud)}`
        <Send event="noise" loud="{hp}" at="{foe}" to="Shared"/> => sound
        <Send event="noise" lout="1"/> => t.xml:2:21: `noise` has no field `lout`; did you mean `loud`?
        <Send event="noise" source="1"/> => `noise` has no field `source`; declare it there, or remove it
        <Send event="noise" loud="very"/> => `very` is not a float
        <Send event="noise" loud="{foe}"/> => `loud` must be a number (int or float), but `foe` is an object
        <Send event="noise" to="squad"/> => `to` cannot be `squad`; it takes `self`, `shared`
        <Send event="order" to="self"/> => warning: `to` has another meaning on a node, so it never reaches `order`; rename the field
        "#,
    );
}

#[test]
fn functions_and_constants_in_nodes() {
    check_nodes(
        r#"
        <Check expression="distance(foe) less fleeAt and min() == 'a'"/> => sound
        <Check expression="distnace(foe) > 1"/> => t.xml:2:20: there is no function `distnace`; did you mean `distance`?
        <Check expression="Distance(foe) > 1"/> => did you mean `distance`?
        <Check expression="canSee(foe)"/> => declare it with a `Function` under `Root`
        <Check expression="distance > 1"/> => to call the function, write `distance()`
        <Check expression="distance() > 1"/> => `distance` takes one argument: `distance(object)`
        <Check expression="min(1, 2) == 'a'"/> => `min` takes no arguments
        <Check expression="distance(foe)"/> => `expression` must be a bool
        <Check expression="absent()"/> => the game supplies no function `absent`; did you mean `absnet`?
        <WaitUntil expression="randomInt(1, 6) == 6"/> => t.xml:2:24: `randomInt` would be rolled again
        <Repeat count="random(2, 4)">%</Repeat> => warning: `count` must be a whole number, which `random(2, 4)` hardly ever is; use `randomInt
        <Check expression="hp less fleAt"/> => did you mean `fleeAt`?
        <Set variable="fleeAt" value="1"/> => t.xml:2:16: `fleeAt` is a constant, so nothing can write it; declare it as a `Variable`
        <ForEach in="foe" as="fleeAt">%</ForEach> => `fleeAt` is a constant, so nothing can write it
        <SubTree template="S" p="{fleeAt}"/> => `p` is bound to `fleeAt`, which is a constant, so nothing can write it
        <SubTree template="S" p="{(fleeAt)}"/> => sound
        "#,
    );
}

#[test]
fn attributes_of_the_other_nodes() {
    check_nodes(
        r#"
        <Commit unless="hp">%</Commit> => `unless` must be a bool
        <Commit unless="random() > 0.5">%</Commit> => `random` would be rolled again
        <Slot count="2">%</Slot> => `Slot` needs the attribute `name`
        <Slot name="melee" count="1.5">%</Slot> => `count` must be a whole number, 0 or more, not 1.5
        <Slot name="{foe}">%</Slot> => `name` is plain text, and never an expression
        <ForEach in="hp" as="foe">%</ForEach> => `in` must be an object that holds a Lua list, but `hp` is an int
        <ForEach in="{foe}" as="hp">%</ForEach> => `in` is an expression already; remove the braces
        <ForEach in="foe" as="{hp}">%</ForEach> => there is no variable `{hp}`; remove the braces
        <ForEach in="foe" as="hq">%</ForEach> => t.xml:2:23: there is no variable `hq`; did you mean `hp`?
        <Every seconds="-1">%</Every> => `seconds` must be a number of seconds, 0 or more
        <Cooldown seconds="1" after="failur">%</Cooldown> => `after` cannot be `failur`; did you mean `failure`?
        <Cooldown seconds="1" after="success">%</Cooldown> => it takes `start`, `failure`, `any`
        <Cooldown seconds="1" shared="true">%</Cooldown> => add `name`, or remove `shared`
        <Random repeats="never">%</Random> => write `true` or `false`
        "#,
    );
}

#[test]
fn declarations_under_root() {
    let table = r#"
        <Event name="e" keep="-1"/> => `keep` must be a number of seconds, 0 or more
        <Event name="e" keeps="1"/> => `Event` has no attribute `keeps`; did you mean `keep`?
        <Event name="big noise"/> => `big noise` cannot name an event
        <Event/> => `Event` needs the attribute `name`
        <Event name="e"><Feild name="a" type="int"/></Event> => `Event` has no element `Feild`; did you mean `Field`?
        <Event name="e"><Field name="a" type="trigger"/></Event> => `a` is a field, so it cannot be a trigger
        <Event name="e"><Field name="a" type="int" value="x"/></Event> => `x` is not an int
        <Event name="e"><Field name="a" type="int"/><Field name="a" type="int"/></Event> => `a` is declared already
        <Event name="e" description="One."/><Event name="e"/> => sound
        <Event name="e" keep="1"/><Event name="e"/> => the event `e` is declared differently at t.xml:3
        <Function name="f" type="flaot"/> => there is no type `flaot`; did you mean `float`?
        <Function name="f" takes="int, objct" type="int"/> => there is no type `objct`; did you mean `object`?
        <Function name="f" takes="trigger" type="int"/> => only a variable can be a trigger
        <Function name="f"/> => `Function` needs the attribute `type`
        <Function name="not" type="int"/> => `not` cannot name a function, as it is a keyword
        <Function name="f" type="int"/><Function name="f" type="float"/> => the function `f` is declared differently
        <Constant name="c" type="int"/> => `Root` has no element `Constant`; declare it in a `BlackBoard`
        <BlackBoard><Event name="e"/></BlackBoard> => `BlackBoard` has no element `Event`; declare it directly under `Root`
    "#;
    check_messages(table, &ANY, |declared| file_with(GO, "", declared));
}

#[test]
fn declarations_in_a_blackboard() {
    let table = r#"
        <Constant name="c" type="object"/> => `c` is a constant, so it cannot be an object
        <Constant name="c" type="trigger"/> => `c` is a constant, so it cannot be a trigger
        <Constant name="c" type="int" sensor="S"/> => `Constant` has no attribute `sensor`
        <Constnat name="c" type="int"/> => did you mean `Constant`?
        <Constant name="joined" type="int"/> => `joined` is a variable here, but a constant at t.xml:3
        <Variable name="v" type="int" stagger="true"/> => `stagger` spreads the calls of a sensor; add `sensor`
        <Variable name="seen" type="bool" sensor="S" stagger="true"/> => warning: `stagger` does nothing without an `interval`
    "#;
    let part = template("S", r#"<Check expression="seen"/>"#, &(variable("joined", "int") + &variable("seen", "bool")));
    check_messages(table, &ANY, |declared| file_with(&subtree("S"), declared, &part));
}

#[test]
fn the_option_constants_is_checked_against_the_files() {
    let declared = format!(r#"{VARIABLES}<Constant name="pace" type="string" values="slow fast"/>"#);
    let with = |name: &str, value: Value| {
        one(&[("t.xml", &file(GO, &declared))], &Options { constants: &[(name.into(), value)], ..ANY })
    };
    assert_eq!(with("fleeAt", Value::Float(50.0)).0.trees[0].variables[2].initial, Value::Int(50));
    for (name, value, part) in [
        (
            "fleAt",
            Value::Int(1),
            "the option `constants` has `fleAt`, but there is no such constant; did you mean `fleeAt`?",
        ),
        ("hp", Value::Int(1), "it is a variable, so declare it as a `Constant`"),
        ("fleeAt", Value::Float(0.5), "t.xml:4:21: `fleeAt` is an int, but the option `constants` gives it `0.5`"),
        ("fleeAt", Value::Int((1 << 53) + 1), "an int is within ±2^53"),
        (
            "pace",
            Value::String("fats".into()),
            "`fats` is not one of the values of `constants.pace`; did you mean `fast`?",
        ),
    ] {
        assert_only(&with(name, value).1, part);
    }
}

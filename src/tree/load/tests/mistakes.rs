//! Each mistake gets one message, in the right place.

use super::*;
use crate::expression::Expr;
use crate::tree::testing::load;
use crate::tree::{Catalog, Detail};
use crate::value::{Type, Value};

const VARIABLES: &str =
    r#"<Variable name="hp" type="int"/><Variable name="hit" type="trigger"/><Variable name="mood" type="string"/>"#;

fn catalog() -> Catalog {
    let json = r#"{ "version": 1, "sensors": { "Sees": {} }, "shared": { "alarm": "bool" }, "actions": {
        "Go": {}, "Old": {}, "Walk": { "parameters": { "speed": "float", "anim": "string", "to": "object" } } } }"#;
    let mut catalog: Catalog = serde_json::from_str(json).unwrap();
    catalog.actions.get_mut("Old").unwrap().fault = Some("`Old` has `update`; write `Update`".into());
    catalog
}

fn in_game(xml: &str) -> (Compiled, Vec<String>) {
    one(&[("t.xml", xml)], &Options { catalog: Some(&catalog()), scripts: true, constants: &[] })
}

fn check_table(table: &str, into_file: impl Fn(&str) -> String) {
    check_messages(table, &Options { catalog: Some(&catalog()), ..ANY }, |text| into_file(&text.replace('*', GO)));
}

#[test]
fn in_nodes() {
    let table = r#"
        <Sequense>*</Sequense> => t.xml:2:2: there is no node `Sequense`; did you mean `Sequence`?
        <Flee/> => write `<Action behavior="Flee"/>`
        <Randum><Action behavior="Go" weight="2"/></Randum> => did you mean `Random`?
        <Sequence/> => `Sequence` needs at least one child
        <Invert/> => `Invert` needs a child
        <Invert>*<Wait seconds="1"/></Invert> => t.xml:2:33: `Invert` takes one child
        <Wait seconds="1">*</Wait> => `Wait` takes no child
        ** => `BehaviorTree` takes one child
        <!-- --> => the template `T` is empty
        <Invert><Wat disabled="TRUE"/></Invert> => all are disabled
        <Action behavior="Go" disabled="yes"/> => write `true` or `false`
        <Wait/> => `Wait` needs the attribute `seconds`
        <Wait secnds="1"/> => t.xml:2:7: `Wait` has no attribute `secnds`; did you mean `seconds`?
        <Wait seconds=" "/> => `seconds` is empty
        <Wait seconds="1" Seconds="2"/> => `seconds` is given twice
        <Wait seconds="1 - 2"/> => `seconds` must be a number of seconds, 0 or more, not -1
        <Wait seconds="0/0"/> => not NaN
        <Wait seconds="{hp}"/> => remove the braces
        <Wait seconds="hit"/> => `seconds` must be a number (int or float), but `hit` is a bool
        <Repeat count="1.5">*</Repeat> => must be a whole number
        <Sequence resume="hit">*</Sequence> => write `true` or `false`
        <Check expression="hp"/> => `expression` must be a bool, but `hp` is an int
        <Check expression="1 &lt; hq"/> => t.xml:2:27: there is no variable `hq`; did you mean `hp`?
        <WaitUntil expression="random() > 0.5"/> => t.xml:2:24: `random` would be rolled again
        <Condition expression="alarm or hit">*</Condition> => t.xml:2:33: warning: `hit` is a trigger
        <Parallel success="2">*</Parallel> => warning: `success` is more than the number of children, which is 1
        <Utility>*</Utility> => needs the attribute `score`
        <Utility><Action behavior="Go" score="random()"/></Utility> => `random` would be rolled again
        <Random><Action behavior="Go" score="1"/></Random> => `score` is only for a child of `Utility`
        <Random><Action behavior="Go" weight="-1"/></Random> => `weight` must be a finite number, 0 or more
        <Action behavior="Go" Weight="1"/> => `weight` is only for a child of `Random`
        <Invert id="a"><Wait seconds="1" id="a"/></Invert> => t.xml:2:38: the id `a` is in use already
        <Set variable="hq" value="1"/> => there is no variable `hq`; did you mean `hp`?
        <Set variable="hp" value="hp / 2"/> => `hp` must be an int, but `hp / 2` is a float; round it
        <Set variable="mood" value="angry"/> => there is no variable `angry`; for text, write `'angry'`
        <Action behaviour="Go"/> => `behavior` is missing; did you mean it by `behaviour`?
        <Action behavior="go"/> => there is no action `go`; did you mean `Go`?
        <Action behavior="Old"/> => t.xml:2:19: `Old` has `update`
        <Action behavior="Go" to=" {hq}"/> => t.xml:2:29: there is no variable `hq`
        <Action behavior="Go" to="{hp"/> => warning: this is passed on as text
        <Action behavior="Walk" Speed="1"/> => `Walk` has no parameter `Speed`; did you mean `speed`?
        <Action behavior="Walk" speed="2,5"/> => decimal comma
        <Action behavior="Walk" anim="{hp}"/> => `anim` must be a string
        <SubTree template="Nowhere" to="1"/> => there is no template `Nowhere`
        <Invert><SubTree template="T"/></Invert> => cycle, which would never end: `T` -> `T`
    "#;
    check_table(table, |nodes| file(nodes, VARIABLES));
}

#[test]
fn in_declarations_without_a_second_message_where_the_variable_is_used() {
    let table = r#"
        <Variable name="n" type="flaot"/> => there is no type `flaot`; did you mean `float`?
        <Variable name="n"/> => needs the attribute `type`
        <Varaible name="n" type="int"/> => did you mean `Variable`?
        <Variable name="n" type="int" value="1.5"/> => for `n`,
        <Variable name="n" type="int"/><Parameter name="n" type="float"/> => `n` is declared already, at t.xml:3
        <Variable name="n" type="int"/><Variable name="set" type="int"/> => `set` cannot name a variable
        <Variable name="n" type="int" sensor="Seas"/> => there is no sensor `Seas`; did you mean `Sees`?
        <Variable name="n" type="int" sensor="Sees" interval="-1"/> => 0 or more
        <Variable name="n" type="int" interval="1"/> => add `sensor`
        <Variable name="n" type="int" sensr="Sees" interval="1"/> => did you mean `sensor`?
        <Variable name="n" type="int"/><Variable name="t" type="trigger" sensor="Sees"/> => cannot have a sensor
        <Parameter name="n" type="int" sensor="Sees"/> => `Parameter` has no attribute `sensor`
        <Variable name="n" type="int"/><Parameter name="id" type="int"/> => warning: a `SubTree` cannot bind `id`
    "#;
    check_table(table, |variables| file(r#"<Check expression="n > 0"/>"#, variables));
}

#[test]
fn around_the_templates() {
    let table = r#"
        <Inclde filename="a.xml"/> => `Root` has no element `Inclde`; did you mean `Include`?
        <Include/> => needs the attribute `filename`
        <Include filename="a.xml"/> => cannot read `a.xml`: no such file
        <Include filename="./t.xml"/> => cycle: t.xml -> t.xml
        <Script filename="a.lua" entry="f"/> => `Script` has no attribute `entry`
        <BlackBoard><Variable name="t" type="trigger"/></BlackBoard> => shared trigger
        <BlackBoard><Variable name="t" type="bool" sensor="Sees"/></BlackBoard> => is shared, so it cannot have a sensor
        <BlackBoard><Parameter name="t" type="bool"/></BlackBoard> => only a template has
        <BlackBoard><Variable name="alarm" type="int"/></BlackBoard> => but a bool on the game's shared blackboard
        <BehaviorTemplate name="U"/> => needs a `BehaviorTree`
        <BehaviorTemplate name="U"><BehaviourTree/></BehaviorTemplate> => did you mean `BehaviorTree`?
        <BehaviorTemplate><BehaviorTree/></BehaviorTemplate> => needs the attribute `name`
        <BehaviorTemplate name="T"><BehaviorTree/></BehaviorTemplate> => there is a template `T` already
        <BehaviorTemplate name="U"><BehaviorTree/><BehaviorTree/></BehaviorTemplate> => only one `BehaviorTree`
        <BehaviorTemplate name="U"><BehaviorTree/><Script filename="a"/></BehaviorTemplate> => attribute `entry`
    "#;
    check_table(table, |extra| root(&[&template("T", GO, ""), extra]));
}

#[test]
fn in_the_root() {
    assert_only(&problems(r#"<Root version="2"><Novelty/></Root>"#), "version `2`, but only version 1 can be read");
    assert_only(&problems("<Tree/>"), "must be `Root`");
    assert_only(&problems(r#"<Root version="1.0" xmlns="x" xmlns:xsi="y" xsi:z="" _note=""/>"#), "has no template");
}

#[test]
fn all_are_reported_in_one_pass_in_file_order() {
    let nodes =
        "<Sequense>\n<Action behavior=\"No\"/>\n<SubTree template=\"T\"/>\n<Check expression=\"hq\"/></Sequense>";
    let (_, problems) = in_game(&file(nodes, r#"<Variable name="hp" type="int" value="x"/>"#));
    let lines: Vec<_> = problems.iter().map(|problem| &problem[..8]).collect();
    assert_eq!(lines, ["t.xml:2:", "t.xml:3:", "t.xml:4:", "t.xml:5:", "t.xml:6:"]);
}

#[test]
fn a_disabled_node_is_gone_with_the_parents_that_it_leaves_empty() {
    let off = r#"<Sequence><Invert><Junk id="a" disabled="true"/></Invert></Sequence>"#;
    let tree = load(&file(&format!(r#"<INVERT ID="a" disabled="false">{off}{GO}</invert>"#), ""));
    assert_eq!(tree.nodes.iter().map(|node| node.kind.name()).collect::<Vec<_>>(), ["Invert", "Action"]);
}

#[test]
fn parameters_take_their_declared_types_or_the_ones_that_they_read_as() {
    let values = |action: &str| {
        let tree = in_game(&file(action, VARIABLES)).0.trees.remove(0);
        let Detail::Action { parameters, .. } = &tree.nodes[0].detail else { panic!("no action") };
        parameters.iter().map(|parameter| (parameter.ty, parameter.value.expr.clone())).collect::<Vec<_>>()
    };
    let literal = |value: Value| (value.ty(), Expr::Literal(value));
    assert_eq!(
        values(r#"<Action behavior="Go" a="2" b="True" c="run" d="{hp}" label="l" _e="1"/>"#),
        [
            literal(Value::Int(2)),
            literal(Value::Bool(true)),
            literal(Value::String("run".into())),
            (Type::Int, Expr::Variable(0))
        ]
    );
    assert_eq!(
        values(r#"<Action behavior="Walk" speed="2" anim="3" to="nil"/>"#),
        [Value::Float(2.0), Value::String("3".into()), Value::Nil].map(literal)
    );
}

#[test]
fn a_file_of_another_tool_or_of_an_unfinished_merge_gets_one_message() {
    let steps = r#"<Sequence><Say text="{line}"/><Say text="hi"/></Sequence>"#;
    let nodes = r#""1": {"name": "Wait <milliseconds>ms", "children": []}, "#.repeat(200);
    let sides = format!("<<<<<<< HEAD\r\n{GO}\r\n=======\r\n<Wait seconds=\"1\"/>\r\n>>>>>>> tuning");
    for (text, message) in [
        (format!(r#"<root BTCPP_format="4"><BehaviorTree ID="A">{steps}</BehaviorTree></root>"#), "BehaviorTree.CPP"),
        (format!(r#"<root><BehaviorTree ID="A">{steps}</BehaviorTree><TreeNodesModel/></root>"#), "BehaviorTree.CPP"),
        (r#"<behavior name="a" agenttype="Npc" version="5"><node class="Noop" id="0"/></behavior>"#.into(), "behaviac"),
        (r#"<Behavior Version="5"><Node Class="Behaviac.Design.Nodes.Behavior"/></Behavior>"#.into(), "behaviac"),
        (
            format!("\u{FEFF}\n{{\"root\": \"1\", \"nodes\": {{{nodes}}}}}\n"),
            "2:1: this file is JSON, like a tree of behavior3",
        ),
        (r#"{"version": 1, "actions": {}}"#.into(), "this file is JSON, but a tree file is XML"),
        (file(&sides, ""), "t.xml:2:1: the file has git's conflict markers"),
        (file(&sides.replace("<<<<<<< HEAD\r\n", ""), ""), "t.xml:3:1: the file has git's conflict markers"),
    ] {
        assert_only(&problems(&text), message);
    }
    assert_eq!(problems(&file(&format!("<!--\n{sides}\n-->{GO}"), "")), [""; 0]);
}

use super::*;
use crate::tree::testing::load;
use crate::tree::{Detail, Home, Tree};
use crate::value::Value;

const STEP: &str = r#"<Parameter name="step" type="float" value="1"/>"#;
const BUMP: &str = r#"<Set variable="step" value="step * 2"/>"#;

fn names(tree: &Tree) -> Vec<(&str, Home)> {
    tree.variables.iter().map(|variable| (&*variable.name, variable.home)).collect()
}

#[test]
fn a_variable_alone_is_that_variable_and_anything_else_is_private() {
    let uses = r#"<Sequence><SubTree template="S" step="{ x }"/><SubTree template="S" step="{(x)}"/>
                  <SubTree template="S" step="5"/><SubTree template="S"/></Sequence>"#;
    let tree = load(&root(&[&template("T", uses, &variable("x", "float")), &template("S", BUMP, STEP)]));
    let private = [3, 5, 7].map(|node| ("step", Home::Private(node)));
    assert_eq!(names(&tree), [[("x", Home::Own)].as_slice(), &private].concat());
    let assigned = [2, 4, 6, 8].map(|node| match tree.node(node).detail {
        Detail::Set { variable } => variable,
        _ => panic!("no Set"),
    });
    assert_eq!(assigned, [0, 1, 2, 3]);
    let given = [1, 3, 5, 7].map(|node| match &tree.node(node).detail {
        Detail::SubTree { bindings, .. } => bindings.iter().map(|binding| &*binding.value.text).collect::<String>(),
        _ => panic!("no SubTree"),
    });
    assert_eq!(given, ["", "(x)", "5", "1"]);
}

#[test]
fn bindings_are_checked_and_a_repeated_mistake_is_reported_once() {
    let with = |binding: &str, body: &str| {
        let uses = format!(r#"<Race><SubTree template="S" {binding}/><SubTree template="S"/></Race>"#);
        let declared = format!(r#"{STEP}<Parameter name="to" type="object"/>{}"#, variable("calls", "int"));
        problems(&root(&[&template("T", &uses, &variable("n", "int")), &template("S", body, &declared)]))
    };
    assert_only(&with(r#"stpe="1""#, GO), "`S` has no parameter `stpe`; did you mean `step`?");
    assert_only(&with(r#"step="maybe""#, BUMP), "for `step`,");
    assert_only(&with(r#"calls="1""#, GO), "declare it as a `Parameter`");
    assert_only(&with(r#"to="{n}""#, GO), "`to` is an object, but `n` is an int");
    assert_only(&with(r#"step="{n}""#, r#"<Set variable="step" value="0.5"/>"#), "`n` must be an int");
    assert_only(&with("", r#"<Check expression="nope"/>"#), "there is no variable `nope`");
}

#[test]
fn a_parameter_is_not_seen_from_a_subtree_further_down() {
    let parts = [template("T", &subtree("S"), ""), template("S", &subtree("U"), STEP), template("U", BUMP, "")];
    assert!(problems(&root(&[&parts.concat()]))[0].contains("there is no variable `step`"));
}

#[test]
fn variables_join_by_name_and_the_user_gives_the_value() {
    let with = |inner: &str| {
        let outer = r#"<Variable name="n" type="int" value="1" sensor="A"/>"#;
        root(&[&template("T", &subtree("S"), outer), &template("S", GO, inner)])
    };
    let tree = load(&with(r#"<Variable name="m" type="int"/><Variable name="n" type="int" value="2"/>"#));
    assert_eq!(names(&tree), [("n", Home::Own), ("m", Home::Own)]);
    assert_eq!(tree.variables[0].initial, Value::Int(1));
    assert_only(&problems(&with(&variable("n", "bool"))), "`n` is a bool here, but an int at t.xml:1");
    assert_only(&problems(&with(r#"<Variable name="n" type="int" sensor="B"/>"#)), "has the sensor `A` already");
}

#[test]
fn each_script_runs_once_after_those_of_all_its_users() {
    let scripted = |name: &str, uses: &[&str]| {
        let nodes = format!("<Race>{GO}{}</Race>", uses.iter().map(|name| subtree(name)).collect::<String>());
        let script = format!(r#"<Script filename="s.lua" entry="{name}"/><BlackBoard>"#);
        template(name, &nodes, "").replace("<BlackBoard>", &script)
    };
    let leaves = [scripted("A", &[]), scripted("C", &[])].concat();
    let tree = load(&root(&[&scripted("T", &["A", "B", "C", "B"]), &scripted("B", &["A"]), &leaves]));
    let order: Vec<_> = tree.scripts.iter().map(|script| (script.entry.as_deref().unwrap(), script.main)).collect();
    assert_eq!(order, [("T", true), ("B", false), ("A", false), ("C", false)]);
    assert_eq!(tree.scripts[0].paths, ["s.lua", "Script/s.lua"]);
}

#[test]
fn a_wholly_disabled_subtree_is_gone_but_an_empty_one_is_a_mistake() {
    let with = |body: &str| {
        let nodes = format!("<Race><Invert>{}</Invert>{GO}</Race>", subtree("S"));
        all(&[("t.xml", &root(&[&template("T", &nodes, ""), &template("S", body, "")]))])
    };
    let (compiled, problems) = with(r#"<Wait disabled="true"/>"#);
    assert_eq!((compiled.trees.len(), compiled.trees[0].nodes.len(), problems.len()), (1, 2, 0));
    assert_only(&with("").1, "the template `S` is empty");
}

#[test]
fn a_subtree_may_read_its_users_variables() {
    let with = |declared: &str| {
        let part = template("S", r#"<Check expression="ready"/>"#, "");
        all(&[("t.xml", &root(&[&part, &template("T", &subtree("S"), &variable(declared, "bool"))]))])
    };
    let (compiled, problems) = with("ready");
    assert_eq!((compiled.trees.len(), &*compiled.trees[0].name, problems.len()), (1, "T", 0));
    assert_only(&with("reedy").1, "did you mean `reedy`?");
}

#[test]
fn uses_share_an_expression_only_where_it_reads_the_same_variables() {
    let bindings = ["a={x} b={x}", "a={x} b={x}", "a={x} b={y}", "a={n} b={n}", "a={y} b={x}"];
    let uses = bindings.map(|it| format!(r#"<SubTree template="S" {}/>"#, it.replace('{', "\"{").replace('}', "}\"")));
    let own = [variable("x", "float"), variable("y", "float"), variable("n", "int")].concat();
    let parameters = r#"<Parameter name="a" type="float"/><Parameter name="b" type="float"/>"#;
    let part = template("S", r#"<Wait seconds="max(b, -a) + b"/>"#, parameters);
    let tree = load(&root(&[&template("T", &format!("<Race>{}</Race>", uses.concat()), &own), &part]));
    let formulas: Vec<_> = tree.nodes.iter().flat_map(|node| node.formulas()).collect();
    let read: Vec<Vec<_>> = formulas.iter().map(|formula| formula.expr.variables().collect()).collect();
    assert_eq!(read, [[0, 0, 0], [0, 0, 0], [1, 0, 1], [2, 2, 2], [0, 1, 0]]);
    assert_eq!([formulas[2].ty.name(), formulas[3].ty.name(), formulas[4].ty.name()], ["float", "int", "float"]);
    assert!(std::ptr::eq(&formulas[0].expr, &formulas[1].expr));
}

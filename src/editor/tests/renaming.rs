use super::{Bench, template};
use serde_json::json;

/// `@` stands for the name wherever it must follow. The first file has the declaration that is renamed.
fn assert_renames(files: &[(&str, String)]) {
    let before: Vec<_> = files.iter().map(|(path, text)| (*path, text.replace('@', "hp"))).collect();
    let bench = Bench::new(&before.iter().map(|(path, text)| (*path, text.as_str())).collect::<Vec<_>>());
    let is_declaration = |item: &&serde_json::Value| item["attributes"][0] == json!(["name", "hp"]);
    let id = bench.elements(files[0].0).iter().find(is_declaration).unwrap()["id"].clone();
    bench.ask("edit", json!({ "do": "rename", "id": id, "name": "生命" }));
    for (path, text) in files {
        assert_eq!(bench.saved(path), text.replace('@', "生命"));
    }
    bench.ask("undo", json!({}));
    for (path, text) in &before {
        assert_eq!(&bench.saved(path), text);
    }
}

const VARIABLE: &str = "<Variable name='@' type='float'/>";
const OTHER: &str = "<Variable name='hp' type='float'/>";

#[test]
fn a_variable_is_renamed_in_code_and_nowhere_else() {
    let nodes = "<Utility label='hp'>
        <Check expression=\"@ &#60; hpMax and word == 'hp' and (@ +\" score='@'/>
        <Set variable='@' value='min(@, 1)'/>
        <Action behavior='hp' id='hp' plain='hp' given='{@}' _own='{hp}' disabled='true'/>
        </Utility>";
    assert_renames(&[
        ("a.xml", template("A", nodes, VARIABLE)),
        ("b.xml", template("B", "<Wait seconds='hp'/>", OTHER)),
    ]);
}

#[test]
fn a_variable_is_renamed_in_the_subtrees_that_it_joins() {
    let nodes = "<Race><SubTree template='Joins'/><SubTree template='Leans'/><SubTree template='Own' hp='{@}'/></Race>";
    assert_renames(&[
        ("a.xml", template("A", nodes, VARIABLE)),
        ("joins.xml", template("Joins", "<Wait seconds='@'/>", VARIABLE)),
        ("leans.xml", template("Leans", "<Wait seconds='@'/>", "")),
        ("lends.xml", template("Lends", "<SubTree template='Leans'/>", VARIABLE)),
        ("own.xml", template("Own", "<Wait seconds='hp'/>", "<Parameter name='hp' type='float'/>")),
    ]);
}

#[test]
fn a_shared_variable_is_renamed_for_its_race() {
    assert_renames(&[
        (
            "RaceGlobal.xml",
            format!(
                "<Root><BlackBoard race='X'>{VARIABLE}</BlackBoard><BlackBoard race='Y'>{OTHER}</BlackBoard></Root>"
            ),
        ),
        ("a.xml", template("A' race='X", "<Wait seconds='@'/>", "")),
        ("b.xml", template("B' race='X", "<Wait seconds='hp'/>", OTHER)),
        ("c.xml", template("C' race='Y", "<Wait seconds='hp'/>", "")),
    ]);
}

#[test]
fn a_parameter_is_renamed_where_it_is_bound() {
    assert_renames(&[
        ("a.xml", template("A", "<Wait seconds='@'/>", "<Parameter name='@' type='float'/>")),
        ("b.xml", template("B", "<SubTree template='A' @='{hp}'/>", OTHER)),
    ]);
}

#[test]
fn a_template_is_renamed_where_it_is_used() {
    assert_renames(&[
        ("a.xml", template("@", "<Action behavior='hp'/>", "")),
        ("b.xml", template("B", "<SubTree Template='@'/>", "")),
        ("elsewhere/c.xml", template("hp", "<SubTree template='hp'/>", "")),
    ]);
}

#[test]
fn a_name_that_is_taken_or_not_allowed_is_refused() {
    let board = "<Variable name='a' type='int'/><Variable name='b' type='int'/>";
    let bench = Bench::new(&[("t.xml", &template("T", "", board)), ("u.xml", &template("U", "", ""))]);
    for (word, name, reason) in
        [("a", "b", "already"), ("a", "and", "keyword"), ("a", "", "needs"), ("T", "U", "already")]
    {
        let refusal = bench.refusal("edit", json!({ "do": "rename", "id": bench.id("t.xml", word), "name": name }));
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_rename_reaches_an_included_file_that_uses_its_includers_template() {
    let includer =
        template("@", "<Wait seconds='1'/>", "").replace("<Root>", "<Root><Include filename='parts/b.xml'/>");
    assert_renames(&[("a.xml", includer.clone()), ("parts/b.xml", template("B", "<SubTree template='@'/>", ""))]);
    let bench = Bench::new(&[("a.xml", &includer.replace('@', "A")), ("parts/b.xml", &template("B", "", ""))]);
    let edit = json!({ "do": "rename", "id": bench.id("parts/b.xml", "B"), "name": "A" });
    assert!(bench.refusal("edit", edit).contains("already"));
}

#[test]
fn a_subtrees_parameter_or_variable_does_not_take_a_name() {
    let board = "<Parameter name='target' type='float'/><Variable name='hp' type='float'/>";
    for (name, ty) in [("target", "bool"), ("hp", "float")] {
        let user = template("A", "<SubTree template='B'/>", "<Variable name='new' type='bool'/>");
        let bench = Bench::new(&[("a.xml", &user), ("b.xml", &template("B", "<Wait seconds='target + hp'/>", board))]);
        bench.ask("edit", json!({ "do": "rename", "id": bench.id("a.xml", "new"), "name": name }));
        assert_eq!(bench.saved("a.xml"), user.replace("new", name).replace("bool", ty));
    }
}

#[test]
fn scripts_follow_where_they_use_the_blackboard_and_other_mentions_are_named() {
    let shared = format!("<Root><BlackBoard race='X'>{OTHER}</BlackBoard><Script filename='x.lua'/></Root>");
    let script = "function GlobalBBUpdate_X(b) b.hp = b['hp'] + unit.hp end";
    let bench = Bench::new(&[("RaceGlobal.xml", &shared), ("x.lua", script)]);
    let id = bench.id("RaceGlobal.xml", "hp");
    let rename = |name| bench.ask("edit", json!({ "do": "rename", "id": id, "name": name }))["notice"].take();
    assert!(rename("生命").is_null());
    assert_eq!(bench.saved("x.lua"), "function GlobalBBUpdate_X(b) b[\"生命\"] = b['生命'] + unit.hp end");
    bench.write("x.lua", "copy('生命')");
    bench.ask("refresh", json!({}));
    assert!(rename("life").as_str().unwrap().contains("`生命` is still in `x.lua`"));
}

fn under_root(declarations: &str, file: &str) -> String {
    file.replace("<Root>", &format!("<Root>{declarations}"))
}

#[test]
fn events_fields_functions_and_constants_are_renamed_where_they_are_used() {
    let nodes = "<On event='E' when='E.F > C and G(1)'><Send event='E' F='{E.F + C}'/></On>";
    let declarations =
        "<Event name='E'><Field name='F' type='float'/></Event><Function name='G' takes='int' type='bool'/>";
    let file = under_root(declarations, &template("A", nodes, "<Constant name='C' type='float'/>"));
    for letter in ['E', 'F', 'G', 'C'] {
        let is_name = |at: usize| !file.as_bytes()[at + 1].is_ascii_lowercase();
        let marked = file.char_indices().map(|(at, it)| if it == letter && is_name(at) { '@' } else { it });
        assert_renames(&[("a.xml", marked.collect())]);
    }
}

#[test]
fn a_candidate_is_renamed_in_the_lists_and_strings_that_choose_it() {
    let nodes = "<Sequence><Set variable='job' value=\"'@'\"/><SubTree template='{job}'/></Sequence>";
    let user = template("A", nodes, "<Variable name='job' type='string' value='@' values='Rest, @'/>");
    assert_renames(&[
        ("b.xml", template("@", "<Wait/>", "")),
        ("a.xml", user),
        ("c.xml", template("Rest", "<Wait/>", "")),
    ]);
}

#[test]
fn a_candidate_keeps_a_name_that_a_list_can_hold_and_knows_its_users() {
    let user = template("A", "<SubTree template='{job}' among='Job* Rest'/>", "<Variable name='job' type='string'/>");
    let bench = Bench::new(&[
        ("a.xml", &user),
        ("b.xml", &template("JobDig", "<Wait/>", "")),
        ("c.xml", &template("Rest", "<Wait/>", "")),
    ]);
    let (dig, rest) = (bench.id("b.xml", "JobDig"), bench.id("c.xml", "Rest"));
    assert_eq!(bench.ask("users", json!({ "id": dig })), json!(["A"]));
    let refusal = bench.refusal("edit", json!({ "do": "rename", "id": rest, "name": "Lie down" }));
    assert!(refusal.ends_with("cannot hold a space"), "{refusal}");
    let answer = bench.ask("edit", json!({ "do": "rename", "id": dig, "name": "Dig" }));
    assert_eq!(answer["notice"], "`Dig` no longer matches `Job*`; add it to that `among`");
}

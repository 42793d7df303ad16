use super::{Bench, template};
use behavior_tree::random::Random;
use serde_json::{Value, json};

const NODES: &str = "<Utility>
  <!-- first -->
  <Condition expression='a && b<3' score='2'>
    <Action behavior='Go' id='go' _note='mine'/>
  </Condition>
  <Wait seconds='1' score='1'/> <!-- last -->
</Utility>";

fn bench() -> (Bench, String) {
    let text = template("T", NODES, "<Variable name='a' type='bool'/><Variable name='b' type='int'/>");
    (Bench::new(&[("t.xml", &text)]), text)
}

#[test]
fn a_wrapper_takes_over_the_score_and_gives_it_back() {
    let (bench, text) = bench();
    let wrap = json!({ "do": "wrap", "id": bench.id("t.xml", "Wait"), "draft": { "name": "Invert" } });
    let wrapper = bench.ask("edit", wrap)["focus"].clone();
    let wrapped = "<Invert score=\"1\">\n    <Wait seconds='1'/> <!-- last -->\n  </Invert>";
    assert_eq!(bench.saved("t.xml"), text.replace("<Wait seconds='1' score='1'/> <!-- last -->", wrapped));
    bench.ask("edit", json!({ "do": "unwrap", "id": wrapper }));
    assert_eq!(bench.saved("t.xml"), text);
}

#[test]
fn a_copy_is_well_formed_and_goes_without_the_id() {
    let (bench, text) = bench();
    bench.ask("edit", json!({ "do": "duplicate", "id": bench.id("t.xml", "Condition") }));
    let copy = "<!-- first -->\n  <Condition expression='a &amp;&amp; b&lt;3' score='2'>\n    \
        <Action behavior='Go' _note='mine'/>\n  </Condition>\n  <Wait";
    assert_eq!(bench.saved("t.xml"), text.replace("<Wait", copy));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let (bench, _) = bench();
    let (id, inner) = (bench.id("t.xml", "Condition"), bench.id("t.xml", "Go"));
    let place = json!({ "side": "inside", "target": inner });
    for (edit, reason) in [
        (json!({ "do": "move", "id": id, "place": place }), "into itself"),
        (json!({ "do": "paste", "place": place, "text": "some words" }), "holds no nodes"),
        (json!({ "do": "paste", "place": place, "text": "<Wait/></Root><Root>" }), "holds no nodes"),
        (json!({ "do": "set", "id": id, "name": "a='' b", "value": "" }), "cannot be a name"),
        (json!({ "do": "set", "id": id, "name": "label", "value": "\u{0}" }), "control character"),
        (json!({ "do": "add", "place": place, "draft": { "name": "A/><B" } }), "cannot be a name"),
        (json!({ "do": "remove", "id": bench.id("t.xml", "Root") }), "root"),
        (json!({ "do": "remove", "id": 0 }), "no longer there"),
        (json!({ "do": "explode" }), "malformed"),
    ] {
        let refusal = bench.refusal("edit", edit);
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert_eq!(bench.file("t.xml")["dirty"], false);
    assert_eq!(bench.ask("refresh", json!({}))["snapshot"]["canUndo"], false);
}

#[test]
fn a_name_that_the_encoding_cannot_hold_is_refused() {
    let text = format!("<?xml version='1.0' encoding='latin1'?>{}", template("T", "<Action behavior='Go'/>", ""));
    let bench = Bench::new(&[("t.xml", &text)]);
    let edit = json!({ "do": "set", "id": bench.id("t.xml", "Go"), "name": "速度", "value": "1" });
    assert!(bench.refusal("edit", edit).contains("could not be saved as windows-1252"));
    bench.set("t.xml", "Go", "label", "矿");
    assert_eq!(bench.saved("t.xml"), text.replace("'Go'", "'Go' label='&#30719;'"));
}

#[test]
fn a_problem_is_found_on_its_attribute() {
    let (bench, _) = bench();
    bench.set("t.xml", "Wait", "seconds", "bb");
    let problems = bench.ask("problems", json!({}));
    let [problem] = &problems.as_array().unwrap()[..] else { panic!("{problems}") };
    assert_eq!((&problem["element"], &problem["attribute"]), (&bench.id("t.xml", "Wait"), &json!("seconds")));
    assert!(problem["message"].as_str().unwrap().contains("no variable `bb`"));
}

fn random_edit(bench: &Bench, random: &mut Random) -> Value {
    let elements = bench.elements("t.xml");
    let mut pick = |count: usize| random.word() as usize % count;
    let (id, target) = (&elements[pick(elements.len())]["id"], &elements[pick(elements.len())]["id"]);
    let side = ["before", "after", "inside"][pick(3)];
    let what = ["add", "paste", "move", "move", "duplicate", "wrap", "unwrap", "remove", "changeKind", "set"][pick(10)];
    let (name, value) = (["Race", "score"][pick(2)], [json!("x < '矿' && \"y\"\n"), Value::Null][pick(2)].clone());
    let text = bench.attempt("copy", json!({ "id": id })).unwrap_or(json!(""));
    let place = json!({ "side": side, "target": target });
    json!({ "do": what, "id": id, "place": place, "draft": { "name": "Race" }, "name": name, "value": value, "text": text })
}

#[test]
fn any_edits_can_be_saved_undone_and_redone() {
    for seed in 0..12 {
        let text = bench().1.replace('\n', ["\n", "\r\n", " "][seed % 3]);
        let (bench, mut random) = (Bench::new(&[("t.xml", &text)]), Random::from_seed(seed as f64));
        for _ in 0..40 {
            if let Err(refusal) = bench.attempt("edit", random_edit(&bench, &mut random)) {
                assert!(
                    ["root", "itself", "no nodes", "no such kind", "only become"]
                        .iter()
                        .any(|known| refusal.contains(known)),
                    "{refusal}"
                );
            }
        }
        let edited = bench.saved("t.xml");
        assert_eq!(Bench::new(&[("t.xml", &edited)]).file("t.xml")["error"], Value::Null);
        for (route, more, expected) in [("undo", "canUndo", &text), ("redo", "canRedo", &edited)] {
            while bench.ask(route, json!({}))["snapshot"][more] == true {}
            assert_eq!(&bench.saved("t.xml"), expected, "seed {seed}");
        }
    }
}

/// The nodes after an edit of the one that `word` names.
fn after(nodes: &str, word: &str, edit: impl Fn(&Bench) -> Value) -> String {
    let bench = Bench::new(&[("t.xml", &template("T", nodes, ""))]);
    let mut edit = edit(&bench);
    edit["id"] = bench.id("t.xml", word);
    bench.ask("edit", edit);
    bench.saved("t.xml").lines().skip(3).take_while(|line| *line != "</BehaviorTree>").collect()
}

#[test]
fn another_kind_keeps_only_the_attributes_that_still_apply() {
    for (nodes, word, name, expected) in [
        ("<Wait Seconds='2' label='L' _n='1'/>", "Wait", "Action", "<Action label='L' _n='1'/>"),
        ("<Action behavior='Go' speed='2' id='go'/>", "Action", "Wait", "<Wait id='go'/>"),
        ("<Timeout seconds='2'/>", "Timeout", "Cooldown", "<Cooldown seconds='2'/>"),
        ("<Random><Wait weight='2'/></Random>", "Random", "Utility", "<Utility><Wait/></Utility>"),
        ("<Random><Action weight='2' x='1'/></Random>", "Action", "Wait", "<Random><Wait weight='2'/></Random>"),
    ] {
        assert_eq!(after(nodes, word, |_| json!({ "do": "changeKind", "name": name })), expected);
    }
}

#[test]
fn a_weight_stays_only_under_a_parent_that_asks_for_it() {
    let nodes = "<Race> <Random> <Wait weight='1'/> <Set Weight='2'/> </Random> </Race>";
    let beside = |word: &'static str| move |bench: &Bench| json!({ "do": "move", "place": { "side": "after", "target": bench.id("t.xml", word) } });
    assert_eq!(after(nodes, "Wait", beside("Random")), "<Race> <Random> <Set Weight='2'/> </Random> <Wait/> </Race>");
    assert!(after(nodes, "Wait", beside("Set")).contains("<Set Weight='2'/> <Wait weight='1'/>"));
    assert_eq!(after(nodes, "Random", |_| json!({ "do": "unwrap" })), "<Race> <Wait/> <Set/> </Race>");
    let paste = |bench: &Bench| json!({ "do": "paste", "place": { "side": "inside", "target": bench.id("t.xml", "Race") }, "text": "<Wait score='1'/>" });
    assert!(after(nodes, "Race", paste).ends_with("</Random> <Wait/> </Race>"));
}

#[test]
fn a_retyped_value_keeps_its_place_and_the_others_their_spelling() {
    let text = template("T", "<Condition Label=\"x\" expression='a && b<3'/>", "");
    let bench = Bench::new(&[("t.xml", &text)]);
    for (name, value) in [("Label", Value::Null), ("label", json!("y"))] {
        bench.ask(
            "edit",
            json!({ "do": "set", "id": bench.id("t.xml", "Condition"), "name": name, "value": value, "typing": 1 }),
        );
    }
    assert_eq!(bench.saved("t.xml"), text.replace("\"x\"", "\"y\""));
}

#[test]
fn a_subtree_brings_its_include_in_the_same_step() {
    let (text, other) = (template("T", "<Race/>", ""), template("U", "<Wait seconds='1'/>", ""));
    let draft = json!({ "name": "SubTree", "attributes": [["template", "U"]] });
    for (what, path) in [("add", "u.xml"), ("paste", "u.xml"), ("paste", "parts/u.xml")] {
        let bench = Bench::new(&[("t.xml", &text), (path, &other)]);
        let place = json!({ "side": "inside", "target": bench.id("t.xml", "Race") });
        bench.ask("edit", json!({ "do": what, "place": place, "draft": draft, "text": "<SubTree template='U'/>" }));
        assert!(bench.saved("t.xml").contains(&format!("<Include filename=\"{path}\"/>")));
        bench.ask("undo", json!({}));
        assert_eq!(bench.saved("t.xml"), text);
    }
}

#[test]
fn another_type_keeps_only_the_values_that_it_can_hold() {
    for (declared, ty, left) in [
        ("type='int' value='3'", "float", "type='float' value='3'"),
        ("type='float' value='0.5'", "int", "type='int'"),
        ("type='bool' value='true'", "string", "type='string' value='true'"),
        ("type='string' value='a' values='a b'", "bool", "type='bool'"),
    ] {
        let file = |attributes| template("T", "", &format!("<Variable name='v' {attributes}/>"));
        let bench = Bench::new(&[("T.xml", &file(declared))]);
        bench.set("T.xml", "v", "type", ty);
        assert_eq!(bench.saved("T.xml"), file(left));
    }
}

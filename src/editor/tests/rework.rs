//! Extraction, numbers, pasting, notes, uses, fixes and new scripts.

use super::{Bench, template};
use serde_json::{Value, json};

const BOARD: &str = "
<Variable name='hp' type='int' value='9'/>
<Variable name='foe' type='object' sensor='Eyes'/>
<Constant name='low' type='int' value='3'/>
<Parameter name='pace' type='float' value='2'/>
";

impl Bench {
    fn errors(&self) -> Vec<Value> {
        let problems = self.ask("problems", json!({}));
        problems.as_array().unwrap().iter().filter(|problem| problem["severity"] == "error").cloned().collect()
    }

    fn behavior(&self, path: &str) -> Value {
        self.ask("compare", json!({ "id": self.id(path, "BehaviorTemplate"), "baseline": "saved" }))["behavior"][0]
            .take()
    }
}

#[test]
fn an_extracted_branch_takes_what_it_needs_and_leaves_its_score() {
    let nodes = "<Utility>\n<!-- Why. -->\n<Condition expression='hp < low && foe != nil' score='hp'>
<Action behavior='Flee' pace='{pace}'/>\n</Condition>\n<Action behavior='Walk' score='1'/>\n</Utility>";
    let original = template("T", nodes, BOARD);
    let bench = Bench::new(&[("t.xml", &original)]);
    bench.ask("edit", json!({ "do": "extract", "id": bench.id("t.xml", "Condition"), "name": "Run" }));
    assert_eq!((bench.errors(), bench.behavior("t.xml")), (vec![], json!("the two always choose alike")));
    let (user, subtree) = (bench.saved("t.xml"), bench.read("Run.xml"));
    assert!(
        user.contains(r#"<SubTree template="Run" pace="{pace}" score="hp"/>"#) && user.contains("\"Run.xml\""),
        "{user}"
    );
    assert!(user.contains("'hp'") && !user.contains("foe") && !user.contains("low"), "{user}");
    for part in ["<!-- Why. -->", "hp &lt; low", "sensor='Eyes'", "<Constant name='low'", "<Parameter name='pace'"] {
        assert!(subtree.contains(part), "{subtree}");
    }
    bench.ask("undo", json!({}));
    assert!(bench.saved("t.xml") == original && !bench.at("Run.xml").exists());
}

#[test]
fn neighbours_are_extracted_and_wrapped_together_and_others_refused() {
    let nodes = "<Priority>\n<Condition expression='hp > 1'><Action behavior='A'/></Condition>\n<Action behavior='B'/>
<Action behavior='C'/>\n</Priority>";
    let bench = Bench::new(&[("t.xml", &template("T", nodes, BOARD))]);
    let [a, b, c] = ["Condition", "B", "C"].map(|word| bench.id("t.xml", word));
    assert!(bench.refusal("edit", json!({ "do": "extract", "id": a, "others": [c], "name": "S" })).contains("next to"));
    bench.ask("edit", json!({ "do": "extract", "id": b, "others": [a], "name": "S" }));
    assert!(bench.behavior("t.xml").as_str().unwrap().contains("always choose alike"));
    bench.ask("undo", json!({}));
    bench.ask("edit", json!({ "do": "wrap", "id": c, "others": [b], "draft": { "name": "Sequence" } }));
    let words = Vec::from_iter(bench.saved("t.xml").split_whitespace().map(str::to_owned)).join(" ");
    assert!(words.contains("<Sequence> <Action behavior='B'/> <Action behavior='C'/> </Sequence>"), "{words}");
}

#[test]
fn a_number_becomes_a_constant_or_a_parameter() {
    let nodes = "<Condition expression='hp > 1 and hp less 30'><Action behavior='A' speed='-2.5'/></Condition>";
    let bench = Bench::new(&[("t.xml", &template("T", nodes, BOARD))]);
    let name = |word, index, name, form| json!({ "do": "nameNumber", "id": bench.id("t.xml", word), "index": index, "name": name, "form": form });
    assert!(bench.refusal("edit", name("Condition", 1, "low", "Constant")).contains("in use already"));
    bench.ask("edit", name("Condition", 1, "most", "Constant"));
    assert_eq!(bench.behavior("t.xml"), "the two always choose alike");
    bench.ask("edit", name("A", 0, "speed", "Parameter"));
    let text = bench.saved("t.xml");
    for part in ["hp less most", "speed='{speed}'", r#"<Parameter name="speed" type="float" value="-2.5"/>"#] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_paste_declares_what_its_nodes_lack() {
    let other = template("Other", "<Wait seconds='low'/>", "<Variable name='low' type='float'/>");
    let files = [("a.xml", &*other), ("t.xml", &template("T", "", BOARD)), ("u.xml", &template("U", "", ""))];
    let bench = Bench::new(&files);
    let place = json!({ "side": "inside", "target": bench.id("u.xml", "BehaviorTree") });
    let text = "<Check expression='low > pace and foe != nil'/>";
    bench.ask("edit", json!({ "do": "paste", "place": place, "text": text, "from": bench.id("t.xml", "T") }));
    let pasted = bench.saved("u.xml");
    for part in ["<Constant name='low'", "<Variable name='pace'", "sensor='Eyes'"] {
        assert!(pasted.contains(part) && !pasted.contains("'hp'"), "{pasted}");
    }
}

#[test]
fn a_note_is_written_changed_and_deleted() {
    let original = template("T", "  <Invert><Action behavior='A'/></Invert>", "");
    let bench = Bench::new(&[("t.xml", &original)]);
    let note = |word, text| {
        let id = bench.id("t.xml", word);
        bench.ask("edit", json!({ "do": "setNote", "id": id, "text": text }));
        bench.elements("t.xml").iter().find(|element| element["id"] == id).unwrap()["remark"].clone()
    };
    assert_eq!(note("Invert", "First"), "First");
    assert_eq!(note("Invert", "a --> <b>\n---"), "a - -> <b> - - -");
    assert!(note("Invert", " ").is_null() && bench.saved("t.xml") == original);
    assert_eq!(note("A", "Inline"), "Inline");
}

#[test]
fn uses_are_found_through_bindings_and_in_scripts() {
    let user = template("T", "<SubTree template='S' target='{foe}'/>", BOARD)
        .replace("</BlackBoard>", "</BlackBoard><Script filename='t.lua' entry='Fill'/>");
    let subtree = template("S", "<Action behavior='Go' to='{target}'/>", "<Parameter name='target' type='object'/>");
    let bench = Bench::new(&[("s.xml", &subtree), ("t.xml", &user), ("t.lua", "function Fill(_, b)\nb.foe = 1 end")]);
    let found = bench.ask("uses", json!({ "id": bench.id("t.xml", "foe") }));
    let places = Vec::from_iter(found.as_array().unwrap().iter().map(|it| json!([it["file"], it["line"], it["note"]])));
    assert_eq!(json!(places), json!([["s.xml", 4, "as `target`"], ["t.lua", 2, "written"], ["t.xml", 4, null]]));
}

#[test]
fn each_fix_mends_its_problem() {
    let catalog = r#"{ "version": 1, "actions": { "Walk": { "parameters": { "speed": "float" } } } }"#;
    for (nodes, title) in [
        ("<Check expression='1 &lt; hq'/>", "Change to `hp`"),
        ("<Check expression='mood == \"calm\"'/>", "Declare `mood` as a string"),
        ("<Check expression='hp > limit'/>", "Declare `limit` as a float"),
        ("<Check expression='not hungry'/>", "Declare `hungry` as a bool"),
        ("<Set variable='count' value='hp + 1'/>", "Declare `count` as an int"),
        ("<Check expression='{hp > 1}'/>", "Remove the braces"),
        ("<Wait seconds='flor(pace)'/>", "Change to `floor`"),
        ("<Action behavior='Walk' speed='pace'/>", "Add the braces"),
        ("<Action behavior='Wlak'/>", "Change to `Walk`"),
        ("<Action behavior='Heal' amount='3'/>", "Mark as planned"),
        ("<Send event='noise'/>", "Declare the event `noise`"),
        ("<Wiat seconds='1'/>", "Change to `Wait`"),
    ] {
        let board = BOARD.replace(" sensor='Eyes'", "");
        let bench = Bench::new(&[("t.xml", &template("T", nodes, &board)), ("catalog.json", catalog)]);
        let fixes = bench.errors()[0]["fixes"].take();
        let fix = fixes.as_array().unwrap().iter().find(|fix| fix["title"] == title);
        bench.ask("edit", fix.unwrap_or_else(|| panic!("{nodes}: {fixes}"))["edit"].clone());
        assert_eq!(bench.errors(), [] as [Value; 0], "{nodes}");
    }
}

#[test]
fn a_new_script_writes_the_variables_that_nothing_else_does() {
    let board = format!("{BOARD}<Variable name='done' type='bool'/>");
    let bench = Bench::new(&[("t.xml", &template("My T", "<Set variable='done' value='true'/>", &board))]);
    bench.ask("edit", json!({ "do": "makeScript", "id": bench.id("t.xml", "My T") }));
    assert!(
        bench.saved("MyTBlackboard.lua").ends_with("MyT(owner, blackboard, dt)\n  blackboard.hp = 9 -- int\nend\n")
    );
    assert_eq!(bench.errors(), [] as [Value; 0]);
    bench.set("t.xml", "Script", "filename", "../outside.lua");
    let write = json!({ "do": "writeScript", "id": bench.id("t.xml", "Script"), "was": "", "text": "x" });
    assert!(bench.refusal("edit", write).contains("outside the folder"));
}

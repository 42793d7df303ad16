use super::*;
use crate::tree::Home;

fn race(name: &str, variables: &str) -> String {
    format!(r#"<BlackBoard race="{name}">{variables}</BlackBoard>"#)
}

#[test]
fn each_file_is_wanted_once() {
    let main = root(&[&include("parts\\a.xml"), &include("parts/./b.xml"), &template("T", &subtree("B"), "")]);
    let (a, b) = (root(&[&include("../parts/b.xml")]), root(&[&template("B", GO, "")]));
    let files = [("我的 ai/t.xml", &main), ("我的 ai/parts/a.xml", &a), ("我的 ai/parts/b.xml", &b)];
    let (mut project, mut asked) = (Project::new(), Vec::new());
    let file = project.open(".\\我的 ai\\t.xml");
    project.read_with(|path| {
        asked.push(path.replace("我的 ai/", ""));
        files.iter().find(|file| file.0 == path).map(|file| file.1.as_bytes().to_vec()).ok_or(String::new())
    });
    assert_eq!(asked, ["t.xml", "parts/a.xml", "parts/b.xml", "RaceGlobal.xml", "parts/RaceGlobal.xml"]);
    assert_eq!(project.behaviors(), ["Go"]);
    assert_eq!(compile(&project, Select::One { file, name: None }, &ANY).0.trees[0].nodes.len(), 2);
}

#[test]
fn text_has_no_race_global() {
    let mut project = Project::new();
    project.open_text("ai/text", root(&[&include("a.xml")]).as_bytes());
    assert_eq!([project.wanted(), project.wanted()], [Some("a.xml".into()), None]);
}

#[test]
fn an_unreadable_file_is_named_and_what_it_might_hold_is_not_missed() {
    let mut project = Project::new();
    let file = project.open("no/such.xml");
    project.read_with(|_| Err("no such file".into()));
    assert_only(
        &compile(&project, Select::One { file, name: None }, &ANY).1,
        "cannot read `no/such.xml`: no such file",
    );
    assert_only(&problems(&root(&[&include("a.xml"), &template("T", &subtree("A"), "")])), "cannot read `a.xml`");
    let main = super::file(r#"<Check expression="alarm"/>"#, "");
    assert_only(&one(&[("t.xml", &main), ("RaceGlobal.xml", "<Root>")], &ANY).1, "RaceGlobal.xml:1:2:");
}

#[test]
fn a_template_sees_its_race_under_its_own_variables() {
    let own = template("T", GO, &variable("ore", "bool")).replace(r#"name="T""#, r#"name="T" race="Red""#);
    let main = root(&[&own, &race("Red", &variable("alarm", "bool"))]);
    let red = race("Red", &(variable("ore", "int") + &variable("alarm", "bool") + &variable("units", "int")));
    let global = root(&[&red, &race("Blue", &variable("gas", "int")), r#"<Script filename="g.lua"/>"#]);
    let (compiled, _) = one(&[("t.xml", &main), ("RaceGlobal.xml", &global)], &ANY);
    let seen: Vec<_> = compiled.trees[0].variables.iter().map(|variable| (&*variable.name, variable.home)).collect();
    assert_eq!(seen, [("ore", Home::Own), ("alarm", Home::Shared), ("units", Home::Shared)]);
    let shared: Vec<_> = compiled.shared.iter().map(|(race, variables)| (race.as_deref(), variables.len())).collect();
    assert_eq!(shared, [(Some("Blue"), 1), (Some("Red"), 3)]);
    assert_eq!(compiled.root_scripts[0].paths[0], "g.lua");
    let clash = root(&[&race("Red", &variable("alarm", "int"))]);
    assert_only(&one(&[("t.xml", &main), ("RaceGlobal.xml", &clash)], &ANY).1, "an int here, but a bool at t.xml:1");
}

#[test]
fn only_the_chosen_template_must_compile() {
    let xml = root(&[&template("Draft", r#"<Check expression="nope"/>"#, ""), &template("Guard", GO, "")]);
    let named = |name| compile(&project(&[("t.xml", &xml)], 1), Select::One { file: 0, name: Some(name) }, &ANY);
    assert_eq!(named("Guard").0.trees[0].name, "Guard");
    assert_only(&named("guard").1, "there is no template `guard`; did you mean `Guard`?");
}

#[test]
fn a_folder_keeps_its_sound_trees_and_the_scripts_of_broken_ones() {
    let broken =
        template("B", "<Nope/>", "").replace("<BlackBoard>", r#"<Script filename="b" entry="f"/><BlackBoard>"#);
    let (compiled, problems) = all(&[("a.xml", &file(GO, "")), ("b.xml", &root(&[&broken])), ("c.xml", "")]);
    assert_eq!((compiled.trees.len(), compiled.scripts.len(), problems.len()), (1, 1, 2));
    assert_only(&all(&[("a.xml", &file(GO, "")), ("b.xml", &file(GO, ""))]).1, "a template `T` already, at a.xml:1");
}

#[test]
fn scripts_can_be_refused() {
    let xml = root(&[&template("T", GO, ""), r#"<Script filename="g.lua"/>"#]);
    let (compiled, problems) = one(&[("t.xml", &xml)], &Options { scripts: false, ..ANY });
    assert_only(&problems, "scripts are turned off");
    assert!(compiled.root_scripts.is_empty() && compiled.trees.is_empty());
}

//! One file is one file, by whatever path it is reached.

use super::*;
use crate::tree::paths;

/// Opens `entries` in the folder `/game/enemies/`, on a disk that ignores letter case and where `lair` links there.
fn load(files: &[(&str, &str)], entries: &[&str], has_real_paths: bool) -> (Compiled, Vec<String>) {
    let find = |path: &str| {
        let path = paths::join("/game/enemies/", path).replace("/lair/", "/enemies/");
        files.iter().find(|file| path.eq_ignore_ascii_case(&format!("/game/{}", file.0)))
    };
    let mut project = Project::new();
    entries.iter().for_each(|path| _ = project.open(path));
    project.read_with_real_paths(
        |path| Ok(find(path).ok_or("no such file")?.1.into()),
        |path| find(path).filter(|_| has_real_paths).map(|file| format!("/game/{}", file.0)),
    );
    compile(&project, Select::All, &ANY)
}

fn user(name: &str, path: &str, used: &str) -> String {
    root(&[&include(path), &template(name, &subtree(used), "")])
}

#[test]
fn an_include_may_lead_back_into_the_folder() {
    let (bite, global) = (root(&[&template("Bite", GO, "")]), root(&[r#"<Script filename="g.lua"/>"#]));
    let wolf = user("Wolf", "../common/Hunt.xml", "Hunt");
    for way_back in ["../enemies/Bite.xml", "/game/enemies/Bite.xml", "../lair/Bite.xml"] {
        let hunt = user("Hunt", way_back, "Bite");
        let files = [("enemies/Wolf.xml", &wolf), ("common/Hunt.xml", &hunt), ("enemies/Bite.xml", &bite)];
        let mut files = Vec::from(files.map(|(path, text)| (path, text.as_str())));
        files.push(("enemies/RaceGlobal.xml", &global));
        for (entries, trees) in [(&["Bite.xml", "Wolf.xml"][..], 2), (&["Wolf.xml"], 1)] {
            for has_real_paths in [true, false] {
                let (compiled, problems) = load(&files, entries, has_real_paths);
                assert_eq!(
                    (problems, compiled.trees.len(), compiled.root_scripts.len()),
                    (vec![], trees, 1),
                    "{way_back}"
                );
            }
        }
    }
}

#[test]
fn a_cycle_through_another_path_is_a_cycle() {
    let wolf = root(&[&include("../lair/Wolf.xml"), &template("Wolf", GO, "")]);
    for has_real_paths in [true, false] {
        assert_only(&load(&[("enemies/Wolf.xml", &wolf)], &["Wolf.xml"], has_real_paths).1, "in a cycle");
    }
}

#[test]
fn copies_are_still_two_files() {
    let list = root(&[&include("Part.xml")]);
    let main = root(&[&include("a/All.xml"), &include("b/All.xml"), &template("T", &subtree("B"), "")]);
    let [a, b] = ["A", "B"].map(|name| root(&[&template(name, GO, "")]));
    let lists = [("enemies/T.xml", &*main), ("enemies/a/All.xml", &list), ("enemies/b/All.xml", &list)];
    let with = |first: &str, has_real_paths| {
        let parts = [("enemies/a/Part.xml", first), ("enemies/b/Part.xml", &b)];
        load(&[&lists[..], &parts].concat(), &["T.xml"], has_real_paths).1
    };
    assert_eq!([with(&a, true), with(&a, false)], [[""; 0]; 2]);
    assert_only(&with(&b, true), "there is a template `B` already");
}

#[test]
fn an_include_in_the_wrong_letter_case_is_named_as_that() {
    let (wolf, bite) = (user("Wolf", "bite.XML", "Bite"), root(&[&template("Bite", GO, "")]));
    let files = [("enemies/Wolf.xml", &*wolf), ("enemies/Bite.xml", &bite)];
    let both = &["Bite.xml", "Wolf.xml"][..];
    for (entries, has_real_paths) in [(both, true), (both, false), (&["Wolf.xml"], true)] {
        let (compiled, problems) = load(&files, entries, has_real_paths);
        assert_eq!(compiled.trees.len(), entries.len());
        assert_only(&problems, "Wolf.xml:1:26: warning: this differs in letter case from the file's name, `Bite.xml`");
    }
    let where_case_matters = all(&[("Wolf.xml", &wolf), ("Bite.xml", &bite)]).1;
    assert_only(&where_case_matters, "cannot read `bite.XML`: no such file; it differs in letter case from `Bite.xml`");
}

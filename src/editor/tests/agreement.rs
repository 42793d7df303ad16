//! On random folders, and after random changes, the editor says what `check` says of the saved files.

use super::Bench;
use crate::project::loads::{self, Disk};
use crate::project::review::review_all;
use behavior_tree::random::Random;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const PATHS: [&str; 4] = ["A.xml", "B.xml", "parts/C.xml", "parts/D.xml"];
const VARIABLES: [&str; 5] = ["hp", "ammo", "alarm", "target", "mana"];
const DECLARATIONS: [&str; 6] = ["Variable", "Parameter", "Constant", "Event", "Field", "Function"];
const TEMPLATES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

struct Dice(Random);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.word() as usize % count
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// Each template uses only later ones, with or without an Include, and mostly reads variables that it can see.
fn random_folder(dice: &mut Dice) -> Bench {
    let mut files = Vec::new();
    let declare = |element: &str, name: &str| format!("<{element} name='{name}' type='float'/>");
    for (place, path) in PATHS.into_iter().enumerate() {
        let (own, parameter) = (dice.pick(&VARIABLES[..2]), dice.pick(&["target", "mana"]));
        let (mut includes, mut nodes) = (String::new(), String::new());
        for used in (place + 1..PATHS.len()).filter(|_| dice.below(2) == 0).collect::<Vec<_>>() {
            nodes += &format!("<SubTree template='{}' disabled='{}'/>\n", TEMPLATES[used], dice.below(6) == 0);
            if (place < 2) != (used < 2) || dice.below(2) == 0 {
                includes += &format!(
                    "<Include filename='{}'/>\n",
                    PATHS[used].trim_start_matches(if place < 2 { "/" } else { "parts/" })
                );
            }
        }
        for _ in 0..2 {
            nodes += &format!(
                "<Check expression='{} > {}'/>\n",
                dice.pick(&[own, own, parameter, "alarm", "hp"]),
                dice.below(9)
            );
        }
        if dice.below(2) == 0 {
            nodes +=
                &format!("<On event='ping' when='ping.size > far({own})'><Send event='ping' size='{{limit}}'/></On>\n");
        }
        let (name, race) = (TEMPLATES[place], dice.pick(&["", " race='X'"]));
        let script = dice.pick(&["", "<Script filename='s.lua' entry='Sense'/>"]);
        let board =
            format!("<BlackBoard>\n{}\n{}\n</BlackBoard>", declare("Variable", own), declare("Parameter", parameter));
        let tree = format!("<BehaviorTree><Sequence>\n{nodes}</Sequence></BehaviorTree>");
        let template = format!("<BehaviorTemplate name='{name}'{race}>\n{tree}\n{board}{script}\n</BehaviorTemplate>");
        files.push((path, format!("<Root>\n{includes}{template}\n</Root>\n")));
    }
    let shared = declare("Variable", "alarm") + &declare("Constant", "limit");
    let boards = ["", " race='X'"].map(|race| format!("<BlackBoard{race}>{shared}</BlackBoard>\n"));
    let event = format!("<Event name='ping'>{}</Event>\n", declare("Field", "size"));
    let function = "<Function name='far' takes='float' type='float'/>\n";
    files.push(("RaceGlobal.xml", format!("<Root>\n{event}{function}{}</Root>", boards.concat())));
    files.extend(["Script/s.lua", "parts/s.lua"].map(|path| (path, "function Sense() end".to_owned())));
    Bench::new(&files.iter().map(|(path, text)| (*path, text.as_str())).collect::<Vec<_>>())
}

fn paths(bench: &Bench) -> Vec<String> {
    let files = bench.ask("refresh", json!({}))["snapshot"]["files"].clone();
    files.as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap().to_owned()).collect()
}

/// A request, and whether it is a rename or a move of a file, which must not break anything unannounced.
fn random_request(bench: &Bench, dice: &mut Dice) -> (&'static str, Value, bool) {
    let path = dice.pick(&paths(bench));
    let elements = bench.elements(&path);
    let mut any = |names: &[&str]| {
        let ids: Vec<_> = elements.iter().filter(|it| names.contains(&it["name"].as_str().unwrap())).collect();
        if ids.is_empty() { json!(0) } else { dice.pick(&ids)["id"].clone() }
    };
    let (variable, template, check) = (any(&DECLARATIONS), any(&["BehaviorTemplate"]), any(&["Check"]));
    let (part, place) =
        (any(&["Include", "Variable", "SubTree"]), json!({ "side": "after", "target": any(&["Check"]) }));
    let (word, name) = (dice.pick(&VARIABLES), dice.pick(&TEMPLATES));
    let pasted = format!("<SubTree template='{name}' target='{{{word}}}'/>");
    let to = format!("{}{name}.xml", dice.pick(&["", "parts/", "other/"]));
    match dice.below(12) {
        0..=2 => ("edit", json!({ "do": "rename", "id": variable, "name": word }), true),
        3 => ("edit", json!({ "do": "rename", "id": template, "name": name }), true),
        4 | 5 => ("rename", json!({ "path": path, "to": to }), true),
        6 => ("edit", json!({ "do": "set", "id": check, "name": "expression", "value": format!("{word} < 1") }), false),
        7 => ("edit", json!({ "do": "paste", "place": place, "text": pasted }), false),
        8 => ("edit", json!({ "do": "move", "id": check, "place": place }), false),
        9 => ("edit", json!({ "do": "remove", "id": part }), false),
        _ => (dice.pick(&["undo", "undo", "redo"]), json!({}), false),
    }
}

fn problems(bench: &Bench) -> Vec<Value> {
    bench.ask("problems", json!({})).as_array().unwrap().clone()
}

fn errors(problems: &[Value]) -> BTreeSet<String> {
    problems.iter().filter(|it| it["severity"] == "error").map(|it| it["element"].to_string()).collect()
}

/// As `check` loads the folder from the disk.
fn checked(bench: &Bench) -> BTreeSet<String> {
    let prefix = bench.at("").to_string_lossy().replace('\\', "/");
    let files: Vec<_> = paths(bench).iter().map(|path| format!("{prefix}{path}")).collect();
    let loads = loads::load(files.iter().map(String::as_str), &Disk);
    let mut found = BTreeSet::new();
    for (_, review) in review_all(&loads, &Disk) {
        let line = |span| review.sources.file_and_line(span);
        found.extend(
            review.diagnostics.iter().map(|it| format!("{} {}", line(it.span), it.message).replace(&prefix, "")),
        );
    }
    found
}

fn contents(bench: &Bench) -> BTreeMap<String, String> {
    paths(bench).into_iter().map(|path| (path.clone(), bench.saved(&path))).collect()
}

#[test]
fn the_problems_are_those_of_check_and_renames_add_none() {
    let (mut renames, seeds) = (0, std::env::var("BT_SEEDS").map_or(16, |count| count.parse().unwrap()));
    for seed in 0..seeds {
        let mut dice = Dice(Random::from_seed(f64::from(seed)));
        let bench = random_folder(&mut dice);
        let (original, mut before) = (contents(&bench), problems(&bench));
        for _ in 0..12 {
            let (route, body, is_rename) = random_request(&bench, &mut dice);
            let Ok(answer) = bench.attempt(route, body.clone()) else { continue };
            let after = problems(&bench);
            let story =
                format!("seed {seed}, {route} {body}, {}: {:#?}\n{after:#?}", answer["notice"], contents(&bench));
            let line = |it: &Value| {
                format!("{}:{} {}", it["file"].as_str().unwrap(), it["line"], it["message"].as_str().unwrap())
            };
            assert_eq!(after.iter().map(line).collect::<BTreeSet<_>>(), checked(&bench), "{story}");
            // A subtree that reads its user's variables may not survive that user's move to another folder.
            let folders = ["path", "to"].map(|key| body[key].as_str().map(behavior_tree::tree::paths::folder));
            let warns = answer["notice"].as_str().is_some_and(|notice| notice.contains("now has a problem"));
            let is_announced = warns && folders[0] != folders[1];
            assert!(!is_rename || is_announced || errors(&after).is_subset(&errors(&before)), "{story}");
            renames += u32::from(is_rename && !is_announced);
            before = after;
        }
        while bench.ask("undo", json!({}))["snapshot"]["canUndo"] == true {}
        assert_eq!(contents(&bench), original, "seed {seed}");
    }
    assert!(renames > seeds * 2, "only {renames} renames were carried out");
}

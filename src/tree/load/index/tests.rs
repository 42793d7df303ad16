use super::*;
use crate::tree::Project;
use crate::tree::testing::template;

const GO: &str = r#"<Action behavior="Go"/>"#;

/// Files, of which those outside `parts/` are loaded as one folder.
struct Folder {
    files: Vec<(&'static str, String)>,
    project: Project,
}

impl Folder {
    fn with(files: &[(&'static str, &[&str])]) -> Self {
        let files: Vec<_> =
            files.iter().map(|(path, parts)| (*path, format!("<Root>{}</Root>", parts.concat()))).collect();
        let mut project = Project::new();
        files.iter().filter(|(path, _)| !path.starts_with("parts/")).for_each(|(path, _)| _ = project.open(path));
        project.read_with(|path| Ok(files.iter().find(|file| file.0 == path).ok_or("")?.1.clone().into()));
        Self { files, project }
    }

    fn index(&self) -> Index<'_> {
        Index::new([(&self.project, None)])
    }

    fn text(&self, path: &str) -> &str {
        &self.files.iter().find(|file| file.0 == path).unwrap().1
    }

    /// The offset of the first element of this name.
    fn at(&self, path: &str, name: &str) -> u32 {
        self.text(path).find(&format!(r#"name="{name}""#)).unwrap() as u32
    }

    fn shown<'a>(&self, locations: impl IntoIterator<Item = Location<'a>>) -> Vec<String> {
        let show = |it: Location| format!("{} {}", it.path, &self.text(it.path)[it.start as usize..it.end as usize]);
        locations.into_iter().map(show).collect()
    }

    fn rename(&self, path: &str, old: &str, new: &str) -> Result<(), String> {
        let index = self.index();
        index.check_rename(&index.references(path, self.at(path, old)).unwrap(), new)
    }
}

fn declare(element: &str, name: &str, ty: &str) -> String {
    format!(r#"<{element} name="{name}" type="{ty}"/>"#)
}

fn check(expression: &str) -> String {
    format!(r#"<Check expression="{expression}"/>"#)
}

/// A guard with a mistake, which uses a subtree in another folder, which reads the guard's `ammo`.
fn town() -> Folder {
    let nodes = [&check("hp > mana and alarm and"), r#"<SubTree template="Chase" target="{foe}"/><Nope/>"#].concat();
    let own = [("foe", "object"), ("ammo", "int"), ("mana", "float")].map(|(name, ty)| declare("Variable", name, ty));
    let guard = template("Guard", &format!("<Race>{nodes}</Race>"), &own.concat());
    let steps = [&check("target != nil and ammo > hp"), r#"<Set disabled="true" variable="ammo" value="ammo - 1"/>"#];
    let declared = declare("Parameter", "target", "object") + &declare("Variable", "hp", "float");
    let chase = template("Chase", &format!("<Race>{}</Race>", steps.concat()), &declared);
    let shared = format!("<BlackBoard>{}</BlackBoard>", declare("Variable", "alarm", "bool"));
    Folder::with(&[
        ("Guard.xml", &[r#"<Include filename="parts/Chase.xml"/>"#, &guard]),
        ("Dog.xml", &[&template("Dog", r#"<SubTree disabled="true" template="Chase" target="nil"/>"#, ""), &shared]),
        ("RaceGlobal.xml", &[&shared, r#"<Script filename="g.lua"/>"#]),
        ("parts/Chase.xml", &[&chase]),
    ])
}

#[test]
fn a_template_with_errors_still_tells_what_it_sees_and_from_where() {
    let town = town();
    let index = town.index();
    let seen =
        |path, name| Vec::from_iter(index.variables(path, town.at(path, name)).iter().map(|it| (it.name, it.origin)));
    let (own, user) = (Origin::Own, Origin::User("Guard"));
    let alarm = ("alarm", Origin::Shared(None));
    let joined = ("hp", Origin::Subtree("Chase"));
    assert_eq!(seen("Guard.xml", "Guard"), [("foe", own), ("ammo", own), ("mana", own), joined, alarm]);
    let of_chase = [("target", Origin::Parameter), ("hp", own), alarm, ("foe", user), ("ammo", user), ("mana", user)];
    assert_eq!(seen("parts/Chase.xml", "Chase"), of_chase);
    assert_eq!(seen("Dog.xml", "Dog"), [alarm]);
    assert_eq!(index.shared_boards("parts/Chase.xml", town.at("parts/Chase.xml", "Chase")).len(), 2);
    assert_eq!(index.race_global("parts/Chase.xml"), "RaceGlobal.xml");
}

#[test]
fn files_and_templates_know_their_users() {
    let town = town();
    let index = town.index();
    assert_eq!(index.loaded_with("Guard.xml"), ["Guard.xml", "parts/Chase.xml", "RaceGlobal.xml"]);
    assert_eq!(Vec::from_iter(index.loaded_by("RaceGlobal.xml")), ["Dog.xml", "Guard.xml"]);
    assert_eq!(town.shown(index.includes().iter().map(|it| it.0)), ["Guard.xml parts/Chase.xml"]);
    assert_eq!(index.scripts("RaceGlobal.xml")[0].1, ["g.lua", "Script/g.lua"]);
    let usable = Vec::from_iter(index.templates("Guard.xml").iter().map(|it| (it.name, it.needs_include)));
    assert_eq!(usable, [("Guard", false), ("Dog", true), ("Chase", false)]);
    let uses = index.template_uses("parts/Chase.xml", town.at("parts/Chase.xml", "Chase"));
    assert_eq!(town.shown(uses), ["Dog.xml Chase", "Guard.xml Chase"]);
    let members = index.members("Guard.xml", town.at("Guard.xml", "Guard"));
    assert_eq!(Vec::from_iter(members.iter().map(|it| it.path)), ["Guard.xml", "parts/Chase.xml"]);
    for (path, name) in [("parts/Chase.xml", "Dog"), ("New.xml", "Chase"), ("parts/New.xml", "Chase")] {
        assert!(index.check_template_name(path, name).unwrap_err().contains("already"), "{path}");
    }
    assert_eq!(index.check_template_name("other/New.xml", "Dog"), Ok(()));
}

#[test]
fn references_reach_users_subtrees_bindings_disabled_nodes_and_scripts() {
    let town = town();
    let index = town.index();
    let of = |path, name| index.references(path, town.at(path, name)).unwrap();
    let in_chase = ["target != nil and ammo > hp", "ammo", "ammo - 1"].map(|text| format!("parts/Chase.xml {text}"));
    assert_eq!(town.shown(of("Guard.xml", "ammo").mentions.into_keys()), in_chase);
    assert_eq!(
        Vec::from_iter(of("Guard.xml", "foe").mentions.into_values().flat_map(|it| it.ranges)).pop(),
        Some(1..4)
    );
    assert_eq!(town.shown(of("parts/Chase.xml", "target").bindings), ["Dog.xml target", "Guard.xml target"]);
    let alarm = of("RaceGlobal.xml", "alarm");
    assert_eq!(town.shown(alarm.declarations), ["Dog.xml alarm", "RaceGlobal.xml alarm"]);
    assert_eq!((alarm.mentions.len(), alarm.scripts.len()), (1, 1));
}

#[test]
fn variables_of_one_name_that_never_meet_are_apart() {
    let file = |name| template(name, &check("hp > 0"), &declare("Variable", "hp", "int"));
    let folder = Folder::with(&[("A.xml", &[&file("A")]), ("B.xml", &[&file("B"), &template("C", GO, "")])]);
    let index = folder.index();
    let references = index.references("A.xml", folder.at("A.xml", "hp")).unwrap();
    assert_eq!(folder.shown(references.mentions.into_keys()), ["A.xml hp > 0"]);
}

#[test]
fn a_name_is_refused_only_if_it_clashes_or_hides_another() {
    let town = town();
    assert_eq!(town.rename("Guard.xml", "foe", "target"), Ok(()));
    assert_eq!(town.rename("Guard.xml", "mana", "hp"), Ok(()));
    for (path, old, new, reason) in [
        ("Guard.xml", "foe", "ammo", "there is a variable `ammo` already"),
        ("Guard.xml", "ammo", "hp", "`hp` is a float at parts/Chase.xml:1"),
        ("Guard.xml", "ammo", "target", "in `Chase`, `target` would then stand for two"),
        ("Guard.xml", "foe", "alarm", "in `Guard`, `alarm` would then stand for two"),
        ("RaceGlobal.xml", "alarm", "mana", "in `Guard`, `mana` would then stand for two"),
        ("parts/Chase.xml", "target", "label", "cannot bind"),
        ("Guard.xml", "foe", "and", "keyword"),
    ] {
        let refusal = town.rename(path, old, new).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let (index, guard) = (town.index(), town.at("Guard.xml", "Guard"));
    assert_eq!(
        ["hp", "target", "foe"].map(|it| index.check_variable_name("Guard.xml", guard, it).is_ok()),
        [true, true, false]
    );
}

/// A colony whose parts declare the event `noise` twice, and choose a job in two ways.
fn colony() -> Folder {
    let noise = r#"<Event name="noise" description="A sound."><Field name="at" type="object"/><Field name="loud" type="float"/></Event>"#;
    let order = r#"<Event name="order"><Field name="task" type="string" values="JobFarm Sleep"/></Event>"#;
    let near = r#"<Function name="near" takes="object" type="bool"/>"#;
    let nodes = r#"<Race>
        <On event="noise" when="near(noise.at) and min(noise.loud, fleeAt) > at"><SubTree template="Look"/></On>
        <Send event="noise" at="{nil}" disabled="true"/><Send event="order" task="JobFarm"/>
        <Set variable="job" value="if(at > 1, 'JobFarm', 'Sleep')"/><Check expression="job != 'JobFarm'"/>
        <Action behavior="Play" job="JobFarm" clip="{'JobFarm'}"/>
        <SubTree template="{job}"/><SubTree template="{side}" among="Job* JobFarm" pace="2"/></Race>"#;
    let own = r#"<Variable name="job" type="string" values="JobFarm, Sleep" value="JobFarm"/>
        <Variable name="side" type="string"/><Variable name="at" type="int"/><Constant name="fleeAt" type="int"/>"#;
    let pace = declare("Parameter", "pace", "int");
    let mine = template("JobMine", GO, &(declare("Parameter", "depth", "int") + &pace));
    let listed = r#"<Variable name="side" type="string" values="JobFarm JobMine"/><Variable name="_v" type="int"/>"#;
    let jobs = [template("JobFarm", &check("pace > 0"), &pace), mine, template("Sleep", GO, listed)].concat();
    Folder::with(&[
        ("Colonist.xml", &[noise, order, &template("Colonist", nodes, own)]),
        ("Jobs.xml", &[noise, near, &jobs, &template("Look", &check("noise.at != nil"), "")]),
    ])
}

/// Each mention's attribute, with the name in brackets.
fn marked<'a>(mentions: impl IntoIterator<Item = Mention<'a>>) -> Vec<String> {
    let mark = |Mention { attribute, ranges }: Mention| {
        let bracket = |text: String, at: &std::ops::Range<usize>| {
            format!("{}[{}]{}", &text[..at.start], &text[at.clone()], &text[at.end..])
        };
        ranges.iter().rev().fold(attribute.value.clone(), bracket)
    };
    mentions.into_iter().map(mark).collect()
}

#[test]
fn events_functions_constants_and_values_are_offered_where_they_are_in_reach() {
    let colony = colony();
    let (index, colonist) = (colony.index(), colony.at("Colonist.xml", "Colonist"));
    let events = index.events("Jobs.xml");
    let offered = Vec::from_iter(events.iter().map(|it| (it.name, it.element.path, it.needs_include)));
    assert_eq!(offered, [("noise", "Jobs.xml", false), ("order", "Colonist.xml", true)]);
    assert_eq!((events[0].description, events[1].fields[0].values.len()), (Some("A sound."), 2));
    let [near] = index.functions("Colonist.xml")[..] else { panic!() };
    assert_eq!((near.name, near.takes.len(), near.needs_include), ("near", 1, true));
    assert_eq!(index.declarations_used("Colonist.xml", colonist).len(), 3);
    let variables = index.variables("Colonist.xml", colonist);
    let seen = Vec::from_iter(variables[..4].iter().map(|it| (it.name, it.is_constant, it.values.len())));
    assert_eq!(seen, [("job", false, 2), ("side", false, 2), ("at", false, 0), ("fleeAt", true, 0)]);
    let node = |path, part| colony.text(path).find(part).unwrap() as u32;
    let heard = |path, part| index.heard_events(path, node(path, part));
    assert_eq!([heard("Colonist.xml", "<On"), heard("Jobs.xml", "noise.at")], [["noise"]; 2]);
    assert!(heard("Colonist.xml", "<Set").is_empty() && heard("Jobs.xml", "pace >").is_empty());
    let candidates = index.candidates("Colonist.xml", node("Colonist.xml", "{side}"));
    assert_eq!(Vec::from_iter(candidates.iter().map(|it| it.name)), ["JobFarm", "JobMine"]);
}

#[test]
fn references_tell_an_event_its_field_a_function_and_a_variable_apart() {
    let colony = colony();
    let index = colony.index();
    let of = |path, name| index.references(path, colony.at(path, name)).unwrap();
    let (noise, at) = (of("Jobs.xml", "noise"), of("Jobs.xml", "at"));
    assert_eq!(colony.shown(noise.declarations), ["Colonist.xml noise", "Jobs.xml noise"]);
    let when = "near([noise].at) and min([noise].loud, fleeAt) > at";
    assert_eq!(marked(noise.mentions.into_values()), ["[noise]", when, "[noise]", "[noise].at != nil"]);
    assert_eq!((at.subject, at.declarations.len()), (Subject::Field("noise"), 2));
    assert_eq!(colony.shown(at.bindings), ["Colonist.xml at"]);
    let when = "near(noise.[at]) and min(noise.loud, fleeAt) > at";
    assert_eq!(marked(at.mentions.into_values()), [when, "noise.[at] != nil"]);
    assert!(marked(of("Jobs.xml", "near").mentions.into_values())[0].starts_with("[near]("));
    let flee_at = of("Colonist.xml", "fleeAt");
    assert_eq!((flee_at.subject, flee_at.mentions.len()), (Subject::Constant, 1));
    let pace = of("Jobs.xml", "pace");
    assert_eq!((pace.declarations.len(), colony.shown(pace.bindings)), (2, vec!["Colonist.xml pace".to_owned()]));
}

#[test]
fn a_new_name_for_an_event_a_field_a_function_or_a_candidates_parameter_is_checked() {
    let colony = colony();
    for (old, new) in [("noise", "near"), ("at", "task"), ("near", "max"), ("pace", "speed")] {
        assert_eq!(colony.rename("Jobs.xml", old, new), Ok(()));
    }
    for (old, new, reason) in [
        ("noise", "order", "there is an event `order` already, at Colonist.xml:1"),
        ("noise", "a.b", "cannot name an event"),
        ("at", "loud", "there is a field `loud` already"),
        ("at", "to", "a `Send` cannot give `to`"),
        ("near", "min", "calls the built-in function `min`"),
        ("pace", "among", "cannot bind `among`"),
        ("pace", "depth", "`depth` already"),
        ("_v", "fleeAt", "`fleeAt` is a constant at Colonist.xml"),
    ] {
        let refusal = colony.rename("Jobs.xml", old, new).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_candidates_name_is_found_in_the_strings_that_choose_it_and_in_no_others() {
    let colony = colony();
    let (index, farm) = (colony.index(), colony.at("Jobs.xml", "JobFarm"));
    let uses = index.candidate_uses("Jobs.xml", farm);
    assert_eq!((uses.patterns_left_by("Farm"), uses.patterns_left_by("JobSow")), (vec!["Job*"], vec![]));
    let expected = [
        "[JobFarm] Sleep",
        "[JobFarm]",
        "if(at > 1, '[JobFarm]', 'Sleep')",
        "job != '[JobFarm]'",
        "Job* [JobFarm]",
        "[JobFarm], Sleep",
        "[JobFarm]",
        "[JobFarm] JobMine",
    ];
    assert_eq!(marked(uses.mentions.into_values()), expected);
    assert!(index.template_uses("Jobs.xml", farm).is_empty());
}

#[test]
fn a_candidate_that_is_still_empty_is_found_too() {
    let chooser = template("T", r#"<SubTree template="{job}" among="New"/>"#, &declare("Variable", "job", "string"));
    let folder = Folder::with(&[("T.xml", &[&chooser, &template("New", "", "")])]);
    let index = folder.index();
    assert_eq!(marked(index.candidate_uses("T.xml", folder.at("T.xml", "New")).mentions.into_values()), ["[New]"]);
}

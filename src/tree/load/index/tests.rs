use super::*;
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
        index.check_rename(&index.variable_references(path, self.at(path, old)).unwrap(), new)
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
    let of = |path, name| index.variable_references(path, town.at(path, name)).unwrap();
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
    let references = index.variable_references("A.xml", folder.at("A.xml", "hp")).unwrap();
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

//! The variables that a template sees, and where a new one can go.

use super::linked::{Index, Linked, Location};
use crate::expression::{check_name, quoted};
use crate::tree::Home;
use crate::tree::load::library::Template;
use crate::tree::load::project::race_global_beside;
use crate::tree::load::scope::{self, InScope};
use crate::value::Type;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VisibleVariable<'a> {
    pub name: &'a str,
    /// `None` if its declaration has no valid type.
    pub ty: Option<Type>,
    pub origin: Origin<'a>,
    pub is_constant: bool,
    /// The strings that it may hold. Empty if it may hold any.
    pub values: &'a [String],
    pub description: Option<&'a str>,
    /// The declaration that gives its value. `None` for one that only the game declares.
    pub element: Option<Location<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin<'a> {
    Own,
    Parameter,
    /// Joined from the subtree of this name.
    Subtree(&'a str),
    /// Shared by this race, or by the templates that have none.
    Shared(Option<&'a str>),
    /// On the shared blackboard that the game passes in, according to the catalog.
    Game,
    /// Seen only where the template stands in the tree of this other one.
    User(&'a str),
}

impl Index<'_> {
    /// What the expressions of this template can read, each name once.
    pub fn variables(&self, path: &str, offset: u32) -> Vec<VisibleVariable<'_>> {
        let Some((load, main)) = self.template(path, offset) else { return Vec::new() };
        let members = load.members(main);
        let mut seen = Seen::default();
        for found in scope::declarations(&members, &load.library) {
            seen.add(load.visible(found, origin(found, members[0])));
        }
        for (name, &ty) in load.catalog.iter().flat_map(|catalog| &catalog.shared) {
            let (is_constant, values, description, element) = Default::default();
            seen.add(VisibleVariable {
                name,
                ty: Some(ty),
                origin: Origin::Game,
                is_constant,
                values,
                description,
                element,
            });
        }
        for load in &self.loaded {
            let Some(used) = load.template_at(path, offset).filter(|&used| load.measures[used].is_named) else {
                continue;
            };
            let span = load.library.templates[used].span;
            for members in load.trees().filter(|members| members[1..].iter().any(|member| member.span == span)) {
                for found in scope::declarations(&members, &load.library) {
                    seen.add(load.visible(found, Origin::User(members[0].name)));
                }
            }
        }
        seen.list
    }

    /// The `<BlackBoard>` elements of this template's own race, or of no race if it has none.
    pub fn shared_boards(&self, path: &str, offset: u32) -> Vec<Location<'_>> {
        let Some((load, main)) = self.template(path, offset) else { return Vec::new() };
        let race = load.library.templates[main].race;
        let boards = load.library.race_elements.iter().filter(|board| board.0 == race);
        boards.map(|&(_, element)| load.locate(element)).collect()
    }

    /// The `RaceGlobal.xml` in which to begin a new shared blackboard for this file's templates. It may not exist.
    ///
    /// It is the one beside the file, unless there is none and the file is loaded by a folder that has one.
    pub fn race_global(&self, path: &str) -> String {
        let beside = race_global_beside(path);
        let Some((load, _)) = self.home(path) else { return beside };
        let of_load = load.project.entries().next().map(race_global_beside);
        let mut candidates = [beside.clone()].into_iter().chain(of_load);
        candidates.find(|candidate| load.project.find(candidate).is_some()).unwrap_or(beside)
    }

    /// Whether a new declaration of this name can go into this template, or this `<BlackBoard>` under `<Root>`.
    pub fn check_variable_name(&self, path: &str, offset: u32, name: &str) -> Result<(), String> {
        check_name(name)?;
        let Some((load, file)) = self.home(path) else { return Ok(()) };
        let of_template = load.template_at(path, offset).map(|index| &load.library.templates[index].board);
        let race = load.library.race_elements.iter().find(|(_, element)| element.contains(file, offset));
        let board = of_template.or_else(|| load.library.races.get(&race?.0));
        match board.and_then(|board| board.find(name)) {
            Some(other) => Err(format!("there is a {} {} already", other.noun(), quoted(name))),
            None => Ok(()),
        }
    }
}

impl Linked<'_> {
    fn visible<'s>(&'s self, found: InScope<'s>, origin: Origin<'s>) -> VisibleVariable<'s> {
        let declaration = found.declaration;
        VisibleVariable {
            name: declaration.name,
            ty: declaration.ty,
            origin,
            is_constant: declaration.is_constant(),
            values: &declaration.values,
            description: declaration.description.as_deref(),
            element: Some(self.locate(declaration.element.span)),
        }
    }
}

/// Variables in the order they were met, each name once.
#[derive(Default)]
struct Seen<'a> {
    list: Vec<VisibleVariable<'a>>,
    places: HashMap<&'a str, usize>,
}

impl<'a> Seen<'a> {
    /// The first of a name takes on what only a later one says, as the declarations of one tree do.
    fn add(&mut self, variable: VisibleVariable<'a>) {
        let place = *self.places.entry(variable.name).or_insert(self.list.len());
        let Some(first) = self.list.get_mut(place) else { return self.list.push(variable) };
        let joins = matches!(first.origin, Origin::Own | Origin::Subtree(_))
            && matches!(variable.origin, Origin::Subtree(_) | Origin::User(_));
        if joins {
            first.description = first.description.or(variable.description);
            if first.values.is_empty() {
                first.values = variable.values;
            }
        }
    }
}

fn origin<'a>(found: InScope<'a>, main: &Template) -> Origin<'a> {
    if found.home == Home::Shared {
        Origin::Shared(found.through.race)
    } else if found.through.span != main.span {
        Origin::Subtree(found.through.name)
    } else if found.declaration.is_parameter() {
        Origin::Parameter
    } else {
        Origin::Own
    }
}

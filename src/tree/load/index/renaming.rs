//! Whether a declaration can take a new name. It can if every expression then still reads what it read before.

use super::linked::{Index, Linked};
use super::references::{References, Subject};
use crate::expression::{FUNCTIONS, check_name, check_name_of, quoted};
use crate::tree::Home;
use crate::tree::kinds;
use crate::tree::load::board::Board;
use crate::tree::load::declaration::Declaration;
use crate::tree::load::draft::is_reserved;
use crate::tree::load::scope::{self, InScope};

impl Index<'_> {
    /// Refuses a name that would clash, or hide a variable that is in use. Joining a subtree's variable is allowed.
    pub fn check_rename(&self, references: &References, name: &str) -> Result<(), String> {
        if name == references.name {
            return Ok(());
        }
        let mut renames = self.readings().map(|load| Rename { load, references, name });
        let what = match references.subject {
            Subject::Event => "an event",
            Subject::Field(_) => "a field",
            Subject::Function => "a function",
            Subject::Variable | Subject::Constant => {
                check_name(name)?;
                return renames.try_for_each(|rename| {
                    rename.load.boards().try_for_each(|board| rename.check_board(board))?;
                    rename.check_candidates()?;
                    rename.check_trees()
                });
            }
        };
        check_name_of(what, name)?;
        renames.try_for_each(|rename| rename.check_load(what))
    }
}

/// A rename, as one load sees it.
struct Rename<'r> {
    load: &'r Linked<'r>,
    references: &'r References<'r>,
    name: &'r str,
}

impl Rename<'_> {
    fn renames(&self, declaration: &Declaration) -> bool {
        declaration.name == self.references.name
            && self.references.declarations.contains(&self.load.locate(declaration.span))
    }

    /// For what is in reach throughout a load. `what` is that thing, with its article.
    fn check_load(&self, what: &str) -> Result<(), String> {
        let (load, references, subject) = (self.load, self.references, self.references.subject);
        let renamed = load.declarations(subject, references.name);
        if !renamed.iter().any(|&span| references.declarations.contains(&load.locate(span))) {
            return Ok(());
        }
        let name = quoted(self.name);
        let covers_a_call = || {
            FUNCTIONS.iter().any(|it| it.eq_ignore_ascii_case(self.name))
                && !load.readers(subject, self.name).is_empty()
        };
        if let Some(&other) = load.declarations(subject, self.name).first() {
            Err(format!("there is {what} {name} already, at {}", load.project.sources().file_and_line(other)))
        } else if matches!(subject, Subject::Field(_)) && is_reserved(&kinds::send::KIND, self.name) {
            Err(format!("a `Send` cannot give {name}, as that attribute has another meaning"))
        } else if subject == Subject::Function && covers_a_call() {
            Err(format!("an expression calls the built-in function {name}, which this one would then cover"))
        } else {
            Ok(())
        }
    }

    /// An attribute of a chosen subtree has to go on binding the same parameters.
    fn check_candidates(&self) -> Result<(), String> {
        let (templates, name) = (&self.load.library.templates, quoted(self.name));
        for node in self.load.nodes().filter(|node| node.is_chosen()) {
            let parameters =
                || self.load.candidates(node).iter().flat_map(|&target| templates[target].board.parameters());
            if !parameters().any(|it| self.renames(it)) {
                continue;
            }
            let binds = |name: &str| node.parameters.iter().any(|written| written.name == name);
            let there = self.load.project.sources().file_and_line(node.element.name_span);
            if is_reserved(&kinds::CHOSEN_SUBTREE, self.name) {
                return Err(format!(
                    "the `SubTree` at {there} cannot bind {name}, as that attribute has another meaning"
                ));
            }
            if binds(self.name) || (binds(self.references.name) && parameters().any(|it| it.name == self.name)) {
                return Err(format!("another candidate of the `SubTree` at {there} has a parameter {name} already"));
            }
        }
        Ok(())
    }

    fn check_board(&self, board: &Board) -> Result<(), String> {
        let Some(renamed) = board.all().find(|it| self.renames(it)) else { return Ok(()) };
        let name = quoted(self.name);
        if let Some(other) = board.find(self.name) {
            Err(format!("there is a {} {name} already, at {}", other.noun(), self.line_of(other)))
        } else if renamed.is_parameter() && is_reserved(&kinds::subtree::KIND, self.name) {
            Err(format!("a `SubTree` cannot bind {name}, as that attribute has another meaning"))
        } else {
            Ok(())
        }
    }

    fn check_trees(&self) -> Result<(), String> {
        let Self { load, references, name } = *self;
        let [old_readers, new_readers] = [references.name, name].map(|name| load.readers(references.subject, name));
        let game_has = |name: &str| load.catalog.is_some_and(|catalog| catalog.shared.contains_key(name));
        for members in load.trees() {
            let old = scope::meanings(&members, &load.library, |it| it.name == references.name);
            let new = scope::meanings(&members, &load.library, |it| it.name == name);
            let after = scope::meanings(&members, &load.library, |it| it.name == name || self.renames(it));
            for (place, member) in members.iter().enumerate() {
                let (old, new, after) = (&old[place], &new[place], &after[place]);
                let (reader, element) = (load.locate(member.span), load.locate(member.element));
                self.check_joined(after)?;
                let is_rewritten = old_readers.contains(&reader)
                    && references.mentions.keys().any(|mention| element.contains(mention.path, mention.start));
                let loses_old = is_rewritten && !keeps(old, after, game_has(references.name));
                let loses_new =
                    new_readers.contains(&reader) && !after.is_empty() && !keeps(new, after, game_has(name));
                if loses_old || loses_new {
                    let (template, name) = (quoted(member.name), quoted(name));
                    return Err(format!("in {template}, {name} would then stand for two different variables"));
                }
            }
        }
        Ok(())
    }

    /// Declarations that come to be joined must agree, as the loader demands.
    fn check_joined(&self, joined: &[InScope]) -> Result<(), String> {
        let Some(&InScope { declaration: renamed, home, .. }) = joined.iter().find(|it| self.renames(it.declaration))
        else {
            return Ok(());
        };
        let name = quoted(self.name);
        let others = joined.iter().map(|found| found.declaration).filter(|it| !self.renames(it));
        let of_game = self.load.catalog.filter(|_| home == Home::Shared).and_then(|it| it.shared.get(self.name));
        let types = others.clone().filter_map(|other| Some((other.ty?, format!("at {}", self.line_of(other)))));
        let mut types = types.chain(of_game.map(|&ty| (ty, "on the game's shared blackboard".into())));
        if let Some((ty, there)) = types.find(|&(ty, _)| renamed.ty.is_some_and(|own| own != ty)) {
            return Err(format!(
                "{name} is {} {there}; to join the two, give this one that type first",
                ty.with_article()
            ));
        }
        if let Some(other) = others.clone().find(|other| other.is_constant() != renamed.is_constant()) {
            return Err(format!("{name} is a {} at {}, so the two cannot join", other.noun(), self.line_of(other)));
        }
        let differs = |other: &&Declaration| !other.values.is_any() && other.values != renamed.values;
        if let Some(other) = others.clone().find(differs).filter(|_| !renamed.values.is_any()) {
            return Err(format!("{name} has other values at {}; to join the two, list the same", self.line_of(other)));
        }
        let sensor_of = |declaration: &Declaration| Some(declaration.sensor.as_ref()?.0.name.clone());
        let sensor = joined.iter().filter(|it| self.renames(it.declaration)).find_map(|it| sensor_of(it.declaration));
        match others.into_iter().find(|other| sensor.is_some() && other.sensor.is_some() && sensor_of(other) != sensor)
        {
            Some(other) => Err(format!("{name} has another sensor at {}; it can have only one", self.line_of(other))),
            None => Ok(()),
        }
    }

    fn line_of(&self, declaration: &Declaration) -> String {
        self.load.project.sources().file_and_line(declaration.span)
    }
}

/// Whether a name still means what it did. With no declaration before, it meant the game's variable, if there is one.
fn keeps(before: &[InScope], after: &[InScope], game_has_it: bool) -> bool {
    let stays = |old: &InScope| after.iter().any(|new| new.declaration.span == old.declaration.span);
    if before.is_empty() { !game_has_it } else { before.iter().all(stays) }
}

//! The debugger's half of the editor: the games that are linked to it, and the recordings that it has opened.
//!
//! What a game or a file says is only ever shown. It reaches no file of the folder, and is checked like any input.

mod breakpoints;
mod game;
mod past;
mod reading;
mod record;
#[cfg(test)]
mod tests;
mod view;

use super::json::{read, write};
use behavior_tree::debug::format::{AgentId, TreeId};
use behavior_tree::debug::message::{Command, Letter, PROTOCOL, SavedFile, fingerprint};
use behavior_tree::expression::read_value;
use behavior_tree::tree::paths;
use breakpoints::Breakpoints;
use game::Game;
use reading::Reading;
use record::Record;
use serde::Deserialize;
use std::collections::BTreeMap;

/// When there are more, the oldest that is not running is closed.
const MAX_SOURCES: usize = 12;

type SourceId = u32;

struct Source {
    name: String,
    record: Record,
    origin: Origin,
}

enum Origin {
    Game(Game),
    File(Reading),
}

#[derive(Default)]
pub struct Debugging {
    sources: BTreeMap<SourceId, Source>,
    next_source: SourceId,
    /// They belong to templates, so they outlast a game.
    breakpoints: Breakpoints,
    notices: u32,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
enum Order {
    Pause,
    Step,
    Resume,
    Set { agent: AgentId, tree: TreeId, variable: usize, text: String },
    Break(breakpoints::Change),
    ClearHeat { tree: TreeId },
    Close,
}

#[derive(Deserialize)]
struct Addressed {
    source: SourceId,
    #[serde(flatten)]
    order: Order,
}

#[derive(Deserialize)]
struct Opening {
    name: String,
}

impl Source {
    fn game(&mut self) -> Option<&mut Game> {
        if let Origin::Game(game) = &mut self.origin { Some(game) } else { None }
    }

    fn is_linked(&self) -> bool {
        matches!(&self.origin, Origin::Game(game) if game.is_linked())
    }

    fn command(&mut self, command: Command) -> Result<(), String> {
        self.game().filter(|game| game.is_linked()).ok_or("the game is not connected")?.send(command)
    }
}

impl Debugging {
    /// A request of the page's. A recording comes in pieces, as `piece/SOURCE`, and ends with an empty one.
    pub fn answer(&mut self, route: &str, body: &[u8]) -> Result<String, String> {
        if let Some(source) = route.strip_prefix("piece/").and_then(|source| source.parse().ok()) {
            return self.read_piece(source, body).and_then(|notice| write(&notice));
        }
        match route {
            "view" => write(&self.view(&read(body)?)),
            "order" => self.obey(read(body)?).and_then(|()| write(&())),
            "open" => write(&self.add(read::<Opening>(body)?.name, Origin::File(Reading::default()))?),
            _ => Err("there is no such request".into()),
        }
    }

    /// A game's letter. Gives the commands that wait for it.
    pub fn receive(&mut self, letter: Letter) -> Result<Vec<Command>, String> {
        if letter.protocol != PROTOCOL {
            return Err("the game's module and this editor are of different releases".into());
        }
        let is_sender = |source: &Source| matches!(&source.origin, Origin::Game(game) if game.id == letter.game);
        let id = match self.sources.iter().find(|(_, source)| is_sender(source)) {
            Some((&id, _)) => id,
            None if letter.first => self.add(letter.name.clone(), Origin::Game(Game::new(letter.game)))?,
            None => return Err("begin with a first letter".into()),
        };
        let Some(Source { record, origin: Origin::Game(game), .. }) = self.sources.get_mut(&id) else {
            unreachable!("it has just been found or added")
        };
        Ok(game.receive(letter, record, self.breakpoints.for_source(id), &mut self.notices))
    }

    /// Has every game reload the files that have just been saved, given with their bytes.
    pub fn saved<'a>(&mut self, files: impl Iterator<Item = (&'a str, &'a [u8])>) {
        let describe = |(path, bytes): (&str, &[u8])| SavedFile {
            name: path[paths::folder(path).len()..].to_owned(),
            fingerprint: fingerprint(bytes),
        };
        let files: Vec<_> = files.map(describe).collect();
        for source in self.sources.values_mut().filter(|_| !files.is_empty()) {
            // One that is not running has nothing to reload.
            drop(source.command(Command::Reload { files: files.clone() }));
        }
    }

    fn add(&mut self, name: String, origin: Origin) -> Result<SourceId, String> {
        if self.sources.len() >= MAX_SOURCES {
            let idle = self.sources.iter().find(|(_, source)| !source.is_linked()).map(|(&id, _)| id);
            self.sources.remove(&idle.ok_or(format!("{MAX_SOURCES} games are connected already"))?);
        }
        self.next_source += 1;
        let name = name.chars().take(100).collect();
        self.sources.insert(self.next_source, Source { name, record: Record::default(), origin });
        Ok(self.next_source)
    }

    fn read_piece(&mut self, id: SourceId, piece: &[u8]) -> Result<Option<String>, String> {
        let Some(Source { record, origin: Origin::File(reading), .. }) = self.sources.get_mut(&id) else {
            return Err(gone());
        };
        let result = if piece.is_empty() { reading.end(record) } else { reading.add(piece, record).map(|()| None) };
        result.inspect_err(|_| drop(self.sources.remove(&id)))
    }

    fn obey(&mut self, Addressed { source: id, order }: Addressed) -> Result<(), String> {
        let source = self.sources.get_mut(&id).ok_or_else(gone)?;
        match order {
            Order::Pause => source.command(Command::Pause),
            Order::Step => source.command(Command::Step),
            Order::Resume => source.command(Command::Resume),
            Order::Set { agent, tree, variable, text } => {
                let tree = source.record.trees.get(&tree).ok_or_else(gone)?;
                let variable = tree.view.variables.get(variable).ok_or_else(gone)?;
                let (name, value) = (variable.name.clone(), read_value(&text, variable.ty)?);
                source.command(Command::Set { agent, name, value })
            }
            Order::Break(change) => self.breakpoints.change(id, &source.record, change),
            Order::ClearHeat { tree } => source.record.trees.get_mut(&tree).ok_or_else(gone).map(|it| it.clear_heat()),
            Order::Close => self.sources.remove(&id).map(drop).ok_or_else(gone),
        }
    }
}

fn gone() -> String {
    "that is no longer there".into()
}

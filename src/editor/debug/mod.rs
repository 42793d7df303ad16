//! The debugger's half of the editor: the games that are linked to it, and the recordings that it has opened.
//!
//! What a game or a file says is only ever shown. It reaches no file of the folder, and is checked like any input.

mod breakpoints;
mod game;
mod history;
mod reader;
mod record;
mod source;
#[cfg(test)]
mod tests;
mod view;

use super::json::{read, write};
use behavior_tree::debug::format::{AgentId, TreeId};
use behavior_tree::debug::message::{Command, GameUpdate, PROTOCOL, SavedFile, fingerprint};
use behavior_tree::expression::read_value;
use behavior_tree::tree::paths;
use breakpoints::Breakpoints;
use game::Game;
use reader::RecordingReader;
use record::{Record, Version};
use serde::Deserialize;
use source::{GONE, Origin, Source, SourceId};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use view::{DebugView, Query};

/// When there are more, the oldest that is not running is closed.
const MAX_SOURCES: usize = 12;

/// A game whose module is of another release tries again several times a second.
const OTHER_RELEASE_SHOWN: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Debugging {
    sources: BTreeMap<SourceId, Source>,
    next_source: SourceId,
    /// They belong to templates, so they outlast a game.
    breakpoints: Breakpoints,
    notices: u32,
    /// When a game was last refused for being of another release.
    other_release: Option<Instant>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "DebugOrder"))]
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

impl Debugging {
    /// A request of the page's. A recording comes in pieces, as `piece/SOURCE`, and ends with an empty one.
    pub fn answer(&mut self, route: &str, body: &[u8]) -> Result<String, String> {
        if let Some(source) = route.strip_prefix("piece/").and_then(|source| source.parse().ok()) {
            return self.read_piece(source, body).and_then(|notice| write(&notice));
        }
        match route {
            "view" => write(&self.view(&read(body)?)),
            "order" => self.carry_out(read(body)?).and_then(|()| write(&())),
            "open" => write(&self.add(read::<Opening>(body)?.name, Origin::File(RecordingReader::default()))?),
            _ => Err("there is no such request".into()),
        }
    }

    /// Takes a game's update, and gives the commands that wait for it.
    pub fn receive(&mut self, update: GameUpdate) -> Result<Vec<Command>, String> {
        if update.protocol != PROTOCOL {
            self.other_release = Some(Instant::now());
            return Err("the game's module and this editor are of different releases".into());
        }
        let is_sender = |source: &Source| source.game().is_some_and(|game| game.id == update.game);
        let id = match self.sources.iter().find(|(_, source)| is_sender(source)) {
            Some((&id, _)) => id,
            None if update.first => self.add(update.name.clone(), Origin::Game(Game::new(update.game).into()))?,
            None => return Err("begin with a first update".into()),
        };
        let Some(Source { record, origin: Origin::Game(game), .. }) = self.sources.get_mut(&id) else {
            unreachable!("it has just been found or added")
        };
        game.receive(update, record, &mut self.notices);
        Ok(game.take_commands(self.breakpoints.for_source(id)))
    }

    /// Asking for an agent is what makes its game send every tick of it.
    fn view(&mut self, query: &Query) -> DebugView<'_> {
        for (&id, source) in &mut self.sources {
            let agent = query.agent.filter(|_| query.source == Some(id));
            source.game_mut().into_iter().for_each(|game| game.watch(&query.tab, agent));
        }
        let has_other_release = self.other_release.is_some_and(|then| then.elapsed() < OTHER_RELEASE_SHOWN);
        DebugView { has_other_release, ..DebugView::of(&self.sources, &self.breakpoints, query) }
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
        let Some(Source { record, origin: Origin::File(reader), .. }) = self.sources.get_mut(&id) else {
            return Err(GONE.into());
        };
        let result = if piece.is_empty() { reader.end(record) } else { reader.add(piece, record).map(|()| None) };
        result.inspect_err(|_| drop(self.sources.remove(&id)))
    }

    fn carry_out(&mut self, Addressed { source: id, order }: Addressed) -> Result<(), String> {
        let source = self.sources.get_mut(&id).ok_or(GONE)?;
        match order {
            Order::Pause => source.command(Command::Pause),
            Order::Step => source.command(Command::Step),
            Order::Resume => source.command(Command::Resume),
            Order::Set { agent, tree, variable, text } => {
                let tree = source.record.trees.get(&tree).ok_or(GONE)?;
                let variable = tree.view.variables.get(variable).ok_or(GONE)?;
                let (name, value) = (variable.name.clone(), read_value(&text, variable.ty)?);
                source.command(Command::Set { agent, name, value })
            }
            Order::Break(change) => self.breakpoints.change(id, &source.record, change),
            Order::ClearHeat { tree } => Ok(source.record.trees.get_mut(&tree).map(Version::clear_heat).ok_or(GONE)?),
            Order::Close => Ok(self.sources.remove(&id).map(drop).ok_or(GONE)?),
        }
    }
}

//! A game or a recording that the page can show.

use super::game::Game;
use super::reader::RecordingReader;
use super::record::Record;
use behavior_tree::debug::message::Command;

pub type SourceId = u32;

/// The answer to a request about a source, a tree or a node that has been dropped since the page heard of it.
pub const GONE: &str = "that is no longer there";

pub struct Source {
    pub name: String,
    pub record: Record,
    pub origin: Origin,
}

pub enum Origin {
    Game(Box<Game>),
    File(RecordingReader),
}

impl Source {
    pub fn game(&self) -> Option<&Game> {
        if let Origin::Game(game) = &self.origin { Some(game) } else { None }
    }

    pub fn game_mut(&mut self) -> Option<&mut Game> {
        if let Origin::Game(game) = &mut self.origin { Some(game) } else { None }
    }

    pub fn is_linked(&self) -> bool {
        self.game().is_some_and(Game::is_linked)
    }

    pub fn command(&mut self, command: Command) -> Result<(), String> {
        self.game_mut().filter(|game| game.is_linked()).ok_or("the game is not connected")?.send(command)
    }
}

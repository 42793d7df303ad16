//! The editor's end of one game's link.

use super::record::Record;
use behavior_tree::debug::breakpoint::Breakpoint;
use behavior_tree::debug::format::AgentId;
use behavior_tree::debug::message::{Command, Hold, Letter, Notice};
use behavior_tree::tree::Catalog;
use std::time::{Duration, Instant};

/// A game writes many times a second, even while it does not tick.
const SILENCE: Duration = Duration::from_millis(1500);

const MAX_COMMANDS: usize = 64;

pub struct Game {
    pub id: u32,
    heard: Instant,
    commands: Vec<Command>,
    pub watched: Option<AgentId>,
    /// What this connection has been told to watch, and where to break.
    told: (Option<AgentId>, Vec<Breakpoint>),
    hold: Option<Hold>,
    pub catalog: Option<Catalog>,
    /// Its latest answer, numbered among those of all games.
    pub notice: Option<(u32, Notice)>,
}

impl Game {
    pub fn new(id: u32) -> Self {
        let (commands, watched, told, hold, catalog, notice) = Default::default();
        Self { id, heard: Instant::now(), commands, watched, told, hold, catalog, notice }
    }

    pub fn is_linked(&self) -> bool {
        self.heard.elapsed() < SILENCE
    }

    pub fn hold(&self) -> Option<&Hold> {
        self.hold.as_ref().filter(|_| self.is_linked())
    }

    pub fn send(&mut self, command: Command) -> Result<(), String> {
        if self.commands.len() >= MAX_COMMANDS {
            return Err("the game is not answering".into());
        }
        self.commands.push(command);
        Ok(())
    }

    pub fn receive(
        &mut self,
        letter: Letter,
        record: &mut Record,
        breakpoints: Vec<Breakpoint>,
        notices: &mut u32,
    ) -> Vec<Command> {
        self.heard = Instant::now();
        if letter.first {
            // The game forgot all that it was told when the link was lost, and will tell of its agents again.
            (self.told, self.commands) = Default::default();
            record.agents.values_mut().for_each(|agent| agent.gone = true);
        }
        // One that makes no sense is left out. Refusing the letter would only bring it again.
        for event in letter.events {
            record.add(event);
        }
        record.forget_the_dead();
        if letter.hold != self.hold {
            // The frame of a hit is in the agent's history, which comes once it is watched.
            self.watched = letter.hold.as_ref().and_then(|hold| hold.hit).map(|(agent, _)| agent).or(self.watched);
        }
        self.hold = letter.hold;
        self.catalog = letter.catalog.or(self.catalog.take());
        if let Some(notice) = letter.notices.into_iter().next_back() {
            *notices += 1;
            self.notice = Some((*notices, notice));
        }
        if self.told.0 != self.watched {
            self.commands.push(Command::Watch { agent: self.watched });
        }
        if self.told.1 != breakpoints {
            self.commands.insert(0, Command::Breakpoints { all: breakpoints.clone() });
        }
        self.told = (self.watched, breakpoints);
        std::mem::take(&mut self.commands)
    }
}

//! The editor's end of one game's link.

use super::record::Record;
use behavior_tree::debug::breakpoint::Breakpoint;
use behavior_tree::debug::format::AgentId;
use behavior_tree::debug::message::{Command, GameUpdate, Hold, Notice};
use behavior_tree::tree::Catalog;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// A game that is silent for this long has gone. It writes many times a second, even while it does not tick.
const LINK_TIMEOUT: Duration = Duration::from_millis(1500);

/// An agent is shown as live for this long after a tick.
const LIVE_FOR: Duration = Duration::from_secs(1);

/// A tab that has not asked for this long has been closed. Browsers let one in the background ask once a minute.
const TAB_TIMEOUT: Duration = Duration::from_secs(90);

const MAX_TABS: usize = 8;
const MAX_COMMANDS: usize = 64;

pub struct Game {
    pub id: u32,
    heard: Instant,
    commands: Vec<Command>,
    /// By tab: the agent that it shows, and when it last asked.
    tabs: BTreeMap<String, (AgentId, Instant)>,
    /// When each watched agent was last ticked.
    ticked: BTreeMap<AgentId, Instant>,
    /// What this connection has been told to watch, and where to break.
    told: (Vec<AgentId>, Vec<Breakpoint>),
    hold: Option<Hold>,
    refusal: Option<String>,
    pub catalog: Option<Catalog>,
    /// Its latest answer, numbered among those of all games.
    pub notice: Option<(u32, Notice)>,
}

impl Game {
    pub fn new(id: u32) -> Self {
        let (commands, tabs, ticked, told, hold, refusal, catalog, notice) = Default::default();
        Self { id, heard: Instant::now(), commands, tabs, ticked, told, hold, refusal, catalog, notice }
    }

    pub fn is_linked(&self) -> bool {
        self.heard.elapsed() < LINK_TIMEOUT
    }

    pub fn hold(&self) -> Option<&Hold> {
        self.hold.as_ref().filter(|_| self.is_linked())
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref().filter(|_| self.is_linked())
    }

    pub fn is_ticking(&self, agent: AgentId) -> bool {
        self.hold.is_none() && self.ticked.get(&agent).is_some_and(|then| then.elapsed() < LIVE_FOR)
    }

    pub fn watch(&mut self, tab: &str, agent: Option<AgentId>) {
        self.tabs.remove(tab);
        let oldest = self.tabs.iter().min_by_key(|(_, (_, asked))| *asked).map(|(tab, _)| tab.clone());
        if let Some(oldest) = oldest.filter(|_| self.tabs.len() >= MAX_TABS) {
            self.tabs.remove(&oldest);
        }
        self.tabs.extend(agent.map(|agent| (tab.to_owned(), (agent, Instant::now()))));
    }

    pub fn send(&mut self, command: Command) -> Result<(), String> {
        if self.commands.len() >= MAX_COMMANDS {
            return Err("the game is not answering".into());
        }
        self.commands.push(command);
        Ok(())
    }

    pub fn receive(&mut self, update: GameUpdate, record: &mut Record, notices: &mut u32) {
        self.heard = Instant::now();
        if update.first {
            // The game forgot all that it was told when the link was lost, and will list its agents again.
            (self.told, self.commands) = Default::default();
            record.agents.values_mut().for_each(|agent| agent.gone = true);
        }
        // One that makes no sense is left out. Refusing the update would only bring it again.
        for event in update.events {
            record.add(event);
        }
        record.drop_oldest_gone();
        self.ticked.extend(update.ticked.into_iter().map(|agent| (agent, self.heard)));
        self.ticked.retain(|agent, _| self.told.0.contains(agent));
        (self.hold, self.refusal) = (update.hold, update.refusal);
        self.catalog = update.catalog.or(self.catalog.take());
        if let Some(notice) = update.notices.into_iter().next_back() {
            *notices += 1;
            self.notice = Some((*notices, notice));
        }
    }

    /// The commands that wait, with those that bring the game's watched agents and breakpoints up to date.
    pub fn take_commands(&mut self, breakpoints: Vec<Breakpoint>) -> Vec<Command> {
        self.tabs.retain(|_, (_, asked)| asked.elapsed() < TAB_TIMEOUT);
        let mut agents: Vec<_> = self.tabs.values().map(|(agent, _)| *agent).collect();
        agents.sort_unstable();
        agents.dedup();
        if self.told.0 != agents {
            self.commands.push(Command::Watch { agents: agents.clone() });
        }
        if self.told.1 != breakpoints {
            self.commands.insert(0, Command::Breakpoints { all: breakpoints.clone() });
        }
        self.told = (agents, breakpoints);
        std::mem::take(&mut self.commands)
    }
}

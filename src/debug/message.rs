//! The link's protocol. The game posts a [`GameUpdate`] many times a second, and the editor's [`Reply`] has its commands.
//!
//! So the game listens on no port, and an editor that stops answering is noticed. Both ends come from one release,
//! and only the version check has to last.

use super::breakpoint::Breakpoint;
use super::format::{AgentId, Event};
use crate::tree::{Catalog, NodeId};
use crate::value::Value;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::hash::BuildHasher;

pub const PROTOCOL: u32 = 2;

/// The game posts to `/link/KEY`.
pub const ROUTE: &str = "link";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GameUpdate {
    pub protocol: u32,
    /// Tells it from other games, and stays the same when the link comes back.
    pub game: u32,
    pub name: String,
    /// The first of a connection says nothing else, as the editor has yet to prove itself.
    pub first: bool,
    pub events: Vec<Event>,
    /// The watched agents that have been ticked since the last update.
    pub ticked: BTreeSet<AgentId>,
    pub hold: Option<Hold>,
    /// Why the game is not running the files that were last saved, for as long as that holds.
    pub refusal: Option<String>,
    pub catalog: Option<Catalog>,
    pub notices: Vec<Notice>,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub key: String,
    pub commands: Vec<Command>,
}

/// Why the game's agents are held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Hold {
    /// Counts holds and steps, so that the editor can tell a new one.
    pub number: u32,
    /// The first agent that reached a breakpoint, and the node. `None` if none did.
    pub hit: Option<(AgentId, NodeId)>,
    /// The others of the same frame.
    pub later_hits: Vec<(AgentId, NodeId)>,
}

/// The game's answer to a command.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Notice {
    pub text: String,
    pub failed: bool,
}

/// All that an editor can ask of a game. None of it is code, and none names a path to open.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Command {
    Watch {
        agents: Vec<AgentId>,
    },
    Breakpoints {
        all: Vec<Breakpoint>,
    },
    Pause,
    Step,
    Resume,
    Set {
        agent: AgentId,
        name: String,
        value: Value,
    },
    /// Read again whatever was loaded from files of these names.
    Reload {
        files: Vec<SavedFile>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedFile {
    /// Without its folder, which the game may know by another name.
    pub name: String,
    pub fingerprint: String,
}

/// Enough to tell whether the game reads the file that was saved, or a copy of its own.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:x}", rustc_hash::FxBuildHasher.hash_one(bytes))
}

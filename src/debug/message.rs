//! The link's protocol. The game posts a [`Letter`] many times a second, and the editor's [`Reply`] has its commands.
//!
//! So the game listens on no port, and an editor that stops answering is noticed. Both ends come from one release,
//! and only the version check has to last.

use super::breakpoint::Breakpoint;
use super::format::{AgentId, Event};
use crate::tree::{Catalog, NodeId};
use crate::value::Value;
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;

pub const PROTOCOL: u32 = 1;

/// The game posts to `/link/KEY`.
pub const ROUTE: &str = "link";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Letter {
    pub protocol: u32,
    /// Tells it from other games, and stays the same when the link comes back.
    pub game: u32,
    pub name: String,
    /// The first of a connection says nothing else, as the editor has yet to prove itself.
    pub first: bool,
    pub events: Vec<Event>,
    pub hold: Option<Hold>,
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
pub struct Hold {
    /// Counts holds and steps, so that the editor can tell a new one.
    pub number: u32,
    /// The agent that reached a breakpoint, and the node. `None` after a pause or a step.
    pub hit: Option<(AgentId, NodeId)>,
}

/// The game's answer to a command.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notice {
    pub text: String,
    pub failed: bool,
}

/// All that an editor can ask of a game. None of it is code, and none names a path to open.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Command {
    Watch {
        agent: Option<AgentId>,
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

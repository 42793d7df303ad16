//! Copies of agents, on their way from the game's thread to the debugger's.

use crate::machine::Agent;
use crate::value::Value;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What a journal holds before it drops entries. Its reader empties it many times a second.
const MAX_JOURNAL_BYTES: usize = 16 << 20;

/// After a panic on another thread, this one goes on with what is there.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An agent as it was at the end of a tick.
pub struct Entry {
    pub agent: Agent,
    /// Only the host can give this, and does so for the one agent that is watched.
    pub blackboard: Option<Blackboard>,
}

impl Entry {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.agent.bytes() + size_of::<Option<Blackboard>>()
    }

    /// Whether both are copies of one agent from one tick.
    pub fn is_at_tick_of(&self, other: &Entry) -> bool {
        let moment = |agent: &Agent| (agent.number(), agent.ticks(), agent.clock(), Arc::as_ptr(agent.machine()));
        moment(&self.agent) == moment(&other.agent)
    }
}

#[derive(Clone, Default)]
pub struct Blackboard {
    /// By variable. An object that is not nil is a string that describes it.
    pub values: Arc<Vec<Value>>,
    /// The string that each string variable last gave an expression.
    pub texts: Vec<(u32, String)>,
}

#[derive(Default)]
pub struct Pages {
    pub entries: Vec<Entry>,
    /// How many there was no room for.
    pub lost: u64,
    bytes: usize,
}

/// Where the agents of one Lua state leave their entries for another thread.
#[derive(Default)]
pub struct Journal {
    is_open: AtomicBool,
    pages: Mutex<Pages>,
}

impl Journal {
    /// Entries keep their plans alive, and plans their journal, so whoever opens one has to close it.
    pub fn set_open(&self, is_open: bool) {
        self.is_open.store(is_open, Relaxed);
        self.take();
    }

    #[inline(always)]
    pub(super) fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    pub fn take(&self) -> Pages {
        std::mem::take(&mut lock(&self.pages))
    }

    /// Gives back the entry that is not needed, if there is one.
    pub(super) fn add(&self, entry: Entry) -> Option<Entry> {
        let mut pages = lock(&self.pages);
        let bytes = pages.bytes + entry.bytes();
        match pages.entries.last_mut() {
            Some(last) if last.blackboard.is_none() && last.is_at_tick_of(&entry) => {
                Some(std::mem::replace(last, entry))
            }
            Some(_) if bytes > MAX_JOURNAL_BYTES => {
                pages.lost += 1;
                Some(entry)
            }
            _ => {
                pages.entries.push(entry);
                pages.bytes = bytes;
                None
            }
        }
    }
}

//! Snapshots and agents' names on their way from the game's thread to the collecting one.

use super::format::AgentId;
use super::snapshot::Snapshot;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What the queue holds before it drops snapshots. It is emptied many times a second.
const MAX_QUEUE_BYTES: usize = 16 << 20;

/// The most that wait, should the collecting thread be stuck.
const MAX_NAMES: usize = 200_000;

/// After a panic on another thread, this one goes on with what is there.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Batch {
    pub snapshots: Vec<Snapshot>,
    /// How many there was no room for.
    pub lost: u64,
    /// They come this way so that a snapshot cannot overtake its agent's name.
    pub names: Vec<(AgentId, String)>,
    bytes: usize,
}

/// There is one for each Lua state.
pub struct SnapshotQueue {
    is_open: AtomicBool,
    batch: Mutex<Batch>,
    /// The process that made it.
    process: u32,
}

impl Default for SnapshotQueue {
    fn default() -> Self {
        Self { is_open: AtomicBool::new(false), batch: Mutex::default(), process: std::process::id() }
    }
}

impl SnapshotQueue {
    /// Snapshots keep their machines alive, and machines their queue, so whoever opens it has to close it.
    pub fn set_open(&self, is_open: bool) {
        self.is_open.store(is_open, Relaxed);
        self.take();
    }

    #[inline(always)]
    pub(super) fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    /// Locks something that ticks share with our threads. A forked child does not wait: the thread that held the lock at
    /// the fork does not exist there, and would never release it.
    pub(super) fn lock<'a, T>(&self, shared: &'a Mutex<T>) -> Option<MutexGuard<'a, T>> {
        shared.try_lock().ok().or_else(|| (std::process::id() == self.process).then(|| lock(shared)))
    }

    pub fn take(&self) -> Batch {
        self.lock(&self.batch).map(|mut batch| std::mem::take(&mut *batch)).unwrap_or_default()
    }

    /// Gives the earlier snapshot that it replaces, if any. With no room for it, gives it back as the error.
    pub(super) fn add(&self, mut snapshot: Snapshot) -> Result<Option<Snapshot>, Box<Snapshot>> {
        let Some(mut batch) = self.lock(&self.batch) else { return Err(snapshot.into()) };
        let bytes = batch.bytes + snapshot.bytes();
        match batch.snapshots.last_mut() {
            Some(last) if snapshot.completes(last) && snapshot.occasion == last.occasion => {
                snapshot.before = snapshot.before.or_else(|| last.before.take());
                snapshot.texts = snapshot.texts.or_else(|| last.texts.take());
                Ok(Some(std::mem::replace(last, snapshot)))
            }
            Some(_) if bytes > MAX_QUEUE_BYTES => {
                batch.lost += 1;
                Err(snapshot.into())
            }
            _ => {
                batch.snapshots.push(snapshot);
                batch.bytes = bytes;
                Ok(None)
            }
        }
    }

    pub fn add_name(&self, agent: AgentId, name: String) {
        if let Some(mut batch) = self.lock(&self.batch).filter(|batch| batch.names.len() < MAX_NAMES) {
            batch.names.push((agent, name));
        }
    }

    /// Whether one that adds many snapshots at once should have it emptied first.
    pub fn is_half_full(&self) -> bool {
        self.lock(&self.batch).is_some_and(|batch| batch.bytes > MAX_QUEUE_BYTES / 2)
    }
}

//! The game's handle on our threads.

use super::link::Link;
use super::queue::{SnapshotQueue, lock};
use super::recording::Recording;
use super::shared::{Messages, Shared};
use super::snapshot::Occasion;
use crate::machine::{Agent, Machine};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const COLLECT_INTERVAL: Duration = Duration::from_millis(20);

/// After a batch of more snapshots than this, the next is collected sooner, while it is still in the caches.
const LARGE_BATCH: usize = 100;

/// Keeps a queue open, and the histories, until it is dropped.
pub struct Debugger {
    shared: Arc<Shared>,
    is_over: Arc<AtomicBool>,
    collector: Option<JoinHandle<()>>,
    link: Option<Link>,
    /// The process in which its threads run.
    process: u32,
}

impl Debugger {
    pub fn start(queue: Arc<SnapshotQueue>) -> io::Result<Self> {
        let (messages, histories, recording) = Default::default();
        let (process, is_over) = (std::process::id(), Arc::<AtomicBool>::default());
        let game = RandomState::new().hash_one(process) as u32;
        let shared = Arc::new(Shared { game, queue, messages, histories, recording });
        let (ours, stops) = (shared.clone(), is_over.clone());
        let collector = thread::Builder::new().name("behavior_tree history".into()).spawn(move || {
            while !stops.load(Relaxed) {
                let is_busy = ours.collect(false) > LARGE_BATCH;
                thread::park_timeout(if is_busy { COLLECT_INTERVAL / 8 } else { COLLECT_INTERVAL });
            }
        })?;
        shared.queue.set_open(true);
        Ok(Self { shared, is_over, collector: Some(collector), link: None, process })
    }

    /// Whether this is the copy in a forked child, where all that can be done with it is to drop it.
    pub fn is_forked(&self) -> bool {
        std::process::id() != self.process
    }

    pub fn messages(&self) -> MutexGuard<'_, Messages> {
        lock(&self.shared.messages)
    }

    /// Takes a snapshot of each of these agents. It may wait for the disk, so that none is lost.
    pub fn snapshot_all<'a>(&self, agents: impl Iterator<Item = &'a Agent>, occasion: Occasion) {
        for agent in agents {
            if self.shared.queue.is_half_full() {
                self.shared.collect(false);
            }
            agent.snapshot(occasion.clone(), None, None);
        }
    }

    /// Keeps trying to reach the editor on `port`, or else the usual one.
    pub fn connect(&mut self, port: Option<u16>, name: String) -> io::Result<()> {
        self.disconnect();
        self.link = Some(Link::start(self.shared.clone(), port, name)?);
        Ok(())
    }

    pub fn disconnect(&mut self) {
        self.link = None;
        let mut messages = self.messages();
        (messages.commands, messages.notices, messages.hold, messages.refusal) = Default::default();
    }

    pub fn record(&self, path: &Path) -> io::Result<()> {
        self.shared.collect(false);
        let mut recording = lock(&self.shared.recording);
        *recording = Some(Recording::create(path, &lock(&self.shared.histories))?);
        Ok(())
    }

    /// Waits until all is written. The error may be one that stopped the recording long before.
    pub fn stop_recording(&self) -> io::Result<()> {
        self.shared.collect(true);
        self.messages().failure.take().map_or(Ok(()), Err)
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        if self.is_forked() {
            // A child has none of the threads, and the socket and the file are still its parent's. The collector's
            // own reference keeps what is shared from being dropped.
            std::mem::forget((self.link.take(), self.collector.take()));
            return self.shared.queue.set_open(false);
        }
        self.link = None;
        self.is_over.store(true, Relaxed);
        if let Some(collector) = self.collector.take() {
            collector.thread().unpark();
            // A panic there has already been printed.
            drop(collector.join());
        }
        self.shared.collect(true);
        self.shared.queue.set_open(false);
        lock(&self.shared.histories).versions.machines().for_each(Machine::drop_spares);
    }
}

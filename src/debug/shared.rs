//! What the game's thread, the collecting thread and the link's thread share.

use super::histories::Histories;
pub use super::histories::Living;
use super::message::{Command, Hold, Notice};
use super::queue::{SnapshotQueue, lock};
use super::recording::Recording;
use crate::tree::Catalog;
use std::io;
use std::sync::{Arc, Mutex};

/// The most that wait, should the link's thread be stuck.
const MAX_NOTICES: usize = 16;

/// What one thread leaves for another. Nobody holds it for longer than it takes to move a value.
#[derive(Default)]
pub struct Messages {
    pub living: Option<Living>,
    pub hold: Option<Hold>,
    pub catalog: Option<Arc<Catalog>>,
    /// Why the game is not running the files that were last saved.
    pub refusal: Option<String>,
    pub(super) notices: Vec<Notice>,
    pub commands: Vec<Command>,
    /// Why the recording has stopped.
    pub(super) failure: Option<io::Error>,
}

impl Messages {
    pub fn add_notice(&mut self, notice: Notice) {
        if self.notices.len() < MAX_NOTICES {
            self.notices.push(notice);
        }
    }
}

pub(super) struct Shared {
    /// See [`GameUpdate::game`](super::message::GameUpdate::game).
    pub game: u32,
    pub queue: Arc<SnapshotQueue>,
    pub messages: Mutex<Messages>,
    pub histories: Mutex<Histories>,
    /// Held for the whole of [`Shared::collect`], which keeps the snapshots in order.
    pub recording: Mutex<Option<Recording>>,
}

impl Shared {
    /// Empties the queue into the histories and the recording, and may end that. Gives the number of snapshots.
    pub fn collect(&self, ends_recording: bool) -> usize {
        let mut recording = lock(&self.recording);
        // It is taken first, so that every agent that it lacks has its last snapshot in this batch or an earlier one.
        let living = lock(&self.messages).living.take();
        let batch = self.queue.take();
        let (mut histories, count) = (lock(&self.histories), batch.snapshots.len());
        histories.lost += batch.lost;
        for snapshot in batch.snapshots {
            let tick = histories.add(snapshot);
            recording.iter_mut().for_each(|recording| recording.add(tick.clone()));
        }
        batch.names.into_iter().for_each(|(agent, name)| histories.name(agent, name));
        living.into_iter().for_each(|living| histories.set_living(living));
        if let Some(written) = recording.as_mut().map(|recording| recording.write(histories, ends_recording))
            && (ends_recording || written.is_err())
        {
            *recording = None;
            lock(&self.messages).failure = written.err();
        }
        count
    }
}

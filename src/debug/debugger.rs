//! The game's handle on our threads, and the thread that files the journal and writes the recording.

use super::chronicle::Chronicle;
use super::feed::Feed;
use super::format::{AgentId, Event, Header};
use super::history::Moment;
use super::journal::Journal;
use super::journal::lock;
use super::link::Link;
use super::message::{Command, Hold, Notice};
use crate::machine::Machine;
use crate::tree::Catalog;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const FILING: Duration = Duration::from_millis(20);

/// With more entries than this at a time, filing comes sooner, while they are still in the caches.
const BUSY_ENTRIES: usize = 100;

/// How often a recording gets the agents' names and the heat.
const SUMMARIES: Duration = Duration::from_secs(1);

/// The most that waits in each list of [`Notes`], should one of our threads be stuck.
const MAX_NAMES: usize = 200_000;
const MAX_NOTICES: usize = 16;

/// What passes between the game's thread and ours. Nobody holds it for longer than it takes to move a value.
#[derive(Default)]
pub struct Notes {
    names: Vec<(AgentId, String)>,
    pub roll_call: Option<(Vec<(AgentId, f64)>, AgentId)>,
    pub hold: Option<Hold>,
    pub catalog: Option<Arc<Catalog>>,
    pub(super) notices: Vec<Notice>,
    pub commands: Vec<Command>,
    /// Why the recording has stopped.
    failure: Option<io::Error>,
}

impl Notes {
    pub fn name(&mut self, agent: AgentId, name: String) {
        if self.names.len() < MAX_NAMES {
            self.names.push((agent, name));
        }
    }

    pub fn tell(&mut self, notice: Notice) {
        if self.notices.len() < MAX_NOTICES {
            self.notices.push(notice);
        }
    }
}

struct Recording {
    file: BufWriter<File>,
    feed: Feed,
    /// Whether it has been given what happened before it began.
    has_past: bool,
}

pub(super) struct Shared {
    pub game: u32,
    journal: Arc<Journal>,
    pub notes: Mutex<Notes>,
    pub chronicle: Mutex<Chronicle>,
    /// Held while the journal is being filed, which keeps the entries in order.
    recording: Mutex<Option<Recording>>,
    is_over: AtomicBool,
}

/// Keeps a journal open, and its history, until it is dropped.
pub struct Debugger {
    shared: Arc<Shared>,
    filer: Option<JoinHandle<()>>,
    link: Option<Link>,
}

impl Debugger {
    pub fn start(journal: Arc<Journal>) -> io::Result<Self> {
        let (notes, chronicle, recording, is_over) = Default::default();
        let game = RandomState::new().hash_one(std::process::id()) as u32;
        let shared = Arc::new(Shared { game, journal, notes, chronicle, recording, is_over });
        let ours = shared.clone();
        let filer = thread::Builder::new().name("behavior_tree trace".into()).spawn(move || {
            while !ours.is_over.load(Relaxed) {
                let is_busy = ours.file(false) > BUSY_ENTRIES;
                thread::park_timeout(if is_busy { FILING / 8 } else { FILING });
            }
        })?;
        shared.journal.set_open(true);
        Ok(Self { shared, filer: Some(filer), link: None })
    }

    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        lock(&self.shared.notes)
    }

    /// Keeps trying to reach the editor on `port`, or else the usual one.
    pub fn connect(&mut self, port: Option<u16>, name: String) -> io::Result<()> {
        self.disconnect();
        self.link = Some(Link::start(self.shared.clone(), port, name)?);
        Ok(())
    }

    pub fn disconnect(&mut self) {
        self.link = None;
        let mut notes = self.notes();
        (notes.commands, notes.notices, notes.hold) = Default::default();
    }

    pub fn record(&self, path: &Path) -> io::Result<()> {
        let mut file = BufWriter::new(File::create(path)?);
        write_line(&mut file, &Header::current())?;
        file.flush()?;
        *lock(&self.shared.recording) = Some(Recording { file, feed: Feed::default(), has_past: false });
        Ok(())
    }

    /// Waits until all is written. The error may be one that stopped the recording long before.
    pub fn stop_recording(&self) -> io::Result<()> {
        self.shared.file(true);
        self.notes().failure.take().map_or(Ok(()), Err)
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        self.link = None;
        self.shared.is_over.store(true, Relaxed);
        if let Some(filer) = self.filer.take() {
            filer.thread().unpark();
            // A panic there has already been printed.
            drop(filer.join());
        }
        self.shared.file(true);
        self.shared.journal.set_open(false);
        lock(&self.shared.chronicle).plans().for_each(Machine::drop_spares);
    }
}

impl Shared {
    /// Moves the journal into the chronicle and the recording. The last time, it ends the recording.
    /// Gives the number of entries.
    pub fn file(&self, is_last: bool) -> usize {
        let mut recording = lock(&self.recording);
        if is_last && recording.is_none() {
            return 0;
        }
        // The notes come first, so that every agent that they tell of has its entries in these pages or earlier ones.
        let (names, roll_call) = {
            let mut notes = lock(&self.notes);
            (std::mem::take(&mut notes.names), notes.roll_call.take())
        };
        let pages = self.journal.take();
        let mut chronicle = lock(&self.chronicle);
        let mut moments = Vec::new();
        if recording.as_mut().is_some_and(|recording| !std::mem::replace(&mut recording.has_past, true)) {
            moments.extend(chronicle.agents.values().flat_map(|history| history.changes.iter().cloned()));
        }
        chronicle.lost += pages.lost;
        let count = pages.entries.len();
        for entry in pages.entries {
            let is_watched = entry.blackboard.is_some();
            let moment = chronicle.add(entry);
            moments.extend((recording.is_some() && (moment.is_change || is_watched)).then_some(moment));
        }
        names.into_iter().for_each(|(agent, name)| chronicle.name(agent, name));
        if let Some((living, newest)) = roll_call {
            chronicle.count_heads(living, newest);
        }
        let written = recording.as_mut().map_or(Ok(()), |recording| recording.write(chronicle, &moments, is_last));
        if is_last || written.is_err() {
            *recording = None;
            lock(&self.notes).failure = written.err();
        }
        count
    }
}

impl Recording {
    fn write(&mut self, chronicle: MutexGuard<Chronicle>, moments: &[Arc<Moment>], is_last: bool) -> io::Result<()> {
        if is_last {
            self.feed.start_over();
        }
        let mut events = self.feed.trees(&chronicle);
        events.extend(self.feed.summary(&chronicle, SUMMARIES, usize::MAX));
        drop(chronicle);
        let frames = moments.iter().map(|moment| Event::Frame(moment.frame()));
        events.into_iter().chain(frames).try_for_each(|event| write_line(&mut self.file, &event))?;
        // A game that crashes is the one most worth a recording.
        self.file.flush()
    }
}

fn write_line(file: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *file, value)?;
    file.write_all(b"\n")
}

//! Writes a recording.

use super::feed::Feed;
use super::format::{Event, Header};
use super::frame::RecordedTick;
use super::histories::Histories;
use super::snapshot::Occasion;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::{Arc, MutexGuard};

pub struct Recording {
    file: BufWriter<File>,
    feed: Feed,
    /// The ticks to write next.
    ticks: Vec<Arc<RecordedTick>>,
}

impl Recording {
    /// It begins with the changes of mind that are remembered.
    pub fn create(path: &Path, histories: &Histories) -> io::Result<Self> {
        let mut file = BufWriter::new(File::create(path)?);
        write_line(&mut file, &Header::current())?;
        file.flush()?;
        let ticks = histories.agents.values().flat_map(|history| history.changes.iter().cloned()).collect();
        Ok(Self { file, feed: Feed::from_now(histories), ticks })
    }

    pub fn add(&mut self, tick: Arc<RecordedTick>) {
        let is_watched = tick.snapshot.details.is_some();
        if tick.is_change || tick.replaces_change || is_watched || tick.snapshot.occasion == Occasion::End {
            self.ticks.push(tick);
        }
    }

    /// Heat is written with every tick, a name as soon as it is known, and all is flushed: a game that crashes is the one
    /// most worth a recording. The histories are unlocked before the slow part.
    pub fn write(&mut self, histories: MutexGuard<Histories>, is_last: bool) -> io::Result<()> {
        if is_last {
            self.feed.repeat_agents();
        }
        let mut events = self.feed.trees(&histories);
        if is_last || !self.ticks.is_empty() || self.feed.lacks_agents(&histories) || self.feed.is_summary_due() {
            events.extend(self.feed.summary(&histories, usize::MAX));
        }
        drop(histories);
        let frames = self.ticks.drain(..).map(|tick| Event::Frame(tick.frame()));
        let mut all = events.into_iter().chain(frames).chain(is_last.then_some(Event::End(true)));
        all.try_for_each(|event| write_line(&mut self.file, &event))?;
        self.file.flush()
    }
}

fn write_line(file: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *file, value)?;
    file.write_all(b"\n")
}

#[cfg(test)]
mod tests;

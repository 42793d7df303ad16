//! Reads a recording, which the page sends in pieces. All that is whole is kept, whatever comes after it.

use super::record::Record;
use behavior_tree::debug::format::{Event, Header};

/// Room for a tree at the limit on nodes.
const MAX_LINE_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct RecordingReader {
    /// A line whose end has yet to come.
    partial: Vec<u8>,
    lines: usize,
    damaged: usize,
}

impl RecordingReader {
    pub fn add(&mut self, piece: &[u8], record: &mut Record) -> Result<(), String> {
        for part in piece.split_inclusive(|&byte| byte == b'\n') {
            if self.partial.len() <= MAX_LINE_BYTES {
                self.partial.extend_from_slice(part);
            }
            if part.ends_with(b"\n") {
                let is_sound = self.take_line(record)?;
                self.damaged += usize::from(!is_sound);
            }
        }
        Ok(())
    }

    fn take_line(&mut self, record: &mut Record) -> Result<bool, String> {
        let line = std::mem::take(&mut self.partial);
        self.lines += 1;
        if self.lines == 1 {
            return Header::check(line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&line)).map(|()| true);
        }
        Ok(serde_json::from_slice::<Event>(&line).ok().and_then(|event| record.add(event)).is_some())
    }

    /// Gives what the designer should know of the file.
    pub fn end(&mut self, record: &mut Record) -> Result<Option<String>, String> {
        let is_cut = (self.lines == 0 || !self.partial.is_empty()) && !self.take_line(record)?;
        // In version 1 an agent's own lines come only once a second, so its frames may be later.
        for (id, agent) in &mut record.agents {
            if let Some(frame) = record.histories.get(id).and_then(|it| it.latest()).filter(|it| it.time > agent.time) {
                (agent.doing, agent.time) = (frame.doing.clone(), frame.time);
            }
        }
        Ok(match self.damaged {
            0 if is_cut => Some("The recording was cut off. It is shown up to the cut.".into()),
            0 => None,
            1 => Some("One damaged line of the recording was left out.".into()),
            many => Some(format!("{many} damaged lines of the recording were left out.")),
        })
    }
}

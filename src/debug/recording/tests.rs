//! What a recording holds at any moment, which is all that a crash leaves.

use super::*;
use crate::debug::format::AgentId;
use crate::debug::queue::lock;
use crate::debug::shared::Shared;
use crate::machine::{Agent, Machine};
use crate::tree::testing::{file, load};
use std::collections::BTreeSet;
use tempfile::NamedTempFile;

struct Game {
    machine: Arc<Machine>,
    shared: Shared,
    file: NamedTempFile,
}

impl Game {
    fn recording() -> Self {
        let (machine, file) = (Machine::new(load(&file(r#"<Wait seconds="1"/>"#, ""))), NamedTempFile::new().unwrap());
        let (queue, messages, histories) = Default::default();
        let recording = Some(Recording::create(file.path(), &lock(&histories)).unwrap()).into();
        let shared = Shared { game: 0, queue, messages, histories, recording };
        machine.report_to(&shared.queue);
        shared.queue.set_open(true);
        Self { machine, shared, file }
    }

    fn name(&self, id: AgentId) {
        self.shared.queue.add_name(id, format!("Unit {id}"));
    }

    fn snapshot(&self, id: AgentId) {
        let mut agent = Agent::new(self.machine.clone(), 0.0);
        agent.set_number(id);
        assert!(agent.snapshot(Occasion::End, None, None));
    }

    fn written(&self) -> Vec<Event> {
        let text = std::fs::read_to_string(self.file.path()).unwrap();
        text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_name_that_came_before_a_snapshot_is_written_before_its_frame() {
    const AGENTS: AgentId = 3000;
    let game = Game::recording();
    std::thread::scope(|scope| {
        let playing = scope.spawn(|| {
            for id in 0..AGENTS {
                game.name(id);
                game.snapshot(id);
            }
        });
        while !playing.is_finished() {
            game.shared.collect(false);
        }
    });
    game.shared.collect(false);

    let (mut named, mut frames) = (BTreeSet::new(), 0);
    for event in game.written() {
        match event {
            Event::Agent(agent) => named.extend(agent.name.map(|_| agent.id)),
            Event::Frame(frame) => {
                assert!(named.contains(&frame.agent), "agent {} has no name yet", frame.agent);
                frames += 1;
            }
            _ => {}
        }
    }
    assert_eq!(frames, AGENTS);
}

#[test]
fn a_name_that_comes_after_a_snapshot_is_written_as_soon_as_it_is_collected() {
    let game = Game::recording();
    game.snapshot(7);
    game.shared.collect(false);
    game.name(7);
    game.shared.collect(false);
    assert!(matches!(game.written().last(), Some(Event::Agent(agent)) if agent.name.as_deref() == Some("Unit 7")));
}

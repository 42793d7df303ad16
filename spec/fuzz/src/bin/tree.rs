//! Any bytes as tree files: they are refused with a message, or give trees that run.

#![no_main]

use behavior_tree::machine::Agent;
use behavior_tree::persist::outline::Outline;
use behavior_tree::testing::{Game, machine};
use behavior_tree::tree::{Project, Select};
use behavior_tree_fuzz::ANY;

/// Parts the entry file from the files that are wanted after it.
const NEXT_FILE: &[u8] = b"\n===\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut rest = Some(bytes);
    let mut project = Project::new();
    let file = project.open("t.xml");
    project.read_with(|_| {
        let bytes = rest.take().ok_or("no such file")?;
        let end = bytes.windows(NEXT_FILE.len()).position(|window| window == NEXT_FILE);
        rest = end.map(|end| &bytes[end + NEXT_FILE.len()..]);
        Ok(bytes[..end.unwrap_or(bytes.len())].to_vec())
    });

    let one = project.compile(Select::One { file, name: None }, &ANY);
    assert_eq!(one.has_errors(), one.trees.is_empty(), "a load gives either a tree or an error");
    let all = project.compile(Select::All, &ANY);
    all.diagnostics.iter().for_each(|diagnostic| _ = diagnostic.render(project.sources()));
    for tree in all.trees {
        let outline = Outline::of(&tree);
        assert_eq!(Outline::decode(&outline.encode()), Some(outline));
        behavior_tree::analysis::findings(&tree);
        let mut game = Game::new(Agent::new(machine(tree), 1.0));
        (0..8).for_each(|_| _ = game.tick());
        game.stop();
    }
});

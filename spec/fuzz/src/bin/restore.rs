//! The input picks a tree, a moment to save, edits to the tree, and damage to the save. Most damage is sealed with a
//! fresh checksum, so that it reaches the code behind it. Whatever is restored has to run by the rules.
//! Up to the save, the tree is also played without shortcuts, which has to make no difference.

#![no_main]

use behavior_tree::machine::Agent;
use behavior_tree::persist::{Shape, Transfer, seal};
use behavior_tree::testing::{Choices, Game, Pair, machine};
use serde_json::{Value, json};

/// Changes one part of a JSON value.
fn damage(choices: &mut Choices, value: &mut Value) {
    let goes_deeper = choices.below(8) > 0;
    match value {
        Value::Object(fields) if goes_deeper && !fields.is_empty() => {
            let at = choices.below(fields.len());
            damage(choices, fields.values_mut().nth(at).unwrap());
        }
        Value::Array(items) if !items.is_empty() => {
            let at = choices.below(items.len());
            match choices.below(6) {
                0 => _ = items.remove(at),
                1 => items.insert(choices.below(items.len()), items[at].clone()),
                _ => damage(choices, &mut items[at]),
            }
        }
        Value::String(text) if goes_deeper && choices.below(2) == 0 => *text = scratch(choices, text),
        _ if choices.below(2) == 0 => *value = json!(choices.below(32)),
        _ => {
            let numbers =
                json!([-1, 0.5, 1e308, -1e308, u32::MAX, u64::MAX, { "bits": u64::MAX }, { "bits": 0x7ffu64 << 52 }]);
            let others = json!([null, true, [], "A", "running", "edited", "adopted", "idle", "failed", "interrupted"]);
            *value = choices.pick(&[numbers, others].map(|list| list.as_array().unwrap().clone()).concat());
        }
    }
}

/// Changes one byte of a text.
fn scratch(choices: &mut Choices, text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let at = (choices.below(256) * 256 + choices.below(256)) % bytes.len().max(1);
    bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = choices.below(128) as u8);
    String::from_utf8_lossy(&bytes).into_owned()
}

fn damaged(choices: &mut Choices, json: &str, times: usize) -> String {
    let mut value: Value = serde_json::from_str(json).unwrap();
    (0..times).for_each(|_| damage(choices, &mut value));
    value.to_string()
}

fn restore(transfer: &Transfer, text: &str) -> Option<Game> {
    let (agent, runs) = Agent::restore(transfer, text)?;
    Some(Game { open: runs.iter().map(|name| name.run).collect(), ..Game::new(agent) })
}

fn play_on(mut game: Game) {
    game.agent.report(&|_| None).explain(game.agent.plan());
    let shape = Shape::of(&game.agent.plan().tree);
    let again = Transfer::new(&shape.text, game.agent.machine().clone()).unwrap();
    for _ in 0..6 {
        assert!(restore(&again, &game.agent.save(&shape).0).is_some(), "an agent's own save is refused");
        game.tick();
    }
    game.stop();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (tree, rest) = bytes.split_at(bytes.len().min(64));
    let mut choices = Choices::new(rest);
    let mut pair = Pair::new(|| Choices::new(tree).tree(), choices.below(256) as u64, 5);
    (0..choices.below(12)).for_each(|_| pair.tick());
    let [mut game, _] = pair.games;
    let old = game.agent.machine().clone();
    let shape = Shape::of(&old.plan.tree);
    let (saved, _) = game.agent.save(&shape);

    let same = Transfer::new(&shape.text, old.clone()).unwrap();
    let twin = restore(&same, &saved).expect("a sound save is refused");
    let mut twin = Game { values: game.values.clone(), random: game.random, ..twin };
    (0..6).for_each(|_| assert_eq!(twin.tick(), game.tick(), "a restored agent has another future"));
    let scratched = scratch(&mut choices, &saved);
    assert!(scratched == saved || restore(&same, &scratched).is_none(), "the checksum lets damage through");

    let mut edited = tree.to_vec();
    for _ in 0..choices.below(4) {
        let at = choices.below(edited.len() + 1);
        let (end, inserted) = ((at + choices.below(3)).min(edited.len()), choices.below(4));
        edited.splice(at..end, (0..inserted).map(|_| choices.below(256) as u8));
    }
    let new = machine(Choices::new(&edited).tree());
    let reload = Transfer::new(&shape.text, new.clone()).unwrap();
    play_on(restore(&reload, &saved).expect("a save from an older tree is refused"));

    let times = [choices.below(4) / 3, 1 + choices.below(4)];
    let Some(transfer) = Transfer::new(&damaged(&mut choices, &shape.text, times[0]), new) else { return };
    let json = damaged(&mut choices, saved.split_once(' ').unwrap().1, times[1]);
    restore(&transfer, &seal(&transfer, &json)).into_iter().for_each(play_on);
});

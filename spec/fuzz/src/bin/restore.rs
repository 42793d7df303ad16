//! The input picks a tree, a moment to save, edits to the tree, and damage to the save. Most damage is sealed with a
//! fresh checksum, so that it reaches the code behind it. Whatever is restored has to run by the rules.

#![no_main]

use behavior_tree::machine::{Agent, Plan, Transfer, save};
use behavior_tree::tree::kind::{Attribute, Children, Holds, Role};
use behavior_tree::tree::kinds;
use behavior_tree_fuzz::{Game, load};
use serde_json::{Value, json};
use std::sync::Arc;

/// Gives 0 once it has run out.
struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % count)
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }

    fn attribute(&mut self, attribute: &Attribute) -> String {
        let value = self.pick(match attribute.holds {
            Holds::Condition => &["true", "n % 2 == 0", "time() > 1", "seen"],
            Holds::Seconds | Holds::Weight | Holds::Number => &["1", "0", "0.5", "n"],
            Holds::Count => &["2", "1", "0", "n"],
            Holds::Flag => &["true", "false"],
            Holds::Value => &["n + 1", "0"],
            Holds::Behavior => &["A", "B", "A\" to=\"{n}"],
            Holds::Variable => &["n"],
            Holds::Template => &["Part", "Part\" p=\"2", "Part\" p=\"{n}"],
        });
        format!(r#" {}="{value}""#, attribute.name)
    }

    fn node(&mut self, depth: usize, asked: Option<Attribute>) -> String {
        let kind = self.pick(kinds::ALL);
        let is_leaf = kind.children == Children::None || matches!(kind.role, Role::SubTree);
        let kind = if is_leaf || (depth < 5 && self.0.len() > 0) { kind } else { &kinds::action::KIND };
        let attributes: String = kind.attributes.iter().chain(&asked).map(|wanted| self.attribute(wanted)).collect();
        let count = match kind.children {
            Children::None => 0,
            Children::One => 1,
            Children::Many => 1 + self.below(4),
        };
        let children: String = (0..count).map(|_| self.node(depth + 1, kind.child_attribute)).collect();
        format!("<{0}{attributes}>{children}</{0}>", kind.name())
    }

    /// Changes one part of a JSON value.
    fn damage(&mut self, value: &mut Value) {
        let goes_deeper = self.below(8) > 0;
        match value {
            Value::Object(fields) if goes_deeper && !fields.is_empty() => {
                let at = self.below(fields.len());
                self.damage(fields.values_mut().nth(at).unwrap());
            }
            Value::Array(items) if !items.is_empty() => {
                let at = self.below(items.len());
                match self.below(6) {
                    0 => _ = items.remove(at),
                    1 => items.insert(self.below(items.len()), items[at].clone()),
                    _ => self.damage(&mut items[at]),
                }
            }
            Value::String(text) if goes_deeper && self.below(2) == 0 => *text = self.scratch(text),
            _ if self.below(2) == 0 => *value = json!(self.below(32)),
            _ => {
                let numbers = json!([-1, 0.5, 1e308, -1e308, u32::MAX, u64::MAX, { "bits": u64::MAX }, { "bits": 0x7ffu64 << 52 }]);
                let others =
                    json!([null, true, [], "A", "running", "edited", "adopted", "idle", "failed", "interrupted"]);
                *value = self.pick(&[numbers, others].map(|list| list.as_array().unwrap().clone()).concat());
            }
        }
    }

    /// Changes one byte of a text.
    fn scratch(&mut self, text: &str) -> String {
        let mut bytes = text.as_bytes().to_vec();
        let at = (self.below(256) * 256 + self.below(256)) % bytes.len().max(1);
        bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = self.below(128) as u8);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn damaged(&mut self, json: &str, times: usize) -> String {
        let mut value: Value = serde_json::from_str(json).unwrap();
        (0..times).for_each(|_| self.damage(&mut value));
        value.to_string()
    }
}

fn plan(choices: &[u8]) -> Arc<Plan> {
    let xml = format!(
        r#"<Root><BehaviorTemplate name="T"><BehaviorTree>{}</BehaviorTree><BlackBoard><Variable name="n" type="int"/>
        <Variable name="seen" type="bool" sensor="S" interval="0.6"/></BlackBoard></BehaviorTemplate>
        <BehaviorTemplate name="Part"><BehaviorTree><Sequence><Wait seconds="p"/><Action behavior="A"/></Sequence>
        </BehaviorTree><BlackBoard><Parameter name="p" type="int"/></BlackBoard></BehaviorTemplate></Root>"#,
        Choices(choices.iter()).node(0, None)
    );
    Plan::new(load(&xml).trees.pop().expect("every choice makes a sound tree"))
}

fn restore(transfer: &Transfer, text: &str) -> Option<Game> {
    let (agent, runs) = Agent::restore(transfer, text)?;
    Some(Game { open: runs.iter().map(|name| name.run).collect(), ..Game::new(agent) })
}

fn play_on(mut game: Game) {
    game.agent.report(&|_| None).explain(game.agent.plan());
    let again = Transfer::new(game.agent.plan().shape(), game.agent.plan().clone()).unwrap();
    for _ in 0..6 {
        assert!(restore(&again, &game.agent.save().0).is_some(), "an agent's own save is refused");
        game.tick();
    }
    game.stop();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (tree, rest) = bytes.split_at(bytes.len().min(48));
    let mut choices = Choices(rest.iter());
    let old = plan(tree);
    let mut game = Game::new(Agent::new(old.clone(), 1.0));
    game.random.0 = choices.below(256) as u64;
    (0..choices.below(12)).for_each(|_| _ = game.tick());
    let (saved, _) = game.agent.save();

    let same = Transfer::new(old.shape(), old.clone()).unwrap();
    let twin = restore(&same, &saved).expect("a sound save is refused");
    let mut twin = Game { values: game.values.clone(), random: game.random, ..twin };
    (0..6).for_each(|_| assert_eq!(twin.tick(), game.tick(), "a restored agent has another future"));
    let scratched = choices.scratch(&saved);
    assert!(scratched == saved || restore(&same, &scratched).is_none(), "the checksum lets damage through");

    let mut edited = tree.to_vec();
    for _ in 0..choices.below(4) {
        let at = choices.below(edited.len() + 1);
        let (end, inserted) = ((at + choices.below(3)).min(edited.len()), choices.below(4));
        edited.splice(at..end, (0..inserted).map(|_| choices.below(256) as u8));
    }
    let new = plan(&edited);
    let reload = Transfer::new(old.shape(), new.clone()).unwrap();
    play_on(restore(&reload, &saved).expect("a save from an older tree is refused"));

    let times = [choices.below(4) / 3, 1 + choices.below(4)];
    let Some(transfer) = Transfer::new(&choices.damaged(old.shape(), times[0]), new) else { return };
    let json = choices.damaged(saved.split_once(' ').unwrap().1, times[1]);
    restore(&transfer, &save::seal(&transfer, &json)).into_iter().for_each(play_on);
});

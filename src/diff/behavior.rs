//! What two versions of a tree do differently, in words.

use crate::project::runnable::Runnable;
use crate::trial::situations;
use behavior_tree::analysis::choices::{Likeness, compare};
use std::collections::HashSet;

/// Examples that are given, each of another change of choice.
const MOST_EXAMPLES: usize = 3;

/// One sentence, or one for each example. Each version is given, or why it does not load.
pub fn behavior(old: Result<Runnable, String>, new: Result<Runnable, String>) -> Vec<String> {
    let (old, new) = match (&old, &new) {
        (Ok(old), Ok(new)) => (old, new),
        (_, Err(error)) | (Err(error), _) => return vec![format!("what the two choose was not compared: {error}")],
    };
    let verdict = match compare(&old.machine.plan.tree, &new.machine.plan.tree) {
        Likeness::Same => "the two always choose alike",
        Likeness::Alike => "the two always choose alike, as long as no action fails",
        Likeness::AlikeWithoutNan => "the two always choose alike, as long as no action fails and no float is NaN",
        Likeness::Unproved(situations) => {
            let mut seen = HashSet::new();
            let confirmed = situations.iter().filter_map(|situation| {
                let [was, now] =
                    situations::difference(old, new, situation).filter(|pair| seen.insert(pair.clone()))?;
                Some(format!("{situation}: was {was}, now {now}"))
            });
            let examples = Vec::from_iter(confirmed.take(MOST_EXAMPLES));
            if !examples.is_empty() {
                return examples;
            }
            "no difference was found in a new agent's first tick, but the two are not proved to choose alike"
        }
    };
    vec![verdict.into()]
}

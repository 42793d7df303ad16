//! Plays a scenario on a tree, and compares what runs with what ran.

use super::file::{File, Section};
use super::line::Statement;
use super::record::Lines;
use crate::project::runnable::Runnable;
use crate::trial::scenario::Step;
use crate::trial::{Trial, activity, values};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "ScenarioDifference"))]
pub struct Difference {
    /// From 1, as is `tick`.
    pub line: usize,
    pub tick: usize,
    pub message: String,
}

#[derive(Default)]
pub struct Replay {
    pub first_difference: Option<Difference>,
    /// By line, what would make the scenario pass. An input that no longer fits the tree is dropped.
    pub amendments: BTreeMap<usize, String>,
}

impl File {
    /// `observe` is called after each tick.
    pub fn replay(&self, section: &Section, runnable: &Runnable, mut observe: impl FnMut(&Trial, &Step)) -> Replay {
        let (mut trial, mut replay) = (Trial::new(runnable, section.seed), Replay::default());
        let (mut next, mut tick) = (Step::default(), 1);
        for index in section.lines.clone() {
            let mut differ = |tick, message| {
                replay.first_difference.get_or_insert(Difference { line: index + 1, tick, message });
            };
            match &self.lines[index].statement {
                Some(Statement::Input(input)) => match check(&trial, input) {
                    Ok(()) => {
                        next.results.extend(input.results.clone());
                        next.outputs.extend(input.outputs.clone());
                        next.add(Step::clone(input));
                    }
                    Err(message) => {
                        differ(tick, message);
                        replay.amendments.insert(index, String::new());
                    }
                },
                Some(Statement::Tick { dt, count, expected }) => {
                    let (mut amended, mut has_changed) = (Lines::default(), false);
                    for _ in 0..*count {
                        next.dt = *dt;
                        trial.step(&next).unwrap_or_else(|message| differ(tick, message));
                        observe(&trial, &next);
                        match expected {
                            Some(expected) if activity::meets(&trial.ran, expected) => amended.tick(*dt, expected),
                            Some(expected) => {
                                differ(tick, describe(expected, &trial));
                                amended.tick(*dt, &trial.ran);
                                has_changed = true;
                            }
                            None => {}
                        }
                        next = Step { results: next.results, outputs: next.outputs, ..Step::default() };
                        tick += 1;
                    }
                    replay.amendments.extend(has_changed.then(|| (index, amended.finish())));
                }
                _ => {}
            }
        }
        replay
    }
}

fn describe(expected: &[activity::Activity], trial: &Trial) -> String {
    let error = trial.outcome.iter().filter_map(|it| it.as_ref().err()).map(|error| format!(": {error}"));
    format!("was `{}`, now `{}`{}", activity::list(expected), activity::list(&trial.ran), String::from_iter(error))
}

fn check(trial: &Trial, input: &Step) -> Result<(), String> {
    let plan = trial.agent.plan();
    let actions = (0..plan.tree.nodes.len() as u32).filter_map(|node| Some((&**plan.behavior(node)?, ())));
    input.results.keys().try_for_each(|name| values::find("action", name, actions.clone()))?;
    trial.check(input)
}

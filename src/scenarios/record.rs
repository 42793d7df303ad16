//! Writes a trial down as a scenario.

use crate::project::runnable::Runnable;
use crate::trial::Trial;
use crate::trial::activity::{self, Activity, Verb, bracketed, phrase, word};
use crate::trial::scenario::{Ending, Scenario, Step};
use behavior_tree::tree::Status;
use std::collections::BTreeMap;

/// The lines of a scenario. Ticks that follow each other and are alike share one.
#[derive(Default)]
pub struct Lines {
    text: String,
    /// The seconds, what ran, and how often.
    ticks: Option<(f64, String, usize)>,
}

impl Lines {
    pub fn tick(&mut self, dt: f64, ran: &[Activity]) {
        let ran = activity::list(ran);
        match &mut self.ticks {
            Some((same_dt, same, count)) if (*same_dt, &*same) == (dt, &ran) => *count += 1,
            _ => {
                self.end_ticks();
                self.ticks = Some((dt, ran, 1));
            }
        }
    }

    fn add(&mut self, line: String) {
        self.end_ticks();
        self.text += &format!("  {line}\n");
    }

    fn end_ticks(&mut self) {
        let Some((dt, ran, count)) = self.ticks.take() else { return };
        let fraction = format!("1/{}", dt.recip().round());
        let is_fraction = dt.recip().round().recip() == dt && fraction.len() + 2 < dt.to_string().len();
        let times = if count > 1 { format!(" x {count}") } else { String::new() };
        self.text += &format!("  tick {}{times} -> {ran}\n", if is_fraction { fraction } else { dt.to_string() });
    }

    pub fn finish(mut self) -> String {
        self.end_ticks();
        self.text
    }
}

/// How an action ends and what it gives are written only where they take effect, so other actions may come and go.
pub fn record(name: &str, runnable: &Runnable, scenario: &Scenario) -> Result<String, String> {
    let (mut lines, mut trial) = (Lines::default(), Trial::new(runnable, scenario.seed));
    lines.add(format!("template {}", phrase(&runnable.machine.plan.tree.name)));
    if scenario.seed != 0.0 {
        lines.add(format!("seed {}", scenario.seed));
    }
    let (mut results, mut outputs) = (BTreeMap::new(), BTreeMap::new());
    for step in &scenario.steps {
        trial.step(step)?;
        inputs(step).for_each(|line| lines.add(line));
        for Activity { name, verb, .. } in trial.ran.iter().filter(|it| !matches!(it.verb, Verb::Sent | Verb::Error)) {
            let result = step.results.get(name).map_or(Verb::Runs, |&status| verb_of(status));
            if results.insert(name.clone(), result).unwrap_or(Verb::Runs) != result {
                lines.add(format!("always {} {}", word(name), result.word()));
            }
            let given = step.outputs.get(name).map(bracketed).unwrap_or_default();
            if *verb == Verb::Succeeds && outputs.insert(name.clone(), given.clone()).unwrap_or_default() != given {
                lines.add(format!("output {}{given}", word(name)));
            }
        }
        lines.tick(step.dt, &trial.ran);
    }
    Ok(format!("scenario {}\n{}", phrase(name), lines.finish()))
}

fn inputs(step: &Step) -> impl Iterator<Item = String> {
    let writes = step.writes.iter().map(|(name, value)| format!("set {} = {}", word(name), phrase(value)));
    let functions = step.functions.iter().map(|(call, result)| {
        let is_plain = !call.trim_end_matches(')').contains(')') && !call.ends_with("))") && phrase(call) == *call;
        let result = result.as_ref().map(|result| format!(" = {}", phrase(result))).unwrap_or_default();
        format!("function {}{result}", if is_plain { call.clone() } else { word(call) })
    });
    let holders = step.holders.iter().map(|(name, count)| format!("holders {} = {count}", word(name)));
    let events = step.events.iter().map(|event| format!("send {}{}", word(&event.name), bracketed(&event.fields)));
    let endings = step.endings.iter().map(|Ending { action, index, status }| {
        let which = if *index > 0 { format!(" {}", index + 1) } else { String::new() };
        format!("once {}{which} {}", word(action), verb_of(*status).word())
    });
    writes.chain(functions).chain(holders).chain(events).chain(endings)
}

fn verb_of(status: Status) -> Verb {
    match status {
        Status::Success => Verb::Succeeds,
        Status::Failure => Verb::Fails,
        Status::Running | Status::Interrupted => Verb::Runs,
    }
}

//! The requests below `try/`.

use super::view;
use crate::editor::json::{read, write};
use crate::editor::workspace::Id;
use crate::project::runnable::Runnable;
use crate::trial::Trial;
use crate::trial::scenario::{Scenario, Step};
use serde::Deserialize;
use std::collections::BTreeMap;

/// Each page has a trial of its own. The one that was started first gives way to a new one.
const MAX_TRIALS: usize = 16;

#[derive(Default)]
pub struct Trials(BTreeMap<u64, Trial>);

#[derive(Deserialize)]
struct StartRequest {
    /// The template.
    id: Id,
    #[serde(default)]
    scenario: Scenario,
    /// A trial that the page no longer needs.
    replaces: Option<u64>,
}

#[derive(Deserialize)]
struct StepRequest {
    trial: u64,
    #[serde(flatten)]
    step: Step,
}

/// Gives the template that has an id as it is being edited, ready to run.
type Compile<'a> = &'a dyn Fn(Id) -> Result<Runnable, String>;

impl Trials {
    pub fn answer(&mut self, route: &str, body: &[u8], compile: Compile) -> Result<String, String> {
        match route {
            "start" => {
                let StartRequest { id, scenario, replaces } = read(body)?;
                let trial = Trial::play(&compile(id)?, &scenario)?;
                let number = self.0.last_key_value().map_or(1, |(last, _)| last + 1);
                let answer = write(&view::start(number, &trial));
                self.0.retain(|number, _| Some(*number) != replaces);
                self.0.insert(number, trial);
                if self.0.len() > MAX_TRIALS {
                    self.0.pop_first();
                }
                answer
            }
            "step" => {
                let StepRequest { trial, step } = read(body)?;
                let trial = self.0.get_mut(&trial).ok_or("this trial has ended; start it again")?;
                trial.step(&step)?;
                write(&view::frame(trial))
            }
            _ => Err("there is no such request".into()),
        }
    }
}

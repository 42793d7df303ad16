//! One tick of one agent, kept as copies of its state and put into words only when someone asks.

use super::activity::Activity;
use super::format::{Frame, TreeId};
use super::snapshot::{Occasion, Snapshot, Texts};
use crate::explain::{Report, Source};
use crate::expression::VariableId;
use crate::tree::Home;
use crate::value::{Type, Value, show_rounded};
use std::sync::Arc;

pub struct RecordedTick {
    pub snapshot: Snapshot,
    pub tree: TreeId,
    pub number: u64,
    pub time: f64,
    pub is_change: bool,
    /// Whether it takes the place of a change of mind that a reader may have been given.
    pub replaces_change: bool,
    /// Whether the agent was watched in this tick and in the one before.
    pub follows: bool,
    /// What came between this tick and the one before, and so is the cause of a change.
    pub interruption: Option<&'static str>,
    pub texts: Texts,
    pub texts_before: Texts,
}

fn find_text(texts: &Texts) -> impl Fn(VariableId) -> Option<String> {
    |variable| texts.iter().find(|(id, _)| *id == variable).map(|(_, text)| text.clone())
}

impl RecordedTick {
    /// Keeps its memory for a later one, unless it is still in use.
    pub fn recycle(self: Arc<Self>) {
        Arc::into_inner(self).into_iter().for_each(|tick| tick.snapshot.recycle());
    }

    pub fn frame(&self) -> Frame {
        let agent = &self.snapshot.agent;
        let (report, mut activity) = (agent.report(&find_text(&self.texts)), Activity::default());
        activity.update(agent, &Activity::default());
        let waiting = self.snapshot.details.iter().flat_map(|details| &details.waiting);
        let is_stopped = matches!(self.snapshot.occasion, Occasion::Stop { .. });
        Frame {
            agent: agent.number(),
            number: self.number,
            tree: self.tree,
            time: self.time,
            change: self.is_change,
            cause: if self.is_change { self.cause() } else { String::new() },
            error: matches!(self.snapshot.occasion, Occasion::Stop { is_error: true, .. }),
            follows: self.follows,
            doing: if is_stopped { String::new() } else { activity.describe(agent.plan()) },
            lines: report.lines(agent.plan()).into_iter().chain(waiting.cloned()).collect(),
            explanation: None,
            values: self.values(&report),
            report: report.view(),
        }
    }

    fn cause(&self) -> String {
        let Snapshot { agent, before, occasion, .. } = &self.snapshot;
        match (occasion, self.interruption, before) {
            (Occasion::Stop { reason, .. }, ..) => reason.to_string(),
            (Occasion::Restore, ..) => "a save was restored".into(),
            (_, Some(interruption), _) => interruption.into(),
            (_, _, Some(before)) => {
                let causes = agent.causes(&find_text(&self.texts), before, &find_text(&self.texts_before));
                causes.into_iter().map(|cause| cause.text).collect::<Vec<_>>().join("; ")
            }
            _ => String::new(),
        }
    }

    /// A value that a reason shows is written as it is there, so that the two never disagree by their rounding.
    fn values(&self, report: &Report) -> Vec<Option<String>> {
        let variables = &self.snapshot.agent.plan().tree.variables;
        let known = |id: usize| self.snapshot.details.as_ref()?.values.get(id);
        let mut values: Vec<_> = (0..variables.len()).map(|id| Some(show(known(id)?, variables[id].ty))).collect();
        for (value, constant) in values.iter_mut().zip(variables).filter(|(_, it)| it.home == Home::Constant) {
            *value = Some(show(&constant.initial, constant.ty));
        }
        for reading in report.readings() {
            let Source::Variable(id) = reading.source else { continue };
            let is_same =
                |value: &Value| *value == Value::Float(reading.number) && variables[id as usize].ty.is_number();
            let is_shorter =
                |text: &Option<String>| text.as_ref().map(String::len) < reading.text.as_ref().map(String::len);
            if known(id as usize).is_none_or(|value| is_same(value) && is_shorter(&values[id as usize])) {
                values[id as usize].clone_from(&reading.text);
            }
        }
        values
    }
}

fn show(value: &Value, ty: Type) -> String {
    match value {
        Value::Float(number) => show_rounded(*number),
        Value::String(text) if ty != Type::String => text.clone(),
        Value::String(text) => format!("'{text}'"),
        _ => value.to_string(),
    }
}

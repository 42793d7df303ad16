//! One agent's recent changes of mind, kept as copies of its state and put into words only when someone asks.

use super::activity::Activity;
use super::format::{AgentId, AgentView, Frame, TreeId};
use super::journal::Entry;
use super::probe::RESTART_TICKS;
use crate::explain::Source;
use crate::machine::Agent;
use crate::plan::Plan;
use crate::tree::NodeId;
use crate::value::{Type, Value, rounded, show_number};
use std::collections::VecDeque;
use std::sync::Arc;

pub struct Moment {
    entry: Entry,
    tree: TreeId,
    number: u64,
    time: f64,
    pub is_change: bool,
}

#[derive(Default)]
pub struct History {
    pub name: Option<String>,
    pub is_gone: bool,
    /// When something that [`History::view`] shows last changed, by the chronicle's count.
    pub revision: u64,
    pub changes: VecDeque<Arc<Moment>>,
    latest: Option<Arc<Moment>>,
    doings: Vec<NodeId>,
    /// The actions that it last entered, and in which tick.
    started: (Vec<NodeId>, u32),
    /// What restores have taken off its clock.
    rewound: f64,
    clock: f64,
}

impl History {
    /// Takes in the agent's next entry, and keeps at most `room` changes.
    pub fn add(&mut self, entry: Entry, tree: TreeId, room: usize, scratch: &mut Activity) -> Arc<Moment> {
        let latest = self.latest.take();
        let same_tick = |latest: &&Arc<Moment>| latest.entry.is_at_tick_of(&entry);
        // A second blackboard in one tick shows a variable that the designer has set since.
        let replaced = latest.as_ref().filter(same_tick).filter(|latest| latest.entry.blackboard.is_none());
        let is_news = self.is_news(&entry.agent, scratch) || latest.as_ref().is_none_or(|latest| latest.tree != tree);
        let was_change = replaced.is_some_and(|replaced| replaced.is_change);
        if was_change {
            self.changes.pop_back();
        }
        let number = replaced.map_or(latest.as_ref().map_or(0, |latest| latest.number + 1), |it| it.number);
        self.set_clock(entry.agent.clock());
        let moment = Arc::new(Moment { entry, tree, number, time: self.time(), is_change: is_news || was_change });
        if moment.is_change {
            self.changes.drain(..(self.changes.len() + 1).saturating_sub(room.max(1))).for_each(Moment::discard);
            self.changes.push_back(moment.clone());
        }
        latest.into_iter().for_each(Moment::discard);
        self.latest.insert(moment).clone()
    }

    /// An action that restarts on every tick would otherwise push all else out of the history.
    fn is_news(&mut self, agent: &Agent, now: &mut Activity) -> bool {
        agent.tell_activity(now);
        let Activity { doings, started } = now;
        let is_repeat = *started == self.started.0 && agent.ticks().wrapping_sub(self.started.1) <= RESTART_TICKS;
        let has_started = !started.is_empty();
        if has_started {
            std::mem::swap(&mut self.started.0, started);
            self.started.1 = agent.ticks();
        }
        std::mem::swap(&mut self.doings, doings);
        *doings != self.doings || (has_started && !is_repeat)
    }

    fn set_clock(&mut self, clock: f64) {
        self.rewound = (self.rewound + (self.clock - clock).max(0.0)).min(f64::MAX);
        self.clock = clock;
    }

    fn time(&self) -> f64 {
        (self.clock + self.rewound).min(f64::MAX)
    }

    /// `clock` is a later one than any entry's, if it is known.
    pub fn view(&self, id: AgentId, clock: Option<f64>) -> Option<AgentView> {
        let latest = self.latest.as_ref()?;
        let doing = doing(latest.entry.agent.plan(), &self.doings);
        let time = (self.time() + (clock.unwrap_or(0.0) - self.clock).max(0.0)).min(f64::MAX);
        Some(AgentView { id, name: self.name.clone(), tree: latest.tree, doing, time, gone: self.is_gone })
    }
}

impl Moment {
    pub fn discard(self: Arc<Self>) {
        Arc::into_inner(self).into_iter().for_each(|moment| moment.entry.recycle());
    }

    pub fn frame(&self) -> Frame {
        let Entry { agent, blackboard } = &self.entry;
        let plan = agent.plan();
        let texts = |variable| Some(blackboard.as_ref()?.texts.iter().find(|(id, _)| *id == variable)?.1.clone());
        let report = agent.report(&texts);
        let mut values = vec![None; plan.tree.variables.len()];
        match blackboard {
            Some(blackboard) => {
                let shown = blackboard.values.iter().zip(&plan.tree.variables).map(|(value, it)| show(value, it.ty));
                values.iter_mut().zip(shown).for_each(|(place, text)| *place = Some(text));
            }
            None => {
                for reading in report.readings() {
                    if let Source::Variable(id) = reading.source {
                        values[id as usize].clone_from(&reading.text);
                    }
                }
            }
        }
        let &Self { tree, number, time, is_change: change, .. } = self;
        let mut activity = Activity::default();
        agent.tell_activity(&mut activity);
        let (doing, explanation) = (doing(plan, &activity.doings), report.explain(plan));
        Frame { agent: agent.number(), number, tree, time, change, doing, report: report.view(), explanation, values }
    }
}

/// As reasons show values.
fn show(value: &Value, ty: Type) -> String {
    match value {
        Value::Float(number) => show_number(rounded(*number)),
        Value::String(text) if ty == Type::Object => text.clone(),
        Value::String(text) => format!("'{text}'"),
        _ => value.to_string(),
    }
}

/// The actions among these leaves, or if there is none, the others. Empty if nothing runs.
fn doing(plan: &Plan, leaves: &[NodeId]) -> String {
    let mut names: Vec<&str> = leaves.iter().filter_map(|&node| Some(&**plan.behavior(node)?)).collect();
    if names.is_empty() {
        let nodes = leaves.iter().map(|&node| plan.tree.node(node));
        names.extend(nodes.map(|node| node.label.as_deref().unwrap_or(node.kind.name())));
    }
    names.join(" + ")
}

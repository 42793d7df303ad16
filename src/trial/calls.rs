//! What On, Send and ForEach ask of their host, as `lua/behavior_tree/tick/calls.lua` answers it.

use super::activity::{Activity, Verb};
use super::inbox::with_defaults;
use super::log::{EventStage, Happening};
use super::state::Trial;
use super::values::{self, Named};
use behavior_tree::expression::VariableId;
use behavior_tree::plan::Plan;
use behavior_tree::tree::rule::Call;
use behavior_tree::tree::{Detail, EventId, NodeId, Status};
use behavior_tree::value::Value;
use std::mem::take;

impl Trial {
    pub fn call(&mut self, plan: &Plan, call: Call, node: NodeId, index: usize) -> Result<Status, String> {
        let node = plan.tree.node(node);
        let has_succeeded = match &node.detail {
            Detail::On { event, fields } => self.look_at_event(plan, call, *event, fields, index),
            Detail::Send { event, .. } => {
                let fields = with_defaults(plan.tree.event(*event), self.take_parameters(node));
                let stage = if node.sends_to_squad() { EventStage::SentToSquad } else { EventStage::SentToSelf };
                self.ran.push(Activity::new(&plan.tree.event(*event).name, &fields, Verb::Sent));
                self.send(*event, fields, stage);
                true
            }
            Detail::ForEach { list, item } => {
                let (list, variable) = (self.variables.current[*list as usize].clone(), plan.tree.variable(*item));
                let text = values::item(&list, index)?;
                if let Some(text) = text.filter(|_| call == Call::PutItem) {
                    let value = values::parse(&variable.name, text, variable.ty, &variable.values)?;
                    self.variables.assign(&plan.tree, *item, value);
                }
                text.is_some()
            }
            _ => false,
        };
        Ok(if has_succeeded { Status::Success } else { Status::Failure })
    }

    /// Shows or takes an event, as [`Call`] describes. Gives whether there was one.
    fn look_at_event(&mut self, plan: &Plan, call: Call, event: EventId, fields: &[VariableId], index: usize) -> bool {
        let declared = plan.tree.event(event);
        if call == Call::ShowEvent && index == 0 {
            self.taken_fields = fields.iter().map(|&id| self.variables.current[id as usize].clone()).collect();
        }
        let found = self.inbox.peek(event, index);
        let shown = found.map(|found| declared.fields.iter().map(|field| found[&field.name].clone()).collect());
        let exists = shown.is_some();
        for (&id, value) in fields.iter().zip(shown.unwrap_or_else(|| take(&mut self.taken_fields))) {
            self.variables.assign(&plan.tree, id, value);
        }
        if call == Call::TakeEvent
            && let Some(taken) = self.inbox.take(event, index)
        {
            self.show_count(plan, event);
            self.note(declared.name.clone(), taken, Happening::Event(EventStage::Taken));
        }
        exists
    }

    pub fn show_count(&mut self, plan: &Plan, event: EventId) {
        self.variables.assign(&plan.tree, plan.waiting[&event], Value::Int(self.inbox.count(event) as i64));
    }

    pub fn send(&mut self, event: EventId, fields: Named, stage: EventStage) {
        self.note(self.agent.plan().tree.event(event).name.clone(), fields.clone(), Happening::Event(stage));
        if !matches!(stage, EventStage::SentToSquad) {
            self.inbox.add(event, fields);
        }
    }
}

//! Why a tick did something else than the tick before it.
//!
//! The two are compared from the root down, through the nodes that both reached and that did not do the same. Where
//! that ends is a cause. So a value that changed without changing the outcome is never named.

mod inputs;
mod kind;
#[cfg(test)]
mod tests;
mod trace;
mod words;

use super::evaluation::OtherTexts;
use crate::machine::Agent;
use crate::plan::code::Code;
use crate::plan::{BlockId, Plan, Ruled, Setting};
use crate::tree::kind::Holds;
use crate::tree::{NodeId, Status, kinds};
use inputs::{Change, Inputs};
pub use kind::{Cause, CauseKind};
use trace::Trace;

struct Comparison<'a> {
    plan: &'a Plan,
    before: Trace<'a>,
    now: Trace<'a>,
    /// By node: whether a leaf at or below it has started or stopped, other than as in the tick before.
    has_moved: Vec<bool>,
    /// Likewise, whether one that started and ended in the tick before has not started again.
    has_lapsed: Vec<bool>,
}

impl Agent {
    /// The causes of what its last tick did differently, in file order. `before` is the agent as that tick found it, and
    /// each has the strings that it had last read.
    pub fn causes(&self, texts: OtherTexts, before: &Agent, texts_before: OtherTexts) -> Vec<Cause> {
        let (mut causes, comparison) =
            (Vec::new(), Comparison::new(Trace::of(before, texts_before), Trace::of(self, texts)));
        // An agent that has been restored or reloaded does not know what its last tick read.
        if before.ticks() > 0 {
            comparison.compare(0, &mut causes);
        }
        causes
    }
}

impl<'a> Comparison<'a> {
    fn new(before: Trace<'a>, now: Trace<'a>) -> Self {
        let plan = now.agent.plan();
        let (mut has_moved, mut has_lapsed) = (vec![false; plan.tree.nodes.len()], vec![false; plan.tree.nodes.len()]);
        let is_idle = now.agent.running().is_empty();
        for (at, node) in plan.tree.nodes.iter().enumerate().rev() {
            let id = at as NodeId;
            if node.children.is_empty() {
                let (had_started, has_started) = (before.has_started(id), now.has_started(id));
                has_moved[at] = before.is_running(id) != now.is_running(id) || (has_started && !had_started);
                has_lapsed[at] = had_started && !has_started && !before.is_running(id);
            }
            // That an Every has begun to wait is worth saying only where nothing else goes on.
            let waits =
                || now.status(id) == Some(Status::Running) && now.children(id).all(|it| now.status(it).is_none());
            has_moved[at] |= is_idle && before.children(id).any(|child| before.has_ended(child)) && waits();
            if let Some(parent) = node.parent {
                has_moved[parent as usize] |= has_moved[at];
                has_lapsed[parent as usize] |= has_lapsed[at];
            }
        }
        Self { plan, before, now, has_moved, has_lapsed }
    }

    fn has_other_leaves(&self, node: NodeId) -> bool {
        self.has_moved[node as usize] || self.has_lapsed[node as usize]
    }

    fn is_entered_twice(&self, node: NodeId) -> bool {
        self.before.is_entered(node) && self.now.is_entered(node)
    }

    fn compare(&self, node: NodeId, causes: &mut Vec<Cause>) {
        let (before, now) = (&self.before, &self.now);
        let (Some(was), Some(status)) = (before.own_status(node), now.own_status(node)) else { return };
        // What interrupted it earlier in this tick is the cause of its new start.
        let is_restarted = was == Status::Running && now.is_entered(node) && !before.is_entered(node);
        if is_restarted || (was == status && !self.has_other_leaves(node)) {
            return;
        }
        if let Some(cause) = self.turned_condition(node).or_else(|| self.other_choice(node)) {
            return causes.push(cause);
        }
        let known = causes.len();
        causes.extend(self.overtaking(node));
        now.children(node).for_each(|child| self.compare(child, causes));
        let has_moved = self.has_moved[node as usize] || self.is_entered_twice(node);
        let is_cut_off = before.is_interrupted(node) != now.is_interrupted(node);
        let goes_on = (was, status) == (Status::Running, Status::Running);
        // A Timeout may run out in the tick in which something below it happens too.
        let ends_alone =
            self.ruled(node).is_some() && now.has_ended(node) && now.children(node).all(|it| now.is_interrupted(it));
        let known = if ends_alone && was != status { causes.len() } else { known };
        if causes.len() == known && (!goes_on || (has_moved && !is_cut_off)) {
            causes.extend(self.releases(node));
            causes.extend(self.own_cause(node).filter(|_| causes.len() == known));
        }
    }

    fn inputs<'b>(&'b self, codes: &'b [&'b Code]) -> Inputs<'b> {
        Inputs { before: &self.before, now: &self.now, codes }
    }

    fn ruled(&self, node: NodeId) -> Option<&'a Ruled> {
        self.plan.ruled(self.plan.own_block(node)?)
    }

    fn turned_condition(&self, node: NodeId) -> Option<Cause> {
        let held = self.before.holds(node).filter(|&held| self.now.holds(node) == Some(!held))?;
        let own = || Some(&self.ruled(node).filter(|it| it.children.is_empty())?.settings.first()?.code);
        let codes = [self.plan.conditions[node as usize].as_ref().or_else(own)?];
        let changes = self.inputs(&codes).deciding(|results| f64::from((results[0] != 0.0) == held));
        Some(self.cause(node, CauseKind::Condition, changes.unwrap_or_default()))
    }

    fn other_choice(&self, node: NodeId) -> Option<Cause> {
        let is_read = |trace: &Trace| trace.entry(node).is_some_and(|entry| !entry.noted.is_empty());
        (is_read(&self.before) && is_read(&self.now)).then_some(())?;
        let changes = self.inputs(&[&self.ruled(node)?.settings.last()?.code]).changes();
        (!changes.is_empty()).then(|| self.cause(node, CauseKind::Attribute, changes))
    }

    /// The Commits that held a running block in the tick before, if none does now.
    fn releases(&self, node: NodeId) -> Vec<Cause> {
        let (before, block) = (self.before.agent, self.plan.block_of[node as usize]);
        let is_released = self.plan.block(block).node == node && self.now.agent.held_at(block).is_none();
        let release = |commit: BlockId| {
            let node = self.plan.block(commit).node;
            if self.before.status(node) != Some(Status::Running) {
                return Some(self.cause(node, CauseKind::Released, Vec::new()));
            }
            let codes = [&self.plan.ruled(commit)?.settings[0].code];
            let changes = self.inputs(&codes).deciding(|results| f64::from(results[0] == 0.0));
            Some(self.cause(node, CauseKind::Condition, changes.unwrap_or_default()))
        };
        let holders = before.holders(block).filter(|_| is_released && !self.before.has_ended(node));
        holders.filter_map(release).collect()
    }

    /// The children of a Utility that have changed places with the one that decided before, where that mattered.
    fn overtaking(&self, node: NodeId) -> Vec<Cause> {
        let (before, now) = (&self.before, &self.now);
        let has_decided = |&child: &NodeId| before.status(child).is_some_and(|status| status != Status::Failure);
        let is_scored = |&child: &NodeId| before.entry(child).is_some_and(|entry| entry.score.is_some());
        let Some(decider) = before.children(node).find(has_decided).filter(is_scored) else { return Vec::new() };
        if self.now.agent.held_at(self.plan.block_of[node as usize]).is_some() {
            return Vec::new();
        }
        let pair = |child: NodeId| match (before.status(child), now.status(child)) {
            (None, Some(status)) if status != Status::Failure || self.has_other_leaves(child) => Some((child, decider)),
            (Some(_), None) if child != decider && self.has_other_leaves(child) => Some((decider, child)),
            _ => None,
        };
        now.children(node).filter_map(pair).filter_map(|(winner, loser)| self.overtook(node, winner, loser)).collect()
    }

    fn overtook(&self, utility: NodeId, winner: NodeId, loser: NodeId) -> Option<Cause> {
        let settings = &self.ruled(utility)?.settings;
        let score = |child| settings.iter().find(|it| it.node == Some(child)).map(|it| &it.code);
        let inertia = self.now.agent.state.cells[settings.first()?.cell];
        let bonus = |child| if self.before.status(child) == Some(Status::Running) { inertia } else { 0.0 };
        let lead_of_loser = |scores: &[f64]| {
            let (winning, losing) = (scores[0] + bonus(winner), scores[1] + bonus(loser));
            // A tie goes to the first in the file.
            if winning == losing && loser < winner { f64::MIN_POSITIVE } else { losing - winning }
        };
        let codes = [score(winner)?, score(loser)?];
        let has_overtaken = lead_of_loser(&codes.map(|code| self.now.agent.last_value(code))) <= 0.0;
        let changes = self.inputs(&codes).deciding(lead_of_loser).filter(|_| has_overtaken)?;
        Some(self.cause(winner, CauseKind::Overtook(loser), changes))
    }

    /// For a node that did something else, though its expression and its children did not.
    fn own_cause(&self, node: NodeId) -> Option<Cause> {
        let before = &self.before;
        let is_inside_group = self.plan.block(self.plan.block_of[node as usize]).node != node;
        if is_inside_group {
            return None;
        }
        if self.now.is_kind(node, &kinds::on::KIND) && self.now.children(node).any(|child| self.now.is_entered(child)) {
            return Some(self.cause(node, CauseKind::Event, Vec::new()));
        }
        if before.has_ended(node) && !before.is_entered(node) {
            let origin = before.origin_of_end(node);
            let text = words::starting_over(before, &self.now, node, origin);
            return Some(Cause { node: origin, kind: CauseKind::StartedOver, changes: Vec::new(), text });
        }
        if self.plan.behavior(node).is_some() {
            return Some(self.cause(node, CauseKind::Action, Vec::new()));
        }
        let ruled = self.ruled(node)?;
        let matters = |setting: &&Setting| {
            let (was, now) = (before.agent.last_value(&setting.code), self.now.agent.last_value(&setting.code));
            match setting.attribute.holds {
                Holds::Count | Holds::Weight => was != now,
                // A time decides the tick that enters only by being 0, and a Cooldown's is for later ticks.
                Holds::Seconds => (was == 0.0) != (now == 0.0) && !ruled.memory.lasting,
                _ => false,
            }
        };
        let settings = ruled.settings.iter().filter(|_| self.is_entered_twice(node)).filter(matters);
        let codes: Vec<_> = settings.map(|setting| &setting.code).collect();
        let changes = self.inputs(&codes).changes();
        let is_rule = changes.is_empty() || self.now.is_kind(node, &kinds::random::KIND);
        Some(self.cause(node, if is_rule { CauseKind::Rule } else { CauseKind::Attribute }, changes))
    }

    fn cause(&self, node: NodeId, kind: CauseKind, changes: Vec<Change>) -> Cause {
        Cause { node, kind, text: words::describe(&self.before, &self.now, node, kind, &changes), changes }
    }
}

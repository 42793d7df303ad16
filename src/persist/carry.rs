//! Rebuilds an agent from its progress, on a tree that may have been edited since.
//!
//! The lowest nodes that ran are put back first, and the nodes above it are then running because it is. So a node may be
//! wrapped or moved freely, and the result is always a state that a tick could have left.

use super::matching::Match;
use super::progress::{Progress, RunName, SavedNode, SavedRun};
use super::shape::Transfer;
use crate::machine::runs::Orphan;
use crate::machine::state::Phase;
use crate::machine::{Agent, State};
use crate::plan::{BlockId, NONE, Plan, Work};
use crate::random::Random;
use crate::tree::NodeId;
use std::collections::HashMap;

struct Carrier<'a> {
    transfer: &'a Transfer,
    plan: &'a Plan,
    state: State,
    /// The phase for each block that ran, should something below it still run.
    ran: HashMap<BlockId, Phase>,
}

/// `None` if the progress does not fit the transfer's old tree.
pub(super) fn carry(transfer: &Transfer, progress: &Progress) -> Option<(Agent, Vec<RunName>)> {
    if progress.clock < 0.0 || !progress.nodes.is_sorted_by(|a, b| a.node < b.node) {
        return None;
    }
    let plan = &transfer.machine.plan;
    let state = State::new(plan, progress.clock, Random(progress.random));
    let mut carrier = Carrier { transfer, plan, state, ran: HashMap::new() };
    for saved in &progress.nodes {
        carrier.copy(saved)?;
    }
    let runs = progress.runs.iter().map(|saved| carrier.run(saved)).collect::<Option<_>>()?;
    carrier.resume_other_leaves(progress);
    carrier.tell_rules();
    carrier.copy_timers(progress);
    Some((Agent { machine: transfer.machine.clone(), state: carrier.state }, runs))
}

impl Carrier<'_> {
    fn matched(&self, old: NodeId) -> Option<&Match> {
        self.transfer.nodes.get(old as usize)?.as_ref()
    }

    /// The block that an old node has become, unless it is gone or has become part of a group.
    fn block_for(&self, old: NodeId) -> Option<(BlockId, bool)> {
        let found = self.matched(old)?;
        Some((self.plan.own_block(found.node)?, found.edited))
    }

    /// A block and those above it.
    fn upwards(&self, from: BlockId) -> impl Iterator<Item = BlockId> + use<'_> {
        std::iter::successors(Some(from), |&block| Some(self.plan.block(block).parent).filter(|&parent| parent != NONE))
    }

    fn last_below(&self, old: NodeId) -> NodeId {
        std::iter::successors(Some(old), |&node| self.transfer.outline.children(node).last().copied())
            .last()
            .unwrap_or(old)
    }

    /// The child of `parent` in which an old child, or the first that is left of it, now stands.
    fn successor(&self, old: NodeId, parent: BlockId) -> Option<BlockId> {
        (old..=self.last_below(old)).filter_map(|node| self.matched(node)).find_map(|found| {
            self.upwards(self.plan.block_of[found.node as usize]).find(|&block| self.plan.block(block).parent == parent)
        })
    }

    /// Gives a node's numbers to its block. Whether that runs is decided later.
    fn copy(&mut self, saved: &SavedNode) -> Option<()> {
        self.transfer.nodes.get(saved.node as usize)?;
        let Some((block, edited)) = self.block_for(saved.node) else { return Some(()) };
        let (ruled, children) = (self.plan.ruled(block)?, self.transfer.outline.children(saved.node));
        let columns = if saved.phase.is_running() { ruled.memory.columns } else { 0 };
        // An edit may have chosen a variant of the rule that remembers more, or less.
        let mut own: Vec<f64> = saved.own.iter().map(|&number| number.into()).collect();
        own.resize(ruled.attributes + ruled.memory.own, 0.0);
        let fits = (edited || own.len() == saved.own.len()) && saved.columns.len() == columns * children.len();
        if !fits || saved.child.is_some_and(|child| !children.contains(&child)) {
            return None;
        }
        self.state.cells[ruled.cells.start..][..own.len()].copy_from_slice(&own);
        // Where several old children now stand in one, the one that it was at has the last word.
        let at = children.iter().position(|&child| Some(child) == saved.child);
        for old in (0..children.len()).chain(at).filter(|_| columns > 0) {
            let Some(child) = self.successor(children[old], block) else { continue };
            let first = ruled.cells.start + own.len() + self.plan.block(child).position as usize;
            for column in 0..columns {
                self.state.cells[first + column * ruled.children.len()] =
                    saved.columns[old + column * children.len()].into();
            }
        }
        self.state.block(block).link = saved.child.and_then(|child| self.successor(child, block)).unwrap_or(NONE);
        if saved.phase.is_running() {
            self.ran.insert(block, if edited && saved.phase == Phase::Running { Phase::Edited } else { saved.phase });
        } else if saved.phase == Phase::Interrupted {
            self.state.block(block).phase = Phase::Interrupted;
        }
        Some(())
    }

    fn run(&mut self, saved: &SavedRun) -> Option<RunName> {
        let (plan, behavior) = (self.plan, saved.behavior.as_str().into());
        if let Some((block, edited)) = saved.node.and_then(|node| self.block_for(node)) {
            let Work::Action(plain) = plan.block(block).work else { return None };
            if plan.behavior(plan.block(block).node) != Some(&behavior) {
                return None;
            }
            // An edited action is interrupted, but the nodes above it keep their place and start it anew.
            if self.resume_ancestors(block) && !edited {
                let run = self.state.runs.start(block, plain, saved.since);
                let state = self.state.block(block);
                (state.phase, state.link) = (Phase::Running, run);
                return Some(RunName { run, behavior });
            }
        }
        let plain = plan.behaviors.get(&behavior).copied().filter(|_| saved.plain).unwrap_or(NONE);
        let run = self.state.runs.start_orphan(Orphan { behavior: behavior.clone() }, plain, saved.since);
        Some(RunName { run, behavior })
    }

    /// Puts back the nodes that ran with nothing running below them, such as a Wait.
    fn resume_other_leaves(&mut self, progress: &Progress) {
        let nodes = progress.nodes.iter().filter(|saved| saved.phase.is_running()).map(|saved| saved.node);
        let mut running: Vec<_> = nodes.chain(progress.runs.iter().filter_map(|saved| saved.node)).collect();
        running.sort_unstable();
        for (at, &node) in running.iter().enumerate() {
            let Some((block, _)) = self.block_for(node) else { continue };
            let is_lowest = running.get(at + 1).is_none_or(|&next| next > self.last_below(node));
            if let Some(&phase) = self.ran.get(&block).filter(|_| is_lowest)
                && self.resume_ancestors(block)
            {
                self.state.block(block).phase = phase;
            }
        }
    }

    /// Makes the blocks above this one run, unless it runs already or one of them is busy with another child.
    fn resume_ancestors(&mut self, block: BlockId) -> bool {
        let path: Vec<_> = self.upwards(block).collect();
        let is_free = |step: &[BlockId]| {
            let parent = self.state.blocks[step[1] as usize];
            !parent.phase.is_running()
                || parent.link == step[0]
                || self.plan.ruled(step[1]).is_some_and(|ruled| ruled.concurrent)
        };
        if self.state.is_running(block) || !path.windows(2).all(is_free) {
            return false;
        }
        for step in path.windows(2) {
            let (child, parent) = (step[0], step[1]);
            let ruled = self.plan.ruled(parent);
            self.state.block(parent).phase =
                ruled.map_or(Phase::Running, |_| self.ran.get(&parent).copied().unwrap_or(Phase::Adopted));
            match ruled {
                // Whatever it knew of that child is past, now that the child runs.
                Some(ruled) if ruled.concurrent => {
                    let columns = self.state.view(self.plan, parent, ruled).columns;
                    let cells = columns.iter_mut().skip(self.plan.block(child).position as usize);
                    cells.step_by(ruled.children.len()).for_each(|cell| *cell = 0.0);
                }
                _ => self.state.block(parent).link = child,
            }
        }
        true
    }

    fn copy_timers(&mut self, progress: &Progress) {
        let due: HashMap<_, _> = progress.sensors.iter().map(|(name, due)| (name.as_str(), f64::from(*due))).collect();
        for (&variable, &cell) in &self.plan.sensors {
            let variable = self.plan.tree.variable(variable);
            // A shortened interval counts at once.
            let latest = progress.clock + variable.sensor.as_ref().map_or(0.0, |sensor| sensor.interval);
            if let Some(due) = due.get(&*variable.name) {
                self.state.cells[cell as usize + 1] = due.min(latest);
            }
        }
        for (name, ready_at) in &progress.cooldowns {
            if let Ok(timer) = self.plan.timers.binary_search_by(|known| (**known).cmp(name)) {
                self.state.cells[timer] = self.state.cells[timer].max((*ready_at).into());
            }
        }
    }

    /// Lets each rule take in its numbers, and interrupts what ran and has nothing left below it.
    fn tell_rules(&mut self) {
        for (id, block) in (0..).zip(&self.plan.blocks) {
            let Work::Rule(ruled) = &block.work else { continue };
            if self.state.is_running(id) {
                ruled.rule.restored(&mut self.state.view(self.plan, id, ruled));
            } else if self.ran.contains_key(&id) {
                ruled.rule.interrupted(&mut self.state.view(self.plan, id, ruled));
                self.state.block(id).phase = Phase::Interrupted;
            }
        }
    }
}

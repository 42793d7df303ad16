//! The part of the traversal that serves rules: it evaluates their attributes, and takes the steps that they pick.

use super::request::{Board, Request};
use super::state::{BlockState, Cursor, Phase};
use super::traversal::{Next, Traversal};
use crate::plan::{BlockId, NONE, Ruled, Setting};
use crate::tree::Status;
use crate::tree::rule::{Call, Step};

impl<'a, B: Board> Traversal<'a, B> {
    #[inline(always)]
    fn ruled(&self, block: BlockId) -> &'a Ruled {
        self.plan.ruled(block).expect("the cursor is at a rule")
    }

    #[inline(always)]
    fn evaluate_setting(&mut self, setting: &Setting, here: Cursor) -> Result<f64, Request> {
        let value = self.evaluator().evaluate(&setting.code).or_else(|request| self.ask(request, here))?;
        if setting.node.is_some() && setting.attribute.holds.check(value).is_err() {
            return self.ask(Request::Fault, here);
        }
        self.state.cells[setting.cell] = value;
        Ok(value)
    }

    /// Lets each Commit whose child runs hold the blocks above it, and then goes to the root.
    #[inline(always)]
    pub(super) fn commits(&mut self, from: u32) -> Next {
        for (index, &commit) in (from..).zip(&self.plan.commits[from as usize..]) {
            let ruled = self.ruled(commit);
            if self.state.is_running(ruled.children[0]) {
                let unless = self.evaluate_setting(&ruled.settings[0], Cursor::Commit(index))?;
                self.state.cells[(self.plan.first_asked_cell + index) as usize] = f64::from(self.state.tick);
                if unless == 0.0 {
                    self.state.hold_above(self.plan, commit);
                }
            }
        }
        Ok(Cursor::Visit(0))
    }

    #[inline(always)]
    pub(super) fn settings(&mut self, block: BlockId, from: u32) -> Next {
        let ruled = self.ruled(block);
        for (index, setting) in (from..).zip(&ruled.settings[from as usize..]) {
            self.evaluate_setting(setting, Cursor::Setting(block, index))?;
        }
        self.apply_rule(block, ruled)
    }

    #[inline(always)]
    pub(super) fn requested(&mut self, block: BlockId, index: u32) -> Next {
        let ruled = self.ruled(block);
        self.evaluate_setting(&ruled.settings[index as usize], Cursor::Requested(block, index))?;
        let step = ruled.rule.after_evaluate(&mut self.state.view(self.plan, block, ruled), index);
        self.take(step, block, ruled)
    }

    #[inline(always)]
    pub(super) fn called(&mut self, block: BlockId, call: Call, reply: Status) -> Next {
        let ruled = self.ruled(block);
        let step = ruled.rule.after_call(&mut self.state.view(self.plan, block, ruled), call, reply == Status::Success);
        self.take(step, block, ruled)
    }

    /// The block's settings have their values: its rule takes over.
    #[inline(always)]
    fn apply_rule(&mut self, block: BlockId, ruled: &Ruled) -> Next {
        let state = self.state.block(block);
        let BlockState { phase, link, .. } = *state;
        state.phase = Phase::Running;
        if !phase.is_running() {
            state.link = NONE;
        }
        let mut node = self.state.view(self.plan, block, ruled);
        node.edited = phase == Phase::Edited;
        if !matches!(phase, Phase::Running | Phase::Edited) {
            node.fresh = true;
            node.interrupted_at = self.plan.position(link).filter(|_| phase == Phase::Interrupted);
            if !ruled.memory.lasting {
                node.memory.fill(0.0);
            }
        }
        let step = ruled.rule.tick(&mut node);
        self.take(step, block, ruled)
    }

    #[inline(always)]
    pub(super) fn take(&mut self, step: Step, id: BlockId, ruled: &Ruled) -> Next {
        Ok(match step {
            Step::Done(status) => Cursor::Leave(id, status),
            Step::Child(position) if ruled.concurrent => Cursor::Visit(ruled.children[position]),
            Step::Child(position) => self.descend(id, ruled.children[position]),
            Step::Switch(position) => {
                let link = self.state.block(id).link;
                if link != ruled.children[position] {
                    self.state.interrupt(self.plan, link);
                }
                self.descend(id, ruled.children[position])
            }
            Step::Restart => {
                let link = self.state.block(id).link;
                self.state.interrupt_for_good(self.plan, link);
                Cursor::Visit(link)
            }
            Step::Store => Cursor::Store(id, self.plan.block(id).stores.start),
            Step::Evaluate(index) => Cursor::Requested(id, index),
            Step::Call(call, index) => {
                return self
                    .ask(Request::Call { call, node: self.plan.block(id).node, index }, Cursor::Calling(id, call));
            }
            Step::Reconsider => Cursor::Setting(
                id,
                if self.state.block(id).phase == Phase::Running { ruled.every_tick } else { ruled.on_entry },
            ),
        })
    }
}

//! An agent's state: flat numbers, which is what makes it cheap to keep, save and carry to another tree.

use super::NONE;
use super::guards::Jump;
use super::plan::{BlockId, Plan, Ruled, Work};
use super::probe::Tag;
use super::request::RunId;
use super::runs::Runs;
use super::sensing::{self, Timers};
use crate::expression::VariableId;
use crate::random::Random;
use crate::tree::rule::Visit;
use crate::tree::{NodeId, Status};
use serde::{Deserialize, Serialize};
use std::mem::replace;
use std::sync::Arc;

#[derive(Clone)]
#[repr(C)]
pub struct Agent {
    pub(super) plan: Arc<Plan>,
    pub(super) state: State,
}

/// What a steady tick touches comes first, in one cache line.
#[derive(Clone)]
#[repr(C)]
pub(super) struct State {
    pub clock: f64,
    pub cells: Box<[f64]>,
    /// Counts from 1, so that a stamp of 0 means never.
    pub tick: u32,
    /// Where the root's guards lead, while the next tick is known to be a steady one if they lead there again.
    pub steady: Jump,
    /// The same, if all of that tick is the Update of the first run, at which the cursor stands.
    pub plain: Jump,
    pub cursor: Cursor,
    /// A running branch whose parent is trying another. There is never a second: all of the other is fresh.
    pub rival: BlockId,
    pub tag: Tag,
    pub blocks: Box<[BlockState]>,
    pub runs: Runs,
    pub random: Random,
}

#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct BlockState {
    pub phase: Phase,
    /// The child that the block is at, or an action's run.
    pub link: u32,
    /// The ticks in which it was last visited and last entered.
    pub visited: u32,
    pub entered: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Phase {
    Running,
    /// Running, but a reload changed its attributes, which it has yet to evaluate.
    Edited,
    /// A reload put it above something that runs. It has yet to be entered.
    Adopted,
    Idle,
    Succeeded,
    Failed,
    Interrupted,
}

/// Where a tick goes on after a request. Its parts are all of one size, or copying it would stall the processor.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub(super) enum Cursor {
    Idle,
    Visit(BlockId),
    Guards(BlockId, Jump),
    /// At one of the block's stores.
    Store(BlockId, u32),
    /// At one of the block's settings.
    Setting(BlockId, u32),
    /// An action is about to be started, once the interrupted ones have exited.
    Start(BlockId),
    /// Likewise, about to be updated.
    Update(BlockId),
    /// The host is running this action.
    Acting(BlockId),
    /// A block has its result for this tick.
    Leave(BlockId, Status),
    /// The root has, and the interrupted actions have yet to exit.
    Finish(Status),
}

impl BlockState {
    pub const IDLE: Self = Self { phase: Phase::Idle, link: NONE, visited: 0, entered: 0 };
}

impl Phase {
    #[inline(always)]
    pub fn is_running(self) -> bool {
        matches!(self, Phase::Running | Phase::Edited | Phase::Adopted)
    }

    pub fn status(self) -> Option<Status> {
        match self {
            Phase::Idle => None,
            Phase::Succeeded => Some(Status::Success),
            Phase::Failed => Some(Status::Failure),
            Phase::Interrupted => Some(Status::Interrupted),
            Phase::Running | Phase::Edited | Phase::Adopted => Some(Status::Running),
        }
    }
}

impl Agent {
    pub fn new(plan: Arc<Plan>, seed: f64) -> Self {
        Self { state: State::new(&plan, 0.0, Random::from_seed(seed)), plan }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    pub fn clock(&self) -> f64 {
        self.state.clock
    }

    /// The running actions, in file order.
    pub fn running(&self) -> Vec<(RunId, NodeId)> {
        let mut running: Vec<_> =
            self.state.runs.open().map(|(run, block)| (run, self.plan.block(block).node)).collect();
        running.sort_by_key(|&(_, node)| node);
        running
    }

    /// Gives up the tick, if there is one, and interrupts all that runs.
    /// The host then calls the Exit of each run that [`Agent::next_exit`] gives.
    pub fn interrupt(&mut self) {
        let state = &mut self.state;
        // The branch that was being tried has no action yet. The rival goes back in its place, to exit in file order.
        if let Some(rival) = self.plan.blocks.get(state.rival as usize) {
            let tried = state.block(rival.parent).link;
            state.interrupt(&self.plan, tried);
            state.block(rival.parent).link = replace(&mut state.rival, NONE);
        }
        state.interrupt(&self.plan, 0);
        state.cursor = Cursor::Idle;
        state.unsettle();
    }

    pub fn next_exit(&mut self) -> Option<RunId> {
        self.state.runs.next_exit()
    }

    /// Forgets progress, cooldowns and limits. The clock, chance and sensor timers go on.
    pub fn reset(&mut self) {
        self.interrupt();
        self.state.blocks.fill(BlockState::IDLE);
        for block in &self.plan.blocks {
            if let Work::Rule(ruled) = &block.work {
                self.state.cells[ruled.cells.clone()].fill(0.0);
            }
        }
    }

    /// Has a sensor that gave no value asked again, without waiting for its interval.
    pub fn forget_sensing(&mut self, variable: VariableId) {
        if let Some(&timer) = self.plan.sensors.get(&variable) {
            self.state.cells[timer as usize..][..sensing::CELLS].fill(0.0);
        }
    }

    /// Starts afresh on another plan, with the same clock and chance. Open runs are forgotten.
    pub fn set_plan(&mut self, plan: Arc<Plan>) {
        self.swap(&mut Self { state: State::new(&plan, self.state.clock, self.state.random), plan });
    }

    /// The node of the action that the host was last asked to call, if that was the last request.
    pub fn acting_node(&self) -> Option<NodeId> {
        let block = match self.state.cursor {
            Cursor::Acting(block) => block,
            Cursor::Start(_) | Cursor::Update(_) | Cursor::Finish(_) => self.state.runs.exiting_block()?,
            _ => return None,
        };
        self.plan.blocks.get(block as usize).map(|block| block.node)
    }

    /// Where the action stands that the host was last asked to call, if that was the last request.
    pub fn acting(&self) -> Option<String> {
        match self.state.cursor {
            Cursor::Acting(block) => Some(self.plan.whereabouts(self.plan.block(block).node)),
            Cursor::Idle | Cursor::Start(_) | Cursor::Update(_) | Cursor::Finish(_) => {
                self.state.runs.exiting(&self.plan)
            }
            _ => None,
        }
    }
}

impl State {
    pub fn new(plan: &Plan, clock: f64, random: Random) -> Self {
        Self {
            clock,
            tick: 0,
            steady: Jump::UNSTEADY,
            plain: Jump::UNSTEADY,
            cursor: Cursor::Idle,
            blocks: vec![BlockState::IDLE; plan.blocks.len()].into(),
            cells: vec![0.0; plan.cells].into(),
            runs: Runs::default(),
            rival: NONE,
            random,
            tag: Tag::default(),
        }
    }

    #[inline(always)]
    pub fn block(&mut self, block: BlockId) -> &mut BlockState {
        &mut self.blocks[block as usize]
    }

    #[inline(always)]
    pub fn timers(&self) -> Timers<'_> {
        Timers { cells: &self.cells, tick: &self.tick, clock: &self.clock }
    }

    pub fn is_running(&self, block: BlockId) -> bool {
        self.blocks.get(block as usize).is_some_and(|state| state.phase.is_running())
    }

    /// What a block's rule sees.
    #[inline(always)]
    pub fn view<'a>(&'a mut self, plan: &Plan, block: BlockId, ruled: &Ruled) -> Visit<'a> {
        let link = self.block(block).link;
        ruled.view(plan, link, self.clock, &mut self.cells[ruled.cells.clone()], &mut self.random)
    }

    pub fn displace_rival(&mut self, plan: &Plan) {
        let rival = replace(&mut self.rival, NONE);
        self.interrupt(plan, rival);
    }

    /// Stops a block, if it runs, and all below it. Its actions then wait for their Exit, in file order.
    pub fn interrupt(&mut self, plan: &Plan, block: BlockId) {
        if !self.is_running(block) {
            return;
        }
        match &plan.block(block).work {
            Work::Action(_) => {
                let BlockState { link, visited, .. } = *self.block(block);
                self.runs.interrupt(link, visited == self.tick && visited != 0);
            }
            Work::Rule(ruled) => ruled.rule.interrupted(&mut self.view(plan, block, ruled)),
            Work::Guards(_) => {}
        }
        self.interrupt_below(plan, block);
        self.block(block).phase = Phase::Interrupted;
        self.tag.stir();
    }

    pub fn interrupt_below(&mut self, plan: &Plan, block: BlockId) {
        match &plan.block(block).work {
            Work::Action(_) => {}
            Work::Rule(ruled) if ruled.concurrent => {
                ruled.children.iter().for_each(|&child| self.interrupt(plan, child))
            }
            _ => {
                let child = self.block(block).link;
                self.interrupt(plan, child);
            }
        }
    }
}

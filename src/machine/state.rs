//! An agent's state: flat numbers, which is what makes it cheap to keep, save and carry to another tree.

use super::request::RunId;
use super::runs::Runs;
use super::shortcuts::cache::SteadyTick;
use crate::hints::{keep_as_branch, rarely};
use crate::plan::jump::Jump;
use crate::plan::{BlockId, NONE, Plan, Ruled, Work};
use crate::random::Random;
use crate::squad::Membership;
use crate::tree::Status;
use crate::tree::rule::{Call, Named, Time, Visit};
use serde::{Deserialize, Serialize};
use std::mem::replace;

/// What every tick touches comes first, in one cache line.
#[derive(Clone)]
#[repr(C)]
pub struct State {
    pub(crate) clock: f64,
    pub(crate) cells: Box<[f64]>,
    pub(super) steady: SteadyTick,
    /// Counts from 1, so that a stamp of 0 means never.
    pub(crate) tick: u32,
    pub(crate) identity: Identity,
    pub(crate) cursor: Cursor,
    /// A running branch whose parent is trying another, which interrupts it unless it fails without starting an action.
    /// There is never a second, since nothing in the branch that is being tried was running before.
    pub(super) preempted: BlockId,
    pub(crate) blocks: Box<[BlockState]>,
    pub(crate) runs: Runs,
    pub(crate) random: Random,
    pub(super) squad: Membership,
}

/// The number that the host gave the agent, and three flags in the lowest bits, for which a state has no other room.
#[derive(Clone, Copy, Default)]
pub(crate) struct Identity(u32);

#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct BlockState {
    pub phase: Phase,
    /// The child that the block is at, or an action's run.
    pub link: u32,
    /// The tick in which it was last visited. A steady tick sets this only for actions, once another has come after them.
    pub visited: u32,
    /// The tick in which it was last entered.
    pub entered: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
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

/// Where a tick goes on after a request. Its fields are all of one size, or copying it would stall the processor.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub(crate) enum Cursor {
    Idle,
    /// Before the root, at one of the plan's Commits.
    Commit(u32),
    Visit(BlockId),
    Guards(BlockId, Jump),
    /// At one of the block's stores.
    Store(BlockId, u32),
    /// At one of the block's settings.
    Setting(BlockId, u32),
    /// At a setting that its rule has asked for.
    Requested(BlockId, u32),
    /// The host is making a call for the block's rule.
    Calling(BlockId, Call),
    /// At the store of one of a running action's live parameters.
    Refresh(BlockId, u32),
    /// An action is about to be started, once the interrupted ones have exited.
    Start(BlockId),
    /// Likewise, about to be updated.
    Update(BlockId),
    /// The host is calling this run's action.
    Acting(RunId),
    /// A block has its result for this tick.
    Leave(BlockId, Status),
    /// The root has its result, and the interrupted actions have yet to exit.
    Finish(Status),
}

impl Identity {
    /// There is a change to tell the observer of.
    const CHANGED: u32 = 1;
    /// The latest tick only acts. See `acting.rs`.
    pub(super) const ACTS_ONLY: u32 = 2;
    /// An action has ended in the latest tick.
    pub(super) const ACTION_ENDED: u32 = 4;
    const FLAG_BITS: u32 = 3;

    /// Only the low 29 bits of the number are kept.
    pub fn new(number: u32) -> Self {
        Self(number << Self::FLAG_BITS)
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 >> Self::FLAG_BITS
    }

    #[inline(always)]
    pub(super) fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, flag: u32) {
        self.0 |= flag;
    }

    #[inline(always)]
    pub(super) fn mark_changed(&mut self) {
        self.set(Self::CHANGED);
    }

    pub fn has_changed(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub(super) fn take_changed(&mut self) -> bool {
        replace(self, Self(self.0 & !Self::CHANGED)).has(Self::CHANGED)
    }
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

impl State {
    pub(crate) fn new(plan: &Plan, clock: f64, random: Random) -> Self {
        let mut cells: Box<[f64]> = vec![0.0; plan.cells].into();
        for (&variable, &timer) in &plan.sensors {
            if plan.tree.variable(variable).sensor.as_ref().is_some_and(|sensor| sensor.stagger) {
                // It is drawn from another sequence, so that `stagger` changes none of the agent's chance.
                cells[timer as usize + 1] = -Random(!random.0).unit();
            }
        }
        Self {
            clock,
            cells,
            steady: SteadyTick::NONE,
            tick: 0,
            identity: Identity::default(),
            cursor: Cursor::Idle,
            preempted: NONE,
            blocks: vec![BlockState::IDLE; plan.blocks.len()].into(),
            runs: Runs::default(),
            random,
            squad: Membership::default(),
        }
    }

    /// Where its cells, its blocks and its runs begin, for a host that prefetches them.
    #[inline(always)]
    pub fn addresses(&self) -> [usize; 3] {
        [self.cells.as_ptr() as usize, self.blocks.as_ptr() as usize, self.runs.address()]
    }

    /// A clone in the memory of another state of the same plan.
    pub(crate) fn copy_over(&self, State { mut cells, mut blocks, runs, .. }: State) -> State {
        cells.copy_from_slice(&self.cells);
        blocks.copy_from_slice(&self.blocks);
        State { cells, blocks, runs: self.runs.copy_over(runs), squad: Membership::default(), ..*self }
    }

    #[inline(always)]
    pub(crate) fn block(&mut self, block: BlockId) -> &mut BlockState {
        &mut self.blocks[block as usize]
    }

    /// False for `NONE`.
    #[inline(always)]
    pub(crate) fn is_running(&self, block: BlockId) -> bool {
        self.blocks.get(block as usize).is_some_and(|state| state.phase.is_running())
    }

    #[inline(always)]
    pub(super) fn add_time(&mut self, seconds: f64) {
        let clock = self.clock + seconds;
        self.clock = if clock < f64::MAX { clock } else { f64::MAX };
    }

    #[inline(always)]
    pub(super) fn count_tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        if self.tick == 0 {
            rarely();
            keep_as_branch();
            self.tick = 1;
        }
        self.identity.0 &= !(Identity::ACTS_ONLY | Identity::ACTION_ENDED);
    }

    /// Notes the cell of the leaf at which an expression has stopped for the host.
    pub(super) fn note_stopped_leaf(&mut self, plan: &Plan, cell: usize) {
        if let Some(note) = self.cells.get_mut(plan.stopped_leaf_cell as usize) {
            *note = (cell + 1) as f64;
        }
    }

    #[inline(always)]
    pub(super) fn take_stopped_leaf(&mut self, plan: &Plan) -> Option<usize> {
        (std::mem::take(self.cells.get_mut(plan.stopped_leaf_cell as usize)?) as usize).checked_sub(1)
    }

    /// What a block's rule sees.
    #[inline(always)]
    pub(crate) fn view<'a>(&'a mut self, plan: &Plan, block: BlockId, ruled: &'a Ruled) -> Visit<'a> {
        let link = self.block(block).link;
        let (current, child_runs) = (plan.position(link), self.is_running(link));
        let (timers, own) = self.cells[..ruled.cells.end].split_at_mut(ruled.cells.start);
        let (attributes, rest) = own.split_at_mut(ruled.attributes);
        let (memory, columns) = rest.split_at_mut(ruled.memory.own);
        Visit {
            now: Time(self.clock),
            fresh: false,
            edited: false,
            children: ruled.children.len(),
            current,
            child_runs,
            interrupted_at: None,
            attributes,
            memory,
            columns,
            random: &mut self.random,
            named: Named { sharing: &ruled.sharing, node: block, timers, squad: &mut self.squad },
        }
    }

    pub(super) fn interrupt_preempted(&mut self, plan: &Plan) {
        let preempted = replace(&mut self.preempted, NONE);
        self.interrupt(plan, preempted);
    }

    /// Stops a block, if it runs, and all below it. Its actions then wait for their Exit, in file order.
    pub(super) fn interrupt(&mut self, plan: &Plan, block: BlockId) {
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
        self.identity.mark_changed();
    }

    /// Interrupts a block so that nothing of it carries on when it is entered again.
    pub(super) fn interrupt_for_good(&mut self, plan: &Plan, block: BlockId) {
        self.interrupt(plan, block);
        self.runs.forbid_hand_over();
        let below = plan.blocks[block as usize + 1..].iter().take_while(|other| other.parent >= block).count();
        self.blocks[block as usize..][..=below].iter_mut().for_each(|state| state.link = NONE);
    }

    pub(super) fn interrupt_below(&mut self, plan: &Plan, block: BlockId) {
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

//! An agent, and what can be done with it between ticks.

use super::observer::Observer;
use super::request::RunId;
use super::shortcuts::cache::SteadyTick;
use super::state::{BlockState, Cursor, Identity, State};
use crate::expression::VariableId;
use crate::plan::code::TIMER_CELLS;
use crate::plan::{NONE, Plan, Tuning, Work};
use crate::random::Random;
use crate::squad::Squad;
use crate::tree::{NodeId, Tree};
use std::any::Any;
use std::mem::replace;
use std::sync::{Arc, OnceLock};

/// What the agents of one tree share.
#[repr(C)]
pub struct Machine {
    pub plan: Plan,
    observer: OnceLock<Box<dyn Observer>>,
}

impl Machine {
    pub fn new(tree: Tree) -> Arc<Self> {
        Self::tuned(tree, Tuning::default())
    }

    pub fn tuned(tree: Tree, tuning: Tuning) -> Arc<Self> {
        Arc::new(Self { plan: Plan::new(tree, tuning), observer: OnceLock::new() })
    }

    /// Gives it an observer for good, unless it has one.
    pub fn observe_with<T: Observer>(&self, make: impl FnOnce() -> T) {
        self.observer.get_or_init(|| Box::new(make()));
    }

    pub fn observer<T: Observer>(&self) -> Option<&T> {
        (&**self.observer.get()? as &dyn Any).downcast_ref()
    }

    #[inline(always)]
    pub(super) fn has_observer(&self) -> bool {
        self.observer.get().is_some()
    }

    #[inline(always)]
    pub(super) fn active_observer(&self) -> Option<&dyn Observer> {
        self.observer.get().map(|observer| &**observer).filter(|observer| observer.is_active())
    }
}

#[derive(Clone)]
#[repr(C)]
pub struct Agent {
    pub(crate) machine: Arc<Machine>,
    pub(crate) state: State,
}

impl Agent {
    pub fn new(machine: Arc<Machine>, seed: f64) -> Self {
        Self { state: State::new(&machine.plan, 0.0, Random::from_seed(seed)), machine }
    }

    /// An agent with this one's clock and chance, at the start of another tree.
    pub fn on_machine(&self, machine: Arc<Machine>) -> Self {
        Self { state: State::new(&machine.plan, self.state.clock, self.state.random), machine }
    }

    /// Takes on the tree and the state of `other`, and leaves its own there. It keeps its number and its squad.
    pub fn swap(&mut self, other: &mut Agent) {
        other.set_number(self.number());
        std::mem::swap(&mut self.state.squad, &mut other.state.squad);
        std::mem::swap(self, other);
        self.hold_slots();
    }

    /// Until it has joined one, it finds every Slot free and every shared Cooldown ready.
    pub fn join(&mut self, squad: &Arc<Squad>) {
        self.state.squad.join(squad);
        self.hold_slots();
    }

    /// Has it hold the Slots that run in it, and no others.
    fn hold_slots(&mut self) {
        let (plan, state) = (&self.machine.plan, &mut self.state);
        state.squad.release_all();
        for &block in &plan.squad_blocks {
            if let Some(ruled) = plan.ruled(block).filter(|_| state.is_running(block)) {
                ruled.rule.joined(&mut state.view(plan, block, ruled));
            }
        }
    }

    pub fn machine(&self) -> &Arc<Machine> {
        &self.machine
    }

    #[inline(always)]
    pub fn plan(&self) -> &Plan {
        &self.machine.plan
    }

    pub fn clock(&self) -> f64 {
        self.state.clock
    }

    /// Ticks since it was spawned, restored or moved to another tree.
    pub fn ticks(&self) -> u32 {
        self.state.tick
    }

    /// Tells it from the other agents of its host. Only the low 29 bits are kept.
    pub fn set_number(&mut self, number: u32) {
        self.state.identity = Identity::new(number);
    }

    #[inline(always)]
    pub fn number(&self) -> u32 {
        self.state.identity.number()
    }

    /// About how much memory it takes, leaving out what it shares.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.state.blocks) + size_of_val(&*self.state.cells)
    }

    /// The running actions, in file order.
    pub fn running(&self) -> Vec<(RunId, NodeId)> {
        let mut running: Vec<_> =
            self.state.runs.open().map(|(run, block)| (run, self.plan().block(block).node)).collect();
        running.sort_by_key(|&(_, node)| node);
        running
    }

    /// Gives up the tick, if there is one, and interrupts all that runs.
    /// The host then calls the Exit of each run that [`Agent::next_exit`] gives.
    pub fn interrupt(&mut self) {
        let (plan, state) = (&self.machine.plan, &mut self.state);
        // A branch that was being tried has no action yet. The one that it preempted takes its place again, so that
        // its actions exit in file order with all the others.
        if let Some(preempted) = plan.blocks.get(state.preempted as usize) {
            let tried = state.block(preempted.parent).link;
            state.interrupt(plan, tried);
            state.block(preempted.parent).link = replace(&mut state.preempted, NONE);
        }
        state.interrupt(plan, 0);
        state.take_stopped_leaf(plan);
        (state.cursor, state.steady) = (Cursor::Idle, SteadyTick::NONE);
    }

    pub fn next_exit(&mut self) -> Option<RunId> {
        self.state.runs.next_exit()
    }

    /// Forgets progress, cooldowns and limits. The clock, chance, sensor timers and the squad's Cooldowns go on.
    pub fn reset(&mut self) {
        self.interrupt();
        self.state.blocks.fill(BlockState::IDLE);
        self.state.cells[..self.machine.plan.timers.len()].fill(0.0);
        for block in &self.machine.plan.blocks {
            if let Work::Rule(ruled) = &block.work {
                self.state.cells[ruled.cells.clone()].fill(0.0);
            }
        }
    }

    /// Has a sensor that gave no value asked again, without waiting for its interval.
    pub fn forget_sensing(&mut self, variable: VariableId) {
        if let Some(&timer) = self.machine.plan.sensors.get(&variable) {
            self.state.cells[timer as usize..][..TIMER_CELLS].fill(0.0);
        }
    }

    /// The run whose Execute, Update or Exit the host was last asked to call, if that was the last request.
    pub fn called_run(&self) -> Option<RunId> {
        match self.state.cursor {
            Cursor::Acting(run) => Some(run),
            Cursor::Idle | Cursor::Start(_) | Cursor::Update(_) | Cursor::Finish(_) => self.state.runs.last_ended(),
            _ => None,
        }
    }

    /// That run's node, while a tick is under way.
    pub fn acting_node(&self) -> Option<NodeId> {
        let run = self.called_run().filter(|_| !matches!(self.state.cursor, Cursor::Idle))?;
        self.plan().blocks.get(self.state.runs.get(run).block as usize).map(|block| block.node)
    }
}

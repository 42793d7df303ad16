//! What a node's rule sees and answers. A rule only picks the next step: evaluating attributes, interrupting,
//! saving and reloading belong to the machine.

use crate::random::Random;
use crate::squad::Membership;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[repr(u32)]
pub enum Status {
    Running,
    Success,
    Failure,
    /// Never given to a rule, nor by one.
    Interrupted,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Running => "running",
            Status::Success => "success",
            Status::Failure => "failure",
            Status::Interrupted => "interrupted",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Tick the child at this position. A rule ticks no child twice in a tick.
    Child(usize),
    /// As `Child`, but another child that runs is interrupted at once, whatever this one does.
    Switch(usize),
    /// Interrupt the only child, and tick it afresh: no run is handed over, and nothing below resumes.
    Restart,
    /// The node's result for this tick.
    Done(Status),
    /// Have the host store the node's values, and go on with `Rule::after_store`.
    Store,
    /// Evaluate the attribute with this index among those on request, and go on with `Rule::after_evaluate`.
    Evaluate(u32),
    /// Ask the host about the event or item with this index, and go on with `Rule::after_call`.
    Call(Call, u32),
    /// Evaluate what is evaluated on every tick, and go on with `Rule::tick`. Only for `Rule::after_held_failure`.
    Reconsider,
}

/// What only the host can do, since it holds the events and the lists. Each succeeds or fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Call {
    /// Put a waiting event's fields into the On's variables. If there is no such event, put back what those held
    /// before event 0 was shown, and fail.
    ShowEvent,
    /// Put its fields there for good, and end its wait.
    TakeEvent,
    /// Send the node's event, with the fields that have just been stored.
    Send,
    /// Succeed if the ForEach's list has the item.
    HasItem,
    /// Likewise, and put it into the ForEach's variable.
    PutItem,
}

/// Whom a node shares its `name` with.
#[derive(Clone, Debug)]
pub enum Sharing {
    Nobody,
    /// The agent's other nodes, which have this one of its timers in common.
    Agent(usize),
    Squad(Arc<str>),
}

/// What a node has in common with the others of its name.
pub struct Named<'a> {
    pub sharing: &'a Sharing,
    /// Tells the node from the agent's others.
    pub node: u32,
    pub timers: &'a mut [f64],
    pub squad: &'a mut Membership,
}

/// The agent's clock.
#[derive(Clone, Copy, Debug)]
pub struct Time(pub f64);

impl Time {
    /// Sums of `dt` drift, and the drift should not cost a frame.
    pub const TOLERANCE: f64 = 1e-9;

    #[inline]
    pub fn has_reached(self, deadline: f64) -> bool {
        self.0 >= Self::reaching(deadline)
    }

    /// The earliest clock that has reached a deadline.
    #[inline(always)]
    pub fn reaching(deadline: f64) -> f64 {
        deadline - Self::TOLERANCE
    }
}

/// The numbers that each agent keeps for a node. They start at 0, and they are what a save holds:
/// the meaning of a released kind's numbers cannot change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memory {
    pub own: usize,
    /// How many numbers it keeps for each child, its `weight` or `score` first.
    pub columns: usize,
    /// Whether `own` outlives the node's run. Otherwise it is cleared on entry.
    pub lasting: bool,
}

impl Memory {
    pub const fn of(own: usize) -> Self {
        Self { own, columns: 0, lasting: false }
    }
}

/// One agent's view of one node.
pub struct Visit<'a> {
    pub now: Time,
    /// Whether the node is being entered. Only `Rule::tick` ever sees it true.
    pub fresh: bool,
    /// Whether it was running when a reload changed its attributes. Only `Rule::tick` ever sees it true.
    pub edited: bool,
    pub children: usize,
    /// The child that the node is at. On entry it is `None`, unless a reload put the node above a running child.
    pub current: Option<usize>,
    /// Whether that child is running.
    pub child_runs: bool,
    /// On entry, the child that it was at if it was interrupted the last time.
    pub interrupted_at: Option<usize>,
    /// The values of those of the kind's attributes that have a `Timing`, in its order.
    pub attributes: &'a [f64],
    pub memory: &'a mut [f64],
    /// One column after another, each as long as there are children.
    pub columns: &'a mut [f64],
    pub random: &'a mut Random,
    pub named: Named<'a>,
}

pub trait Rule: Sync {
    /// Another rule to use for a node, given each attribute of its kind: `None` if it is left out, else its number if it
    /// is a flag or a word. So what a node does not use costs it nothing.
    fn variant(&self, _written: &[Option<f64>]) -> Option<&'static dyn Rule> {
        None
    }

    fn memory(&self) -> Memory {
        Memory::default()
    }

    /// Whether several children may run at once. Such a rule has to pass `Running` on from its last child, and do nothing
    /// else then. With any other, a child that starts an action, succeeds or runs displaces the one that was running.
    fn concurrent(&self) -> bool {
        false
    }

    /// Whether `after_child` with `Running` gives `Running` and does nothing else, so that it need not be called.
    fn passes_running(&self) -> bool {
        !self.concurrent()
    }

    /// Whether `tick` goes on with a running child and does nothing else, so that it need not be called then.
    fn stays(&self) -> bool {
        false
    }

    /// Whether it may give up a running child on what it evaluates. While a Commit below holds it, it is not ticked.
    fn reconsiders(&self) -> bool {
        false
    }

    /// Whether a running child holds the nodes above, unless the first attribute that is on request is true.
    fn commits(&self) -> bool {
        false
    }

    /// For a node that runs: the time until which ticking it changes nothing and only ticks the children that run, as long
    /// as those keep running. `None` if it has to be ticked. A rule that `stays` and `passes_running` is asked only
    /// while no child runs.
    fn unchanged_until(&self, _node: &Visit) -> Option<f64> {
        None
    }

    /// The tick has reached the node.
    fn tick(&self, _node: &mut Visit) -> Step {
        Step::Child(0)
    }

    fn after_child(&self, _node: &mut Visit, _child: usize, status: Status) -> Step {
        Step::Done(status)
    }

    fn after_store(&self, _node: &mut Visit) -> Step {
        Step::Child(0)
    }

    fn after_evaluate(&self, _node: &mut Visit, _attribute: u32) -> Step {
        unreachable!("the rule has no attribute on request")
    }

    fn after_call(&self, _node: &mut Visit, _call: Call, _has_succeeded: bool) -> Step {
        unreachable!("the rule makes no call")
    }

    /// Takes the place of `after_child` for the child at which a Commit held the node.
    fn after_held_failure(&self) -> Step {
        Step::Done(Status::Failure)
    }

    fn interrupted(&self, _node: &mut Visit) {}

    /// The node runs, and its agent has come to a squad: by joining one, a restore or a reload.
    fn joined(&self, _node: &mut Visit) {}

    /// The node's numbers came from a save or an older tree, where the children may have been others.
    fn restored(&self, _node: &mut Visit) {}

    /// Why the node has this status, where its attributes and children do not say.
    fn reason(&self, _node: &Visit, _status: Status) -> Option<String> {
        None
    }
}

/// Moves on to the next child if this one ended with `onward`; otherwise its result is the node's.
pub fn in_order(node: &Visit, child: usize, status: Status, onward: Status) -> Step {
    if status == onward && child + 1 < node.children { Step::Child(child + 1) } else { Step::Done(status) }
}

/// Fills `order` with the children's positions, the highest `key` first and ties in file order.
pub fn rank(order: &mut [f64], key: impl Fn(usize) -> f64) {
    for (position, cell) in order.iter_mut().enumerate() {
        *cell = position as f64;
    }
    // Adding 0 makes -0 tie with 0.
    let key = |position: &f64| key(*position as usize) + 0.0;
    order.sort_unstable_by(|a, b| key(b).total_cmp(&key(a)).then(a.total_cmp(b)));
}

//! A copy of an agent, with what only the host knows of it.

use crate::explain::Line;
use crate::expression::VariableId;
use crate::machine::Agent;
use crate::value::Value;
use std::sync::Arc;

/// What the host has for [`OtherTexts`](crate::explain::OtherTexts).
pub type Texts = Arc<[(VariableId, String)]>;

pub struct Snapshot {
    pub agent: Agent,
    /// The agent as its last tick found it, if that tick may have been a change of mind.
    pub before: Option<Agent>,
    pub occasion: Occasion,
    /// Only while the agent is watched.
    pub details: Option<Details>,
    /// `None` if they are as in the agent's last snapshot.
    pub texts: Option<Texts>,
}

#[derive(Clone)]
pub struct Details {
    /// The whole blackboard, by variable. An object that is not nil is a string that describes it.
    pub values: Arc<Vec<Value>>,
    /// A line for each name of which events wait.
    pub waiting: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    Tick,
    /// Nothing has happened to the agent, but someone wants to see it.
    Request,
    /// The recording ends, or the agent is about to be destroyed.
    End,
    Restore,
    /// All that ran has been interrupted from outside the tree, for this reason.
    Stop {
        reason: Box<str>,
        is_error: bool,
    },
}

impl Snapshot {
    pub fn of(agent: Agent, occasion: Occasion) -> Self {
        Self { agent, before: None, occasion, details: None, texts: None }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.agent.bytes() * (1 + usize::from(self.before.is_some()))
    }

    /// Whether both are copies of one agent from one tick.
    pub fn is_at_tick_of(&self, other: &Snapshot) -> bool {
        let moment = |agent: &Agent| (agent.number(), agent.ticks(), agent.clock(), Arc::as_ptr(agent.machine()));
        moment(&self.agent) == moment(&other.agent)
    }

    /// Whether it only tells more of the same tick as an earlier one. A second blackboard does not: it shows a variable
    /// that has been set since.
    pub fn completes(&self, earlier: &Snapshot) -> bool {
        self.is_at_tick_of(earlier)
            && earlier.details.is_none()
            && matches!(earlier.occasion, Occasion::Tick | Occasion::Request)
            && matches!(self.occasion, Occasion::Tick | Occasion::Request | Occasion::End)
    }
}

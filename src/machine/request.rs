//! What passes between the machine and its host.

use crate::expression::VariableId;
use crate::plan::flat::Bools;
use crate::plan::{Plan, Site};
use crate::tree::rule::Call;
use crate::tree::{NodeId, Status};
use crate::value::{Type, Value};

/// A slot for an action's run, from 0. It is free again after the run's Exit.
pub type RunId = u32;

/// What the host has to do before it calls `Agent::resume`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// The tick is over.
    Done(Status),
    /// Call Execute, then go on as for `Update`.
    Start { run: RunId, node: NodeId, last: bool },
    /// Call Update, then Exit if the action has ended, and resume with its status. If it is the `last` and
    /// still runs, the tick's result is `Running` and there is no need to resume.
    Update { run: RunId, last: bool },
    /// Call Exit with "interrupted".
    Exit { run: RunId },
    /// Carry out one of [`Plan::stores`]. `value` is its result if that is a number or a bool.
    Store { store: u32, value: f64 },
    /// Call this variable's sensor and keep the result.
    Sense { variable: VariableId },
    /// Make one of [`Plan::calls`], and put the result into its variable.
    Function { call: u32 },
    /// Do this for a node, and resume with `Success` or `Failure`.
    Call { call: Call, node: NodeId, index: u32 },
    /// The board could not give this one of [`Plan::inputs`]. Give the tick up, as for `Fault`.
    Unread { input: u32 },
    /// The tree came upon a wrong value, which `Agent::fault` describes. Give the tick up with `Agent::interrupt`.
    Fault,
}

/// The host's variables, read on demand.
pub trait Board {
    /// One of [`Plan::inputs`] as a number: a bool is 0 or 1, an object is 0 when nil and else 1,
    /// and a string is [`Plan::text_id`].
    fn read(&mut self, input: u32) -> Option<f64>;

    /// How many inputs, from the first, the host has passed in for this crossing.
    #[inline(always)]
    fn preloaded(&self) -> u8 {
        0
    }

    /// One of those, if it has its type.
    #[inline(always)]
    fn take(&self, _input: u8, _ty: Type) -> Option<f64> {
        None
    }

    /// As `read`, for a board that can do better with what the site says.
    #[inline(always)]
    fn read_at(&mut self, site: &Site) -> Option<f64> {
        self.read(site.input)
    }
}

/// All the inputs that the plan has the host pass in as a tick begins, each of which has been found to have its type.
pub trait Preloaded: Copy {
    /// One of them, or 0 for [`ZERO_INPUT`](crate::plan::flat::ZERO_INPUT).
    fn number(self, input: u8) -> f64;

    /// The bools among them once more. There are fewer than 16.
    fn bools(self) -> Bools;
}

/// A board of plain values, one for each of the tree's variables.
pub struct Values<'a>(pub &'a Plan, pub &'a [Value]);

impl Board for Values<'_> {
    fn read(&mut self, input: u32) -> Option<f64> {
        let Self(plan, values) = self;
        let input = plan.inputs[input as usize];
        let value = values.get(input.variable as usize)?;
        Some(match (input.same_as, value) {
            (Some(other), _) => f64::from(Some(value) == values.get(other as usize)),
            (None, _) if input.ty == Type::Object => f64::from(*value != Value::Nil),
            (None, Value::Nil) => return None,
            (None, Value::Bool(value)) => f64::from(*value),
            (None, Value::Int(value)) => *value as f64,
            (None, Value::Float(value)) => *value,
            (None, Value::String(text)) if !plan.tree.variable(input.variable).values.allows(text) => return None,
            (None, Value::String(text)) => plan.text_id(text),
        })
    }
}

//! An agent's progress as text, by node and not by block, so that it does not depend on how a plan is laid out.
//!
//! It is JSON behind a checksum. As one string it passes unharmed through any serializer that a game uses,
//! where a table's numbers would be rounded to 14 digits and its infinities refused.

use super::agent::{Agent, Phase};
use super::plan::{BlockId, Ruled};
use super::request::RunId;
use super::shape::{Transfer, checksum};
use super::{NONE, carry};
use crate::tree::NodeId;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    pub clock: f64,
    pub random: u64,
    /// In file order: those that run, could resume, or remember something for life.
    pub nodes: Vec<SavedNode>,
    /// The open ones in file order, then those that wait for their Exit.
    pub runs: Vec<SavedRun>,
    /// By variable: when its sensor may be called again.
    pub sensors: Vec<(String, Number)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedNode {
    pub node: NodeId,
    pub phase: Phase,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub child: Option<NodeId>,
    /// Its attributes' values and its memory.
    pub own: Vec<Number>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Number>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRun {
    /// `None` once it has been interrupted.
    pub node: Option<NodeId>,
    pub behavior: String,
    /// Whether it can be handed over.
    pub plain: bool,
    pub since: f64,
}

/// JSON has no infinities.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Number {
    Finite(f64),
    Other { bits: u64 },
}

impl From<f64> for Number {
    fn from(number: f64) -> Self {
        if number.is_finite() { Number::Finite(number) } else { Number::Other { bits: number.to_bits() } }
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        match number {
            Number::Finite(number) => number,
            Number::Other { bits } => f64::from_bits(bits),
        }
    }
}

/// A run as the host needs to know it.
#[derive(Clone, Debug, PartialEq)]
pub struct RunName {
    pub run: RunId,
    pub behavior: Arc<str>,
}

/// Puts the checksum of a shape and of `json` in front of `json`.
pub fn seal(transfer: &Transfer, json: &str) -> String {
    sealed(transfer.checksum, json)
}

fn sealed(shape: u64, json: &str) -> String {
    format!("{:016x} {json}", checksum(shape, json))
}

impl Agent {
    /// The agent's progress between two ticks, and its runs in the order in which `restore` will give them.
    pub fn save(&self) -> (String, Vec<RunName>) {
        let (plan, state) = (&*self.plan, &self.state);
        let open = self.running().into_iter().map(|(run, node)| (run, Some(node)));
        let (mut runs, mut names) = (Vec::new(), Vec::new());
        for (id, node) in open.chain(state.runs.waiting().map(|run| (run, None))) {
            let run = state.runs.get(id);
            let behavior = run.name(plan).clone();
            runs.push(SavedRun { node, behavior: behavior.to_string(), plain: run.behavior != NONE, since: run.since });
            names.push(RunName { run: id, behavior });
        }
        let timer = |(&variable, &cell): (&u32, &u32)| {
            (plan.tree.variable(variable).name.to_string(), state.cells[cell as usize + 1].into())
        };
        let progress = Progress {
            clock: state.clock,
            random: state.random.0,
            nodes: (0..plan.blocks.len() as BlockId).filter_map(|id| self.save_node(id, plan.ruled(id)?)).collect(),
            runs,
            sensors: plan.sensors.iter().map(timer).collect(),
        };
        let json = serde_json::to_string(&progress).expect("progress is plain data");
        (sealed(plan.shape_and_checksum().1, &json), names)
    }

    fn save_node(&self, id: BlockId, ruled: &Ruled) -> Option<SavedNode> {
        let state = self.state.blocks[id as usize];
        let (own, columns) = self.state.cells[ruled.cells.clone()].split_at(ruled.attributes + ruled.memory.own);
        let child = self.plan.blocks.get(state.link as usize).map(|child| child.node);
        let (phase, child, columns) = match state.phase {
            phase if phase.is_running() => (phase, child, columns),
            Phase::Interrupted if child.is_some() => (Phase::Interrupted, child, &[][..]),
            _ if ruled.memory.lasting && own[ruled.attributes..].iter().any(|&cell| cell != 0.0) => {
                (Phase::Idle, None, &[][..])
            }
            _ => return None,
        };
        let numbers = |cells: &[f64]| cells.iter().map(|&cell| cell.into()).collect();
        Some(SavedNode { node: self.plan.block(id).node, phase, child, own: numbers(own), columns: numbers(columns) })
    }

    /// The agent that `save` described, on the transfer's plan, with its runs. `None` if the text is damaged.
    pub fn restore(transfer: &Transfer, text: &str) -> Option<(Agent, Vec<RunName>)> {
        let (_, json) = text.split_once(' ')?;
        if seal(transfer, json) != text {
            return None;
        }
        carry::carry(transfer, &serde_json::from_str(json).ok()?)
    }
}

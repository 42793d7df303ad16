//! An agent's progress as text, and back.
//!
//! It is JSON behind a checksum. As one string it passes unharmed through any serializer that a game uses,
//! where a table's numbers would be rounded to 14 digits and its infinities refused.

use super::carry::carry;
use super::progress::{Progress, RunName, SavedNode, SavedRun};
use super::shape::{Shape, Transfer, checksum};
use crate::expression::VariableId;
use crate::machine::Agent;
use crate::machine::state::Phase;
use crate::plan::{BlockId, NONE, Ruled};
use crate::tree::Home;
use crate::value::Type;

/// Puts the checksum of a shape and of `json` in front of `json`.
pub fn seal(transfer: &Transfer, json: &str) -> String {
    sealed(transfer.checksum, json)
}

fn sealed(shape: u64, json: &str) -> String {
    format!("{:016x} {json}", checksum(shape, json))
}

impl Agent {
    /// The agent's progress between two ticks, and its runs in the order in which `restore` will give them.
    /// `shape` is that of its tree.
    pub fn save(&self, shape: &Shape) -> (String, Vec<RunName>) {
        let (plan, state) = (self.plan(), &self.state);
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
            cooldowns: plan.timers.iter().zip(&state.cells).map(|(name, &at)| (name.to_string(), at.into())).collect(),
        };
        let json = serde_json::to_string(&progress).expect("progress is plain data");
        (sealed(shape.checksum, &json), names)
    }

    /// The private objects that a save can leave out, as their node is not running and sets them on entry.
    /// A game may have no way to name one that it has long since removed.
    pub fn idle_objects(&self) -> Vec<VariableId> {
        let is_idle = |node| self.plan().own_block(node).is_some_and(|block| !self.state.is_running(block));
        let objects = (0..).zip(&self.plan().tree.variables).filter(|(_, variable)| variable.ty == Type::Object);
        objects.filter(|(_, it)| matches!(it.home, Home::Private(node) if is_idle(node))).map(|(id, _)| id).collect()
    }

    fn save_node(&self, id: BlockId, ruled: &Ruled) -> Option<SavedNode> {
        let state = self.state.blocks[id as usize];
        let (own, columns) = self.state.cells[ruled.cells.clone()].split_at(ruled.attributes + ruled.memory.own);
        let child = self.plan().blocks.get(state.link as usize).map(|child| child.node);
        let (phase, child, columns) = match state.phase {
            phase if phase.is_running() => (phase, child, columns),
            Phase::Interrupted if child.is_some() => (Phase::Interrupted, child, &[][..]),
            _ if ruled.memory.lasting && own[ruled.attributes..].iter().any(|&cell| cell != 0.0) => {
                (Phase::Idle, None, &[][..])
            }
            _ => return None,
        };
        let numbers = |cells: &[f64]| cells.iter().map(|&cell| cell.into()).collect();
        // What is evaluated on request is never read in a later tick. Saved, it would make equal states differ.
        let mut own = own.to_vec();
        ruled.settings[..ruled.on_entry as usize].iter().for_each(|it| own[it.cell - ruled.cells.start] = 0.0);
        Some(SavedNode {
            node: self.plan().block(id).node,
            phase,
            child,
            own: numbers(&own),
            columns: numbers(columns),
        })
    }

    /// The agent that `save` described, on the transfer's plan, with its runs. `None` if the text is damaged.
    pub fn restore(transfer: &Transfer, text: &str) -> Option<(Agent, Vec<RunName>)> {
        let (_, json) = text.split_once(' ')?;
        if seal(transfer, json) != text {
            return None;
        }
        carry(transfer, &serde_json::from_str(json).ok()?)
    }
}

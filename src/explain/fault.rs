//! The words for a tick that has stopped with an error: where it was, and what was wrong.

use super::reason::statements;
use crate::machine::Agent;
use crate::machine::state::Cursor;
use crate::plan::Target;
use crate::value::show_number;

impl Agent {
    /// Where the action stands that the host was last asked to call, or else the node whose expression the tick stopped in.
    pub fn context(&self) -> Option<String> {
        let plan = self.plan();
        let node = match self.state.cursor {
            Cursor::Store(block, _) => plan.block(block).node,
            Cursor::Setting(block, index) => plan.ruled(block)?.settings.get(index as usize)?.node?,
            Cursor::Guards(_, jump) => *plan.test_nodes.get(jump.test())?,
            _ => {
                let run = self.state.runs.get(self.called_run()?);
                if let Some(orphan) = &run.orphan {
                    return Some(format!("in action `{}`, whose node was edited or removed", orphan.behavior));
                }
                plan.blocks.get(run.block as usize)?.node
            }
        };
        Some(plan.context(node))
    }

    /// What was wrong, after `Request::Fault`.
    pub fn fault(&self) -> Option<String> {
        let plan = self.plan();
        let (name, code, wanted) = match self.state.cursor {
            Cursor::Store(_, index) => {
                let store = plan.stores.get(index as usize)?;
                let name = match &store.target {
                    Target::Variable(variable) => &*plan.tree.variable(*variable).name,
                    Target::Parameter(name) => name,
                };
                (name, &store.code, "an int: a whole number within ±2^53")
            }
            Cursor::Setting(block, index) => {
                let setting = plan.ruled(block)?.settings.get(index as usize)?;
                let wanted = setting.attribute.holds.check(self.last_value(&setting.code)).err()?;
                (setting.attribute.name, &setting.code, wanted)
            }
            _ => return None,
        };
        let (value, seen) = (self.last_value(code), self.readings(code, &|_| None));
        let seen = if seen.is_empty() { String::new() } else { format!(" ({})", statements(&seen)) };
        Some(format!("{}: `{name}` must be {wanted}, but came to {}{seen}", self.context()?, show_number(value)))
    }
}

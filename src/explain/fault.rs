//! The words for a tick that has stopped with an error: where it was, and what was wrong.

use super::evaluation::OtherTexts;
use super::reason::statements;
use crate::machine::Agent;
use crate::machine::state::Cursor;
use crate::plan::Target;
use crate::plan::code::Code;
use crate::suggest::did_you_mean;
use crate::tree::Detail;
use crate::value::{Values, show_number};
use std::sync::Arc;

impl Agent {
    /// Where the action stands that the host was last asked to call, or else the node whose expression the tick stopped in.
    pub fn context(&self) -> Option<String> {
        let plan = self.plan();
        let node = match self.state.cursor {
            Cursor::Store(block, _) | Cursor::Refresh(block, _) | Cursor::Calling(block, _) => plan.block(block).node,
            Cursor::Commit(index) => plan.block(*plan.commits.get(index as usize)?).node,
            Cursor::Setting(block, index) | Cursor::Requested(block, index) => {
                plan.ruled(block)?.settings.get(index as usize)?.node?
            }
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
    pub fn fault(&self, texts: OtherTexts) -> Option<String> {
        let plan = self.plan();
        let (name, code, wanted) = match self.state.cursor {
            Cursor::Store(_, index) | Cursor::Refresh(_, index) => {
                let store = plan.stores.get(index as usize)?;
                let name = match &store.target {
                    Target::Variable(variable) => &*plan.tree.variable(*variable).name,
                    Target::Parameter(name) => name,
                };
                (name, &store.code, "an int: a whole number within ±2^53")
            }
            Cursor::Setting(block, index) | Cursor::Requested(block, index) => {
                let setting = plan.ruled(block)?.settings.get(index as usize)?;
                if let Detail::Choice { candidates, .. } = &plan.tree.node(plan.block(block).node).detail {
                    return self.unknown_candidate(&setting.code, candidates, texts);
                }
                let wanted = setting.attribute.holds.check(self.last_value(&setting.code)).err()?;
                (setting.attribute.name, &setting.code, wanted)
            }
            _ => return None,
        };
        let (value, seen) = (self.last_value(code), self.readings(code, texts));
        let seen = if seen.is_empty() { String::new() } else { format!(" ({})", statements(&seen)) };
        Some(format!("{}: `{name}` must be {wanted}, but came to {}{seen}", self.context()?, show_number(value)))
    }

    fn unknown_candidate(&self, code: &Code, candidates: &[Arc<str>], texts: OtherTexts) -> Option<String> {
        let seen = self.readings(code, texts);
        let name = seen.first().and_then(|reading| reading.text.as_deref()).unwrap_or_default().trim_matches('\'');
        let mut hint = did_you_mean(name, candidates.iter().map(|name| &**name));
        if hint.is_empty() {
            hint =
                format!(": {}", Values::from(Vec::from_iter(candidates.iter().map(|name| name.to_string()))).shown());
        }
        Some(format!("{}: {}, which is not one of its candidates{hint}", self.context()?, statements(&seen)))
    }
}

//! The actions of a trial, which end when a step says so.

use super::scenario::Step;
use super::state::{Run, Trial};
use super::values::{self, Named};
use behavior_tree::machine::RunId;
use behavior_tree::plan::Plan;
use behavior_tree::tree::{Detail, NodeId, Passing, Status};
use std::collections::BTreeMap;

impl Trial {
    pub fn start(&mut self, plan: &Plan, id: RunId, node: NodeId) {
        let Detail::Action { behavior, .. } = &plan.tree.node(node).detail else { return };
        let given = self.take_parameters(plan.tree.node(node));
        let details = self.actions.get(&**behavior).into_iter().flat_map(|action| &action.details);
        let defaults = details.filter_map(|(name, it)| Some((name.as_str().into(), it.default.clone()?)));
        let parameters = defaults.chain(given).collect();
        self.runs.insert(id, Run { action: behavior.clone(), parameters, node, ending: None });
        self.read_links(plan, id);
        self.note_run(id, None);
    }

    /// Gives a run the present values of its live and output parameters.
    fn read_links(&mut self, plan: &Plan, id: RunId) {
        let Some(run) = self.runs.get_mut(&id) else { return };
        for link in plan.links.get(&run.node).into_iter().flatten() {
            let name = plan.tree.node(run.node).parameters()[link.parameter].name.clone();
            run.parameters.insert(name, self.variables.on_blackboard(&plan.tree, link.variable).clone());
        }
    }

    pub fn update(
        &mut self,
        plan: &Plan,
        id: RunId,
        step: &Step,
        outputs: &BTreeMap<String, Named>,
    ) -> Result<Status, String> {
        self.read_links(plan, id);
        let run = &self.runs[&id];
        let status = match run.ending.or_else(|| step.results.get(&*run.action).copied()) {
            Some(status @ (Status::Success | Status::Failure)) => status,
            _ => return Ok(Status::Running),
        };
        if let Some(outputs) = outputs.get(&*run.action).filter(|_| status == Status::Success) {
            self.write_outputs(plan, id, outputs)?;
        }
        self.note_run(id, Some(status));
        Ok(status)
    }

    fn write_outputs(&mut self, plan: &Plan, id: RunId, outputs: &Named) -> Result<(), String> {
        let Some(run) = self.runs.get_mut(&id) else { return Ok(()) };
        let before = run.parameters.clone();
        run.parameters.extend(outputs.clone());
        for parameter in plan.tree.node(run.node).parameters() {
            let changed = outputs.get(&parameter.name).filter(|&value| before.get(&parameter.name) != Some(value));
            if let (Passing::Output(id), Some(value)) = (parameter.passing, changed) {
                values::check(&plan.tree.variable(id).name, value, &plan.tree.variable(id).values)?;
                self.variables.assign(&plan.tree, id, value.clone());
            }
        }
        Ok(())
    }
}

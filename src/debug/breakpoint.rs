//! Breakpoints. Each keeps the outline of the tree that it was set in, and so follows its node through edits.

use super::format::{AgentId, VariableHome, VariableView, variable_views};
use crate::diagnostic::Severity;
use crate::expression::{self, CLOCK, Expr, Scope, VariableId};
use crate::machine::Agent;
use crate::persist::matching::match_nodes;
use crate::persist::outline::Outline;
use crate::plan::Plan;
use crate::suggest::did_you_mean;
use crate::tree::NodeId;
use crate::value::{Type, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakpoint {
    pub template: String,
    pub outline: String,
    pub node: NodeId,
    /// Empty for always.
    pub expression: String,
    /// `None` for every agent of the template.
    pub agent: Option<AgentId>,
}

/// A breakpoint as it applies to one plan.
pub struct ArmedBreakpoint {
    pub node: NodeId,
    condition: Option<Expr>,
    agent: Option<AgentId>,
}

impl Breakpoint {
    /// Its node in this version of a template, if it is still there.
    pub fn node_in(&self, template: &str, outline: &Outline) -> Option<NodeId> {
        let own = Outline::decode(&self.outline).filter(|_| template == self.template)?;
        Some(match_nodes(&own, outline).get(self.node as usize).copied()??.node)
    }

    /// One whose expression no longer fits the tree always holds, since one that never did would go unnoticed.
    pub fn arm(all: &[Self], plan: &Plan) -> Vec<ArmedBreakpoint> {
        if all.iter().all(|breakpoint| breakpoint.template != plan.tree.name) {
            return Vec::new();
        }
        let (outline, variables) = (Outline::of(&plan.tree), variable_views(&plan.tree));
        let arm = |breakpoint: &Self| {
            let node = breakpoint.node_in(&plan.tree.name, &outline)?;
            let condition = condition(&breakpoint.expression, &variables).ok().flatten();
            Some(ArmedBreakpoint { node, condition, agent: breakpoint.agent })
        };
        all.iter().filter_map(arm).collect()
    }
}

impl ArmedBreakpoint {
    pub fn is_reached_by(&self, agent: &Agent) -> bool {
        self.agent.is_none_or(|only| only == agent.number()) && agent.has_entered(self.node)
    }

    pub fn holds(&self, agent: &Agent, values: &[Value]) -> bool {
        let read = |variable| match variable {
            CLOCK => Some(Value::Float(agent.clock())),
            _ => values.get(variable as usize).cloned(),
        };
        self.condition.as_ref().is_none_or(|it| expression::evaluate(it, &read) == Some(Value::Bool(true)))
    }
}

struct Names<'a>(&'a [VariableView]);

impl Names<'_> {
    fn declared(&self) -> impl Iterator<Item = (VariableId, &VariableView)> {
        (0..).zip(self.0).filter(|(_, variable)| variable.home != VariableHome::Temporary)
    }
}

impl Scope for Names<'_> {
    /// A subtree's parameter is meant only where the agent has no variable of that name.
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)> {
        let named = self.declared().filter(|(_, variable)| variable.name == name);
        named.min_by_key(|(_, variable)| variable.home == VariableHome::Private).map(|(id, variable)| (id, variable.ty))
    }

    fn suggest(&self, name: &str) -> String {
        did_you_mean(name, self.declared().map(|(_, variable)| &*variable.name))
    }
}

/// Checks a breakpoint's expression. `None` if it is empty.
pub fn condition(text: &str, variables: &[VariableView]) -> Result<Option<Expr>, String> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let (checked, problems) = expression::check(text, &mut Names(variables));
    let Some(checked) = checked else {
        let errors = problems.into_iter().filter(|problem| problem.severity == Severity::Error);
        return Err(errors.map(|problem| problem.message).collect::<Vec<_>>().join("\n"));
    };
    if checked.ty != Type::Bool {
        return Err(format!("a breakpoint's expression must be a bool, but this is {}", checked.ty.with_article()));
    }
    if checked.random.is_some() {
        return Err("a breakpoint cannot use `random`, as that would change the agent's later draws".into());
    }
    let is_unknown = |part: &Expr| match part {
        Expr::Same(sides) => !sides.iter().any(|side| matches!(side, Expr::Literal(_))),
        part => matches!(part, Expr::Dt),
    };
    if checked.expr.parts().any(is_unknown) {
        return Err("a breakpoint cannot use `dt()`, and can compare an object only with `nil`".into());
    }
    Ok(Some(checked.expr))
}

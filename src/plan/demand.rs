//! A guess, from the tree's shape alone, at how often a tick reads each variable. It decides nothing but speed.

use crate::expression::{Expr, Logic, VariableId};
use crate::tree::kind::{Holds, Role};
use crate::tree::{Node, Tree};

/// The share of ticks that reach a node, and the share that end in it.
#[derive(Clone, Copy)]
struct Share {
    reached: f64,
    chosen: f64,
}

/// The variables that conditions and scores read, each with its reads in an average tick, the most read first.
/// Every child of a node is taken to be chosen as often as the others.
pub fn demand(tree: &Tree) -> Vec<(VariableId, f64)> {
    let mut reads = vec![0.0; tree.variables.len()];
    let mut shares = vec![Share { reached: 1.0, chosen: 1.0 }; tree.nodes.len()];
    for (id, node) in tree.nodes.iter().enumerate() {
        let share = shares[id];
        for (attribute, formula) in node.kind.attributes.iter().zip(&node.attributes) {
            if let Some(formula) = formula.as_ref().filter(|_| attribute.holds == Holds::Condition) {
                count(&formula.expr, share.reached, &mut reads);
            }
        }
        let is_scored = node.kind.child_attribute.is_some_and(|attribute| attribute.every_tick);
        for (position, &child) in node.children.iter().enumerate() {
            shares[child as usize] = share.of_child(node, position);
            if let Some(score) = tree.node(child).rank.as_ref().filter(|_| is_scored) {
                count(&score.expr, share.reached, &mut reads);
            }
        }
    }
    let mut demand: Vec<_> = (0..).zip(reads).filter(|&(_, reads)| reads > 0.0).collect();
    demand.sort_by(|a, b| b.1.total_cmp(&a.1));
    demand
}

impl Share {
    fn of_child(self, parent: &Node, position: usize) -> Self {
        let children = parent.children.len() as f64;
        let chosen = self.chosen / children;
        match parent.kind.role {
            Role::Priority => Self { reached: self.reached * (1.0 - position as f64 / children), chosen },
            Role::Condition => Self { reached: chosen, chosen },
            Role::Rule(rule) if rule.concurrent() => self,
            _ if position == 0 => Self { chosen, ..self },
            _ => Self { reached: chosen, chosen },
        }
    }
}

fn count(expr: &Expr, mut times: f64, reads: &mut [f64]) {
    match expr {
        Expr::Logic(Logic::And | Logic::Or, operands) => {
            for operand in operands {
                count(operand, times, reads);
                times /= 2.0;
            }
        }
        _ => expr.variables().for_each(|variable| reads[variable as usize] += times),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::testing::{file, load};

    #[test]
    fn falls_with_depth_with_place_and_behind_an_early_stop() {
        let nodes = r#"<Priority>
            <Condition expression="first and rest"><WaitUntil expression="deep"/></Condition>
            <Condition expression="second"><Set variable="unread" value="once"/></Condition>
            <Utility><Wait seconds="1" score="score + score"/></Utility>
            <Wait seconds="1"/>
        </Priority>"#;
        let bools = ["unread", "once", "deep", "rest", "second", "first"]
            .map(|name| format!(r#"<Variable name="{name}" type="bool"/>"#));
        let tree = load(&file(nodes, &format!(r#"{}<Variable name="score" type="float"/>"#, bools.concat())));
        let named: Vec<_> = demand(&tree).into_iter().map(|(id, reads)| (&*tree.variable(id).name, reads)).collect();
        assert_eq!(named, [("first", 1.0), ("score", 1.0), ("second", 0.75), ("rest", 0.5), ("deep", 0.25)]);
    }
}

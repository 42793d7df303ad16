//! A situation that is likely to lead to a node.

use super::branch::Branch;
use super::joint::{Joint, Reader};
use super::situation::{SOMETHING, Situation};
use crate::analysis::meaning::Meanings;
use crate::analysis::sets::Set;
use crate::analysis::walk::expression;
use crate::analysis::witness;
use crate::expression::{Comparison, Expr, VariableId};
use crate::tree::{Detail, NodeId, Tree, kinds};
use crate::value::{Type, Value};

/// What would help to get there.
#[derive(Default)]
struct Goals {
    /// The tests on the way, from the top down.
    tests: Vec<Branch>,
    /// Earlier branches, each with whether it should open.
    siblings: Vec<(Branch, bool)>,
    /// The lists of the ForEach nodes on the way, each with one item.
    lists: Vec<(VariableId, Value)>,
}

/// Meets as many goals as can be met together. The others may be met by how actions end, or by what the tree sets.
pub fn way_to(tree: &Tree, target: NodeId) -> Situation {
    let (mut joint, mut goals) = (Joint::new(), Goals::default());
    let mut path = Vec::from_iter(std::iter::successors(Some(target), |&id| tree.node(id).parent));
    path.reverse();
    let mut reader = joint.reader(tree);
    for (place, &id) in path.iter().enumerate() {
        goals.add(&mut reader, id, path.get(place + 1).copied());
    }
    let (mut meanings, mut possible) = (Meanings::new(&joint.tree, true), Set::ALL);
    let mut kept = Vec::from_iter(goals.tests.into_iter().map(|test| (test, true)).chain(goals.siblings));
    kept.retain_mut(|(branch, opens)| {
        branch.weigh(&mut meanings);
        let left = meanings.sets.and(if *opens { branch.opens.yes } else { branch.opens.no }, possible);
        possible = if left == Set::NONE { possible } else { left };
        left != Set::NONE
    });
    let found = witness::find(&meanings, possible, |search| {
        kept.iter().find_map(|(branch, opens)| {
            let mut asked = Vec::new();
            (branch.pick(search, &mut asked).is_some() != *opens).then_some(asked)
        })
    });
    joint.situation(&found.unwrap_or_default().into_iter().chain(goals.lists).collect())
}

impl Goals {
    /// Those for going through a node, to one of its children.
    fn add(&mut self, reader: &mut Reader, id: NodeId, next: Option<NodeId>) {
        let (tree, node) = (reader.tree, reader.tree.node(id));
        let earlier = || node.children.iter().copied().take_while(|&child| next.is_some_and(|next| child != next));
        let attribute =
            |name| node.kind.attributes.iter().zip(&node.attributes).find(|it| it.0.name == name)?.1.as_ref();
        let is_sequence = *node.kind == kinds::sequence::KIND;
        let waits = earlier().map(|id| tree.node(id)).filter(|it| is_sequence && *it.kind == kinds::wait_until::KIND);
        let tests = expression(node).into_iter().chain(attribute("when")).chain(waits.filter_map(expression));
        self.tests.extend(tests.map(|test| Branch::asking(reader.translate(&test.expr))));
        if is_sequence || [&kinds::priority::KIND, &kinds::selector::KIND].contains(&node.kind) {
            self.siblings.extend(earlier().map(|child| (Branch::of(reader, child), is_sequence)));
        }
        match &node.detail {
            Detail::Choice { variable, candidates } => {
                let name = candidates.get(earlier().count()).map_or_else(String::new, |name| name.to_string());
                let sides = [reader.variable(*variable), Expr::Literal(Value::String(name))];
                self.tests.push(Branch::asking(Expr::Compare(Comparison::Equal, sides.into())));
            }
            Detail::ForEach { item, .. } => {
                let item = tree.variable(*item);
                let text = match item.ty {
                    Type::Object | Type::String => item.values.first().map_or(SOMETHING, String::as_str).to_owned(),
                    _ => item.initial.to_string(),
                };
                if let Some(Expr::Variable(list)) = attribute("in").map(|list| reader.translate(&list.expr)) {
                    self.lists.push((list, Value::String(format!("[{text}]"))));
                }
            }
            _ => {}
        }
    }
}

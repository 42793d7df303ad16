//! What every format shows of a node.

use crate::project::family::Family;
use crate::project::problem::plain;
use behavior_tree::tree::{Detail, Formula, NodeId, Tree};

pub struct Card {
    pub kind: &'static str,
    pub family: Family,
    pub label: Option<String>,
    /// The action, the expression or the attributes. May be empty.
    pub text: String,
    /// Parameters or fields, a chosen subtree's candidates, and the weight or score.
    pub notes: Vec<String>,
    pub children: Vec<Card>,
}

impl Card {
    pub fn new(tree: &Tree, id: NodeId, expand: bool) -> Self {
        let node = tree.node(id);
        let note = |name: &str, value: &Formula| one_line(&format!("{name} = {}", value.text));
        let parameters = node.parameters().iter().map(|given| note(&given.name, &given.value));
        let bindings = node.bindings().iter().map(|given| note(&tree.variable(given.variable).name, &given.value));
        let mut notes: Vec<String> = parameters.chain(bindings).collect();
        if let (Detail::Choice { candidates, .. }, false) = (&node.detail, expand) {
            notes.push(one_line(&format!("among {}", candidates.join(" "))));
        }
        let asked = node.parent.and_then(|parent| tree.node(parent).kind.child_attribute);
        notes.extend(asked.zip(node.rank.as_ref()).map(|(attribute, rank)| note(attribute.name, rank)));
        let family = Family::of(node.kind);
        let shown = node.children.iter().filter(|_| expand || family != Family::SubTree);
        Self {
            kind: tree.spelling(id),
            family,
            label: node.label.as_deref().map(one_line).filter(|label| !label.is_empty()),
            text: one_line(&tree.text(id)),
            notes,
            children: shown.map(|&child| Self::new(tree, child, expand)).collect(),
        }
    }
}

pub fn one_line(text: &str) -> String {
    plain(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

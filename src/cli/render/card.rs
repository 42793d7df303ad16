//! What every format shows of a node.

use crate::project::problem::plain;
use behavior_tree::tree::kind::{Children, Holds, Role};
use behavior_tree::tree::{Detail, Formula, Kind, NodeId, Tree};

pub struct Card {
    pub kind: &'static str,
    pub family: Family,
    pub label: Option<String>,
    /// The action, the expression or the attributes. May be empty.
    pub text: String,
    /// Parameters, and the weight or score.
    pub notes: Vec<String>,
    pub children: Vec<Card>,
}

/// Kinds that are drawn alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Composite,
    Question,
    Decorator,
    Action,
    Step,
    SubTree,
}

impl Family {
    pub const ALL: [Family; 6] =
        [Self::Composite, Self::Question, Self::Decorator, Self::Action, Self::Step, Self::SubTree];

    fn of(kind: &Kind) -> Self {
        match (kind.role, kind.children) {
            (Role::Action, _) => Self::Action,
            (Role::SubTree, _) => Self::SubTree,
            _ if kind.attributes.iter().any(|attribute| attribute.holds == Holds::Condition) => Self::Question,
            (_, Children::Many) => Self::Composite,
            (_, Children::One) => Self::Decorator,
            (_, Children::None) => Self::Step,
        }
    }

    /// Its name as a class, a strong colour, and a pale one.
    pub fn look(self) -> [&'static str; 3] {
        match self {
            Self::Composite => ["composite", "#2f62d9", "#eaf0fe"],
            Self::Question => ["question", "#a8620a", "#fff6e3"],
            Self::Decorator => ["decorator", "#7c45c9", "#f4eefd"],
            Self::Action => ["action", "#177a4b", "#e7f7ee"],
            Self::Step => ["step", "#566173", "#f0f2f5"],
            Self::SubTree => ["subtree", "#0c7688", "#e4f6f9"],
        }
    }
}

impl Card {
    pub fn new(tree: &Tree, id: NodeId, expand: bool) -> Self {
        let node = tree.node(id);
        let note = |name: &str, value: &Formula| one_line(&format!("{name} = {}", value.text));
        let mut notes: Vec<String> = match &node.detail {
            Detail::Action { parameters, .. } => {
                parameters.iter().map(|given| note(&given.name, &given.value)).collect()
            }
            Detail::SubTree { bindings, .. } => {
                bindings.iter().map(|given| note(&tree.variable(given.variable).name, &given.value)).collect()
            }
            _ => Vec::new(),
        };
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

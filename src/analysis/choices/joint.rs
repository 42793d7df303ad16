//! One list of variables for the expressions of several trees.
//!
//! A constant becomes its value. A call of the game becomes a variable, so it gives one result for the same arguments.

use super::situation::{Given, SOMETHING, Situation, Subject};
use crate::analysis::witness::Witness;
use crate::expression::{CLOCK, Expr, VariableId, constant, evaluate};
use crate::tree::{Detail, Home, NodeId, Passing, Tree, Variable};
use crate::value::{Type, Value, Values};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub struct Joint {
    /// It has variables, and no nodes.
    pub tree: Tree,
    ids: HashMap<String, VariableId>,
    /// For the variables that stand for calls, the function and the arguments.
    calls: HashMap<VariableId, (Arc<str>, Vec<Expr>)>,
    /// Those that start with another value in one tree than in another.
    disputed: HashSet<VariableId>,
}

/// Translates the expressions of one tree.
pub struct Reader<'j, 't> {
    joint: &'j mut Joint,
    pub tree: &'t Tree,
    written: HashSet<VariableId>,
}

impl Joint {
    pub fn new() -> Self {
        let (name, race, description, nodes, variables, events, functions, scripts, sources) = Default::default();
        let tree = Tree { name, race, description, nodes, variables, events, functions, scripts, sources };
        Self { tree, ids: HashMap::new(), calls: HashMap::new(), disputed: HashSet::new() }
    }

    pub fn reader<'t>(&mut self, tree: &'t Tree) -> Reader<'_, 't> {
        let mut written = HashSet::new();
        for node in &tree.nodes {
            if let Detail::Set { variable } | Detail::ForEach { item: variable, .. } = node.detail {
                written.insert(variable);
            }
            let passings = node.parameters().iter().map(|parameter| parameter.passing);
            written.extend(passings.filter_map(|it| if let Passing::Output(id) = it { Some(id) } else { None }));
        }
        Reader { joint: self, tree, written }
    }

    fn add(&mut self, key: String, variable: &Variable) -> VariableId {
        let variables = &mut self.tree.variables;
        let id = *self.ids.entry(key).or_insert_with(|| {
            variables.push(Variable { sensor: None, ..variable.clone() });
            variables.len() as VariableId - 1
        });
        let known = &mut variables[id as usize];
        if known.values != variable.values {
            known.values = Values::default();
        }
        if known.initial != variable.initial {
            self.disputed.insert(id);
        }
        id
    }

    pub fn situation(&self, witness: &Witness) -> Situation {
        let value_of = |id: VariableId| match witness.get(&id) {
            Some(Value::Bool(true)) if self.tree.variable(id).ty == Type::Object => Value::String(SOMETHING.into()),
            Some(value) => value.clone(),
            None if id == CLOCK => Value::Float(0.0),
            None => self.tree.variable(id).initial.clone(),
        };
        let given = |id: VariableId| {
            let value = value_of(id);
            if id == CLOCK {
                let is_usual = value == Value::Float(0.0);
                return Given { name: "time()".into(), subject: Subject::Time, ty: Type::Float, value, is_usual };
            }
            let Variable { name, ty, initial, home, .. } = self.tree.variable(id);
            let subject = match self.calls.get(&id) {
                Some((function, arguments)) => {
                    let values = arguments.iter().map(|argument| evaluate(argument, &|id| Some(value_of(id))));
                    Subject::Call(function.clone(), values.collect())
                }
                None if matches!(home, Home::Private(_)) => Subject::Private,
                None => Subject::Variable,
            };
            let is_usual = subject == Subject::Variable && value == *initial && !self.disputed.contains(&id);
            Given { name: name.clone(), subject, ty: *ty, value, is_usual }
        };
        Situation(witness.keys().copied().map(given).collect())
    }
}

impl Reader<'_, '_> {
    pub fn translate(&mut self, expr: &Expr) -> Expr {
        let mut translated = expr.clone();
        translated.rewrite(&mut |part| {
            match part {
                Expr::Variable(id) => *part = self.variable(*id),
                Expr::GameCall(function, arguments, text) => {
                    let function = self.tree.function(*function);
                    let key = format!("{}{arguments:?} {:?}", function.name, function.ty);
                    let id = self.joint.add(key, &Variable::plain(text.clone(), function.ty, Home::Own));
                    self.joint.calls.insert(id, (function.name.clone(), arguments.clone()));
                    *part = Expr::Variable(id);
                }
                _ => {}
            }
            if let Expr::Literal(Value::Int(whole)) = *part {
                *part = Expr::Literal(Value::Float(whole as f64));
            }
        });
        translated
    }

    pub fn variable(&mut self, id: VariableId) -> Expr {
        let variable = self.tree.variable(id);
        let fixed = match variable.home {
            Home::Constant => Some(variable.initial.clone()),
            Home::Private(node) if !self.written.contains(&id) => self.bound_value(node, id),
            _ => None,
        };
        fixed.map(Expr::Literal).unwrap_or_else(|| {
            let key = format!("{} {:?} {}", variable.name, variable.ty, matches!(variable.home, Home::Private(_)));
            Expr::Variable(self.joint.add(key, variable))
        })
    }

    fn bound_value(&mut self, subtree: NodeId, id: VariableId) -> Option<Value> {
        let binding = self.tree.node(subtree).bindings().iter().find(|binding| binding.variable == id)?;
        constant(&self.translate(&binding.value.expr))
    }

    /// A text that is the same for two branches only if they behave alike. Labels do not count, nor does a `SubTree`
    /// that only stands for its template.
    pub fn signature(&mut self, id: NodeId) -> String {
        let (tree, node) = (self.tree, self.tree.node(id));
        if matches!(node.detail, Detail::SubTree { .. }) && self.is_transparent(id) {
            return self.signature(node.children[0]);
        }
        let subject = match &node.detail {
            Detail::None | Detail::SubTree { .. } => String::new(),
            Detail::Action { behavior: name, .. } | Detail::Named { name } => name.to_string(),
            Detail::Set { variable } | Detail::ForEach { item: variable, .. } => {
                format!("{:?}", self.variable(*variable))
            }
            Detail::On { event, .. } | Detail::Send { event, .. } => {
                let event = tree.event(*event);
                let fields = Vec::from_iter(event.fields.iter().map(|field| (&field.name, &field.initial)));
                format!("{:?}", (&event.name, event.keep, fields))
            }
            Detail::Choice { candidates, .. } => format!("{candidates:?}"),
        };
        let attributes = Vec::from_iter(node.attributes.iter().map(|it| Some(self.translate(&it.as_ref()?.expr))));
        let bound = node.bindings().iter().map(|it| (&tree.variable(it.variable).name, &it.value));
        let passed = node.parameters().iter().map(|it| (&it.name, &it.value)).chain(bound);
        let mut passed = Vec::from_iter(passed.map(|(name, value)| (name, self.translate(&value.expr))));
        passed.sort_by_key(|&(name, _)| name);
        let mut text = format!("{}{:?}[", node.kind.name(), (subject, attributes, passed));
        for &child in &node.children {
            let rank = tree.node(child).rank.as_ref().map(|rank| self.translate(&rank.expr));
            text += &format!("{rank:?}{}", self.signature(child));
        }
        text + "]"
    }

    /// Whether each of a `SubTree`'s parameters is a variable of its user's, or has one value for good.
    pub fn is_transparent(&mut self, subtree: NodeId) -> bool {
        let bindings = self.tree.node(subtree).bindings();
        bindings.iter().all(|binding| matches!(self.variable(binding.variable), Expr::Literal(_)))
    }
}

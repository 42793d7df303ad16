//! What a reload or a save remembers of a tree: enough to tell which node is which, and no more.
//!
//! Saves hold the encoding and its hashes for good, so neither may change.

use crate::expression::{Arithmetic, Expr, VariableId};
use crate::limits::{MAX_DEPTH, MAX_NODES};
use crate::tree::kind::{Children, Role};
use crate::tree::{Detail, Formula, Kind, Node, NodeId, Tree, kinds};
use crate::value::Value;
use std::collections::HashMap;

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// 48 bits. A hash is only compared with those of one other tree, and a clash costs one restarted action.
const HASH_DIGITS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub(super) entries: Vec<Entry>,
    children: Vec<Vec<NodeId>>,
}

/// One node. A hash is 0 where there is nothing to hash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    /// The root's is 0.
    pub depth: usize,
    pub kind: &'static Kind,
    pub id: u64,
    pub behavior: u64,
    pub attributes: u64,
}

impl Outline {
    pub fn of(tree: &Tree) -> Outline {
        let mut hasher = Meaning { tree, bindings: HashMap::new() };
        let mut entries: Vec<Entry> = Vec::with_capacity(tree.nodes.len());
        for node in &tree.nodes {
            let behavior = if let Detail::Action { behavior, .. } = &node.detail { Some(&**behavior) } else { None };
            let hash = |text: Option<&str>| text.map_or(0, |text| Hash::NEW.text(text).short());
            entries.push(Entry {
                depth: node.parent.map_or(0, |parent| entries[parent as usize].depth + 1),
                kind: node.kind,
                id: hash(node.id.as_deref()),
                behavior: hash(behavior),
                attributes: hasher.attributes(node),
            });
        }
        Outline { entries, children: tree.nodes.iter().map(|node| node.children.clone()).collect() }
    }

    /// Of nodes as a file has them, loadable or not. Each comes before its children, with its parent's place.
    /// Equal texts stand for equal ids, actions and attributes.
    pub fn of_written<'a>(nodes: impl Iterator<Item = (Option<usize>, &'static Kind, [&'a str; 3])>) -> Outline {
        let mut outline = Outline { entries: Vec::new(), children: Vec::new() };
        for (place, (parent, kind, texts)) in (0..).zip(nodes) {
            let [id, behavior, attributes] = texts.map(|it| if it.is_empty() { 0 } else { Hash::NEW.text(it).short() });
            let depth = parent.map_or(0, |parent| outline.entries[parent].depth + 1);
            outline.entries.push(Entry { depth, kind, id, behavior, attributes });
            outline.children.push(Vec::new());
            parent.inspect(|&parent| outline.children[parent].push(place));
        }
        outline
    }

    /// The kinds' names, a `:`, then for each node in file order: its kind's place among those names, its depth with
    /// a bit for each hash that it has, and those hashes.
    pub fn encode(&self) -> String {
        let (mut names, mut nodes) = (Vec::new(), String::new());
        let mut write = |number: u64, digits: usize| {
            nodes.extend((0..digits).rev().map(|place| DIGITS[(number >> (6 * place)) as usize % 64] as char));
        };
        for entry in &self.entries {
            let place = names.iter().position(|&name| name == name_of(entry.kind)).unwrap_or_else(|| {
                names.push(name_of(entry.kind));
                names.len() - 1
            });
            let hashes = [entry.id, entry.behavior, entry.attributes];
            write(place as u64, 1);
            write(hashes.iter().fold(entry.depth as u64, |bits, &hash| bits << 1 | u64::from(hash != 0)), 2);
            hashes.into_iter().filter(|&hash| hash != 0).for_each(|hash| write(hash, HASH_DIGITS));
        }
        format!("{}:{nodes}", names.join(","))
    }

    /// `None` unless the text outlines a tree that could have been loaded.
    pub fn decode(text: &str) -> Option<Outline> {
        let (names, nodes) = text.split_once(':')?;
        let kinds: Vec<_> = names.splitn(DIGITS.len(), ',').map(kind_named).collect::<Option<_>>()?;
        let (mut rest, mut entries) = (nodes.as_bytes(), Vec::new());
        while !rest.is_empty() && entries.len() < MAX_NODES {
            let kind = *kinds.get(read(&mut rest, 1)? as usize)?;
            let bits = read(&mut rest, 2)?;
            let mut hash = |bit: u64| if bits & bit == 0 { Some(0) } else { read(&mut rest, HASH_DIGITS) };
            let (id, behavior, attributes) = (hash(4)?, hash(2)?, hash(1)?);
            entries.push(Entry { depth: bits as usize >> 3, kind, id, behavior, attributes });
        }
        let children = link(&entries).filter(|_| rest.is_empty())?;
        Some(Outline { entries, children })
    }

    #[expect(clippy::len_without_is_empty, reason = "a tree has a root")]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.children[node as usize]
    }
}

/// A chosen subtree has no name of its own in a file.
const CHOSEN_SUBTREE: &str = "ChosenSubTree";

fn name_of(kind: &Kind) -> &'static str {
    if *kind == kinds::CHOSEN_SUBTREE { CHOSEN_SUBTREE } else { kind.name() }
}

fn kind_named(name: &str) -> Option<&'static Kind> {
    if name == CHOSEN_SUBTREE { Some(&kinds::CHOSEN_SUBTREE) } else { kinds::find(name) }
}

fn read(rest: &mut &[u8], digits: usize) -> Option<u64> {
    let number = rest.split_off(..digits)?;
    number.iter().try_fold(0, |sum, digit| Some(sum << 6 | DIGITS.iter().position(|known| known == digit)? as u64))
}

/// Each node's children, if the depths form one tree in which every node has as many as its kind takes.
fn link(entries: &[Entry]) -> Option<Vec<Vec<NodeId>>> {
    let mut children = vec![Vec::new(); entries.len()];
    let mut path: Vec<usize> = Vec::new();
    for (node, entry) in entries.iter().enumerate() {
        if entry.depth > path.len() || entry.depth >= MAX_DEPTH {
            return None;
        }
        path.truncate(entry.depth);
        if node > 0 {
            children[*path.last()?].push(node as NodeId);
        }
        path.push(node);
    }
    let fits = |(entry, children): (&Entry, &Vec<NodeId>)| match (entry.kind.children, entry.kind.role) {
        _ if *entry.kind == kinds::CHOSEN_SUBTREE => true,
        (Children::One, _) | (_, Role::SubTree) => children.len() == 1,
        (Children::None, _) => children.is_empty(),
        (Children::Many, _) => !children.is_empty(),
    };
    (!entries.is_empty() && entries.iter().zip(&children).all(fits)).then_some(children)
}

/// FNV-1a. The standard library's hasher may change from one Rust to the next.
#[derive(Clone, Copy)]
struct Hash(u64);

impl Hash {
    const NEW: Hash = Hash(0xcbf2_9ce4_8422_2325);

    fn bytes(self, bytes: &[u8]) -> Hash {
        Hash(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)))
    }

    /// No text holds the byte that ends it.
    fn text(self, text: &str) -> Hash {
        self.bytes(text.as_bytes()).bytes(&[0xff])
    }

    fn number(self, number: u64) -> Hash {
        self.bytes(&number.to_le_bytes())
    }

    fn short(self) -> u64 {
        ((self.0 ^ self.0 >> 32) & ((1 << (6 * HASH_DIGITS)) - 1)).max(1)
    }
}

/// Hashes what attributes mean, so that their order, spacing and spelling do not count.
struct Meaning<'a> {
    tree: &'a Tree,
    /// What each subtree parameter so far is given: to edit that is to edit the nodes that read it.
    bindings: HashMap<VariableId, u64>,
}

impl Meaning<'_> {
    fn attributes(&mut self, node: &Node) -> u64 {
        let declared = node.kind.attributes.iter().zip(&node.attributes);
        let mut parts: Vec<u64> =
            declared.filter_map(|(declared, value)| Some(self.attribute(declared.name, value.as_ref()?))).collect();
        parts.extend(node.parameters().iter().map(|parameter| self.attribute(&parameter.name, &parameter.value)));
        match &node.detail {
            Detail::None | Detail::Choice { .. } | Detail::Action { .. } => {}
            Detail::On { event, .. } | Detail::Send { event, .. } => {
                parts.push(Hash::NEW.text(&self.tree.event(*event).name).0);
            }
            Detail::Named { name } => parts.push(Hash::NEW.text(name).0),
            Detail::Set { variable } | Detail::ForEach { item: variable, .. } => {
                parts.push(self.variable(Hash::NEW, *variable).0)
            }
            Detail::SubTree { template, bindings } => {
                parts.push(Hash::NEW.text(template).0);
                for binding in bindings {
                    let hash = self.attribute(&self.tree.variable(binding.variable).name, &binding.value);
                    self.bindings.insert(binding.variable, hash);
                    parts.push(hash);
                }
            }
        }
        parts.sort_unstable();
        if parts.is_empty() { 0 } else { parts.into_iter().fold(Hash::NEW, Hash::number).short() }
    }

    fn attribute(&self, name: &str, value: &Formula) -> u64 {
        self.expression(Hash::NEW.text(name), &value.expr).0
    }

    fn variable(&self, hash: Hash, variable: VariableId) -> Hash {
        hash.text(&self.tree.variable(variable).name).number(self.bindings.get(&variable).copied().unwrap_or(0))
    }

    fn expression(&self, hash: Hash, expr: &Expr) -> Hash {
        let list = |tag: &[u8], operands: &[Expr]| {
            operands.iter().fold(hash.bytes(tag), |hash, operand| self.expression(hash, operand)).bytes(b")")
        };
        match expr {
            Expr::Literal(Value::Nil) => hash.bytes(b"0"),
            Expr::Literal(Value::Bool(truth)) => hash.bytes(&[b'b', u8::from(*truth)]),
            Expr::Literal(Value::Int(whole)) => hash.bytes(b"n").number((*whole as f64).to_bits()),
            Expr::Literal(Value::Float(real)) => hash.bytes(b"n").number(real.to_bits()),
            Expr::Literal(Value::String(text)) => hash.bytes(b"s").text(text),
            Expr::Variable(variable) => self.variable(hash.bytes(b"v"), *variable),
            Expr::Dt => hash.bytes(b"d"),
            Expr::RandomInt(bounds) => list(b"R", &**bounds),
            Expr::If(_, parts) => list(b"?", &**parts),
            Expr::Same(sides) => list(b"=", &**sides),
            Expr::GameCall(function, arguments, _) => list(b"g", arguments).text(&self.tree.function(*function).name),
            Expr::Time => hash.bytes(b"t"),
            Expr::Random(bounds) => list(b"r", bounds.as_deref().map_or(&[], |bounds| bounds)),
            Expr::Not(inner) => self.expression(hash.bytes(b"!"), inner),
            Expr::Negate(inner) => self.expression(hash.bytes(b"-"), inner),
            Expr::Logic(logic, operands) => list(&[b'l', *logic as u8], operands),
            Expr::Compare(comparison, sides) => list(&[b'c', *comparison as u8], &**sides),
            Expr::Call(function, arguments) => list(&[b'f', *function as u8], arguments),
            Expr::Arithmetic(first, steps) => {
                let step = |hash: Hash, (step, operand): &(Arithmetic, Expr)| {
                    self.expression(hash.bytes(&[*step as u8]), operand)
                };
                steps.iter().fold(self.expression(hash.bytes(b"a"), first), step).bytes(b")")
            }
        }
    }
}

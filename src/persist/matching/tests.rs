//! In these trees a node's `label`, which matching never sees, says which node it truly is.

use super::*;
use crate::random::Random;
use crate::tree::Tree;
use crate::tree::testing::{file, load};

fn tree(nodes: &str) -> Tree {
    load(&file(nodes, r#"<Variable name="n" type="int"/>"#))
}

/// The labels of the old nodes that did not become the new node of the same label.
fn strays(old: &Tree, new: &Tree) -> Vec<String> {
    let matches = match_nodes(&Outline::of(old), &Outline::of(new));
    let taken: HashSet<_> = matches.iter().flatten().map(|found| found.node).collect();
    assert_eq!(taken.len(), matches.iter().flatten().count(), "two nodes became one");
    let mut strays = Vec::new();
    for (node, found) in old.nodes.iter().zip(matches) {
        assert!(found.is_none_or(|found| new.node(found.node).kind == node.kind));
        let truth = new.nodes.iter().position(|other| other.label == node.label);
        if let Some(label) = node.label.as_ref().filter(|_| found.map(|found| found.node as usize) != truth) {
            strays.push(label.to_string());
        }
    }
    strays
}

/// `Seq:s[A:1 If(n>1)[B#x]]`: a capital is an action, `(...)` the kind's first attribute, `:` a label and `#` an id.
fn xml(short: &str) -> String {
    let (mut xml, mut open) = (String::new(), Vec::new());
    for word in short.replace('[', "[ ").replace(']', " ] ").split_whitespace() {
        if word == "]" {
            xml += &format!("</{}>", open.pop().unwrap());
            continue;
        }
        let cut = |text: &'_ str, sign| {
            text.split_once(sign).map_or((text.into(), String::new()), |(a, b)| (a.to_owned(), b.to_owned()))
        };
        let (rest, label) = cut(word.trim_end_matches('['), ':');
        let (rest, id) = cut(&rest, '#');
        let (name, value) = cut(rest.trim_end_matches(')'), '(');
        let (kind, attributes) = match name.as_str() {
            "Seq" => ("Sequence".into(), String::new()),
            "If" => ("Condition".into(), format!(r#"expression="{value}""#)),
            "Wait" | "Timeout" | "Cooldown" => (name, format!(r#"seconds="{value}""#)),
            _ if name.len() > 1 => (name, String::new()),
            _ if value.is_empty() => ("Action".into(), format!(r#"behavior="{name}""#)),
            _ => ("Action".into(), format!(r#"behavior="{name}" to="{value}""#)),
        };
        xml += &format!(
            r#"<{kind} {attributes} id="{id}" label="{label}"{}>"#,
            if word.ends_with('[') { "" } else { "/" }
        );
        open.extend(word.ends_with('[').then_some(kind));
    }
    xml
}

#[test]
fn finds_nodes_through_the_edits_that_designers_make() {
    for (old, new) in [
        ("Seq:s[A:a Timeout(1):t[B:b]]", "Priority[If(n>0)[C] Seq:s[A:a Timeout(1):t[B:b]]]"),
        ("Seq:s[A:1 B:b A:2]", "Seq:s[C A:1 B:b Timeout(1)[A:2]]"),
        ("Seq:s[A:1 B:b A:2]", "Seq:s[B:b A:2]"),
        ("Seq:s[A:1 B:b A:2]", "Seq:s[A:1 B:b]"),
        ("Seq:s[B:b C:c A:a]", "Seq:s[Seq[A B C] B:b C:c A:a]"),
        ("Seq:s[B:b A:1]", "Seq:s[A B:b A:1]"),
        ("Seq:s[A:1 Wait(1):2 A:3 Wait(1):4 B:b]", "Seq:s[Wait(1):2 A:3 Wait(1):4 B:b]"),
        ("Seq:s[Seq:gone[A:a B:b] C:c]", "Seq:s[A:a B:b C:c]"),
        ("Seq:s[A:a B:b C:c]", "Seq:s[Seq[A:a B:b] C:c]"),
        ("Timeout(5):t[A:a]", "Timeout(5):t[Seq[B Timeout(9)[A:a]]]"),
        ("Timeout(5):t[Cooldown(1):c[A:a]]", "Cooldown(2):c[Timeout(6):t[A:a]]"),
        ("Priority[If(n>1):x[A:1] If(n>2):y[A:2] A:3]", "Priority[If(n>2):y[A:2] If(n>1):x[Invert[A:1]] A:3]"),
        ("Priority[If(n>1):x[A:1] If(n>2):y[A:2]]", "Priority[If(n>9)[B] If(n>3):x[A:1] If(n>4):y[A:2]]"),
        ("Priority[If(n>1):x[A:1] A:2]", "Priority[If(n>5)[A] If(n>1):x[A:1] A:2]"),
        ("Priority[If(n>1):x[A:1] A:2]", "Priority[A:2]"),
        ("Priority[A:1 B:b]", "Priority[If(n>5)[A] A:1 B:b]"),
        ("Priority[B:b A:1]", "Priority[B:b If(n>5)[A] A:1]"),
        ("Priority[B:b If(n>5):gone[A:2] A:1]", "Priority[B:b A:1]"),
        ("Race[Seq[Wait(1):1 A] Seq[Wait(2):2 B]]", "Race[Seq[Wait(2):1 A] Seq[Wait(3):2 B]]"),
        ("Race[Timeout(5):1[A] Timeout(3):2[B]]", "Race[Timeout(3):1[A] Timeout(7):2[B]]"),
        ("Race[Seq:1[A:a B C] Seq:2[D E]]", "Race[Seq:1[B C] Seq:2[D A:a E]]"),
        ("Seq[A(1):1 A(2):2]", "Seq[A(2):2 A(1):1]"),
        ("Cooldown(3):c[A:gone]", "Cooldown(3):c[B]"),
        ("Seq[Wait(1):gone A B]", "Seq[A B Wait(2)]"),
        ("Seq[A#x:1 A#y:2]", "Seq[A#y:2 A#x:1]"),
        ("Seq[A#x:1 B]", "Seq[A B Invert[A#x:1]]"),
        ("Seq[A#x:gone B]", "Seq[A#y B]"),
        ("Seq[A#x:gone B]", "Seq[A B#x]"),
        ("Seq[A:1 B#x:2]", "Seq[A#y:1 B:2]"),
    ] {
        assert_eq!(strays(&tree(&xml(old)), &tree(&xml(new))), [""; 0], "{old} to {new}");
    }
}

#[test]
fn only_a_change_of_meaning_is_an_edit() {
    let old = Outline::of(&tree(r#"<Random><Action behavior="A" to="{n+1 > 2}" say="a b"/></Random>"#));
    let is_edited = |attributes: &str| {
        let new = Outline::of(&tree(&format!(r#"<Random><ActionNode behavior="A" {attributes}/></Random>"#)));
        match_nodes(&old, &new)[1].unwrap().edited
    };
    assert!(!is_edited(r#"say="a b" to="{ n + 1 greater 2.0 }" weight="2" label="x" id="y" _note="z""#));
    assert!(is_edited(r#"to="{n+1 > 3}" say="a b""#));
    assert!(is_edited(r#"to="{n+1 > 2}" say="ab""#));
    assert!(is_edited(r#"to="{n+1 > 2}""#));
}

#[test]
fn two_uses_of_a_subtree_stay_apart() {
    let with = |uses: &str| {
        let part = r#"<BehaviorTemplate name="P"><BehaviorTree><Action id="a" behavior="A" to="{p}"/></BehaviorTree>
            <BlackBoard><Parameter name="p" type="int"/></BlackBoard></BehaviorTemplate></Root>"#;
        let uses: String = uses.chars().map(|p| format!(r#"<SubTree template="P" p="{p}"/>"#)).collect();
        Outline::of(&load(&file(&format!("<Sequence>{uses}</Sequence>"), "").replace("</Root>", part)))
    };
    let actions =
        |new: &str| [2, 4].map(|was| match_nodes(&with("12"), &with(new))[was].map(|now| (now.node, now.edited)));
    assert_eq!(actions("21"), [Some((4, false)), Some((2, false))]);
    assert_eq!(actions("2"), [None, Some((2, false))]);
    assert_eq!(actions("13"), [Some((2, false)), Some((4, true))]);
}

#[derive(Clone)]
struct Sketch {
    word: String,
    label: u64,
    children: Vec<Sketch>,
}

struct Designer {
    random: Random,
    /// How many actions there are to choose from. With 0, each is new.
    actions: usize,
    made: u64,
}

impl Sketch {
    fn short(&self) -> String {
        let children: Vec<_> = self.children.iter().map(Sketch::short).collect();
        let inside = if children.is_empty() { String::new() } else { format!("[{}]", children.join(" ")) };
        format!("{}:{}{inside}", self.word, self.label)
    }

    fn takes_many(&self) -> bool {
        !self.word.contains('(') && self.word.len() > 1
    }
}

impl Designer {
    fn below(&mut self, count: usize) -> usize {
        self.random.word() as usize % count
    }

    fn node(&mut self, children: Vec<Sketch>) -> Sketch {
        self.made += 1;
        let word = match (children.len(), self.below(3)) {
            (0, _) if self.actions == 0 => format!("A({})", self.made),
            (0, _) => char::from(b'A' + self.below(self.actions) as u8).into(),
            (1, 0) => format!("Timeout({})", self.made),
            (1, _) => format!("If(n>{})", self.made),
            (_, kind) => ["Seq", "Priority", "Parallel"][kind].into(),
        };
        Sketch { word, label: self.made, children }
    }

    fn branch(&mut self, depth: usize) -> Sketch {
        let count = if depth == 0 { 0 } else { [0, 1, 1, 2, 3, 4][self.below(6)] };
        let children = (0..count).map(|_| self.branch(depth - 1)).collect();
        self.node(children)
    }

    /// Some list of siblings.
    fn list<'s>(&mut self, sketch: &'s mut Sketch) -> &'s mut Vec<Sketch> {
        let (mut path, mut best, mut here) = (Vec::new(), 0, &*sketch);
        while !here.children.is_empty() && self.below(4) > 0 {
            path.push(self.below(here.children.len()));
            here = &here.children[path[path.len() - 1]];
            best = if here.takes_many() { path.len() } else { best };
        }
        &mut path[..best].iter().fold(sketch, |sketch, &child| &mut sketch.children[child]).children
    }

    fn edit(&mut self, root: &mut Sketch) {
        let list = self.list(root);
        let at = self.below(list.len());
        match self.below(6) {
            0 => list.insert(self.below(list.len() + 1), self.branch(1)),
            1 if list.len() > 1 => _ = list.remove(at),
            2 if list.len() > 1 => {
                let moved = list.remove(at);
                let list = self.list(root);
                list.insert(self.below(list.len() + 1), moved);
            }
            3 if list[at].children.len() == 1 => list[at] = list[at].children.remove(0),
            4 if list[at].children.len() == 1 && !list[at].takes_many() => {
                list[at].word = list[at].word.replace(')', "+1)");
            }
            _ => list[at] = self.node(vec![list[at].clone()]),
        }
    }
}

/// Of the nodes that outlive random edits, how many in a thousand are not found: the actions, then the rest.
fn losses(actions: usize, edits: usize) -> [usize; 2] {
    let (mut lost, mut kept) = ([0; 2], [0; 2]);
    for seed in 0..300 {
        let mut designer = Designer { random: Random(seed), actions, made: 0 };
        let branches = (0..3).map(|_| designer.branch(3)).collect();
        let mut sketch = designer.node(branches);
        let old = tree(&xml(&sketch.short()));
        (0..edits).for_each(|_| designer.edit(&mut sketch));
        let new = tree(&xml(&sketch.short()));
        let strays = strays(&old, &new);
        for node in old.nodes.iter().filter(|node| new.nodes.iter().any(|other| other.label == node.label)) {
            let group = usize::from(!node.children.is_empty());
            kept[group] += 1;
            lost[group] += usize::from(strays.iter().any(|stray| Some(stray.as_str()) == node.label.as_deref()));
        }
    }
    [0, 1].map(|group| (lost[group] * 1000usize).div_ceil(kept[group]))
}

#[test]
fn random_edits_lose_no_action_that_can_be_told_from_the_others() {
    assert_eq!(losses(0, 1), [0, 0]);
    let [actions, parents] = losses(0, 6);
    assert!(actions == 0 && parents <= 10, "{actions} actions and {parents} parents in 1,000");
}

/// Some loss is certain here: nothing says which of two equal neighbours was the one inserted.
#[test]
fn random_edits_lose_few_nodes_where_three_actions_stand_everywhere() {
    for (edits, allowed) in [(1, 4), (4, 12)] {
        let losses = losses(3, edits);
        assert!(losses.iter().all(|&lost| lost <= allowed), "{losses:?} in 1,000 after {edits} edits");
    }
}

#[test]
fn an_outline_is_written_the_same_for_good() {
    let expression = "not (n < 1 or n <= 2) and (n > -n xor n >= 3 % 4) and (n == abs(1) + floor(2) - min(1, 2)) \
                      and max(1, 2) * clamp(1, 2, 3) / time() != random() + random(1, 2)";
    let outline = Outline::of(&tree(&format!(
        r#"<Sequence id="s"><Check expression="{expression}"/><Set variable="n" value="1"/>
           <Action behavior="A" a="text" b="true" c="{{nil}}" d="0.5"/></Sequence>"#
    )));
    assert_eq!(outline.encode(), "Sequence,Check,Set,Action:004oGUze-60109oarNLKgu209AXEn5-cJ30BoGUyc2zEk0WH9y4-");
    assert_eq!(Outline::decode(&outline.encode()), Some(outline));
}

#[test]
fn an_outline_of_no_possible_tree_is_refused() {
    assert_eq!(Outline::decode("Invert,Wait:000108").map(|outline| outline.children(0).to_vec()), Some(vec![1]));
    let wide = |leaves: usize| format!("Race,Wait:000{}", "108".repeat(leaves));
    assert_eq!(Outline::decode(&wide(99_999)).map(|outline| outline.len()), Some(100_000));
    let damaged =
        ["", ":", "Wait:", "Nope:000", "Wait:100", "Wait:00", "Wait:001", "Wait:008", "Wait:000000", "Wait:00é"];
    for text in damaged.into_iter().chain(["Invert:000", "Invert,Wait:00010G", "Wait:000008", &wide(100_000)]) {
        assert_eq!(Outline::decode(text), None, "{text:.40}");
    }
}

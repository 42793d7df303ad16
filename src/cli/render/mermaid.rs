//! A tree as a Mermaid flowchart, for wikis and READMEs.

use super::card::Card;
use crate::project::family::Family;

pub fn draw(title: &str, root: &Card) -> String {
    let mut out = format!("flowchart LR\n  title([\"{}\"]) --> n0\n", escape(title));
    branch(&mut out, root, &mut 0);
    for [class, strong, pale] in Family::ALL.map(Family::look) {
        out += &format!("  classDef {class} fill:{pale},stroke:{strong},color:#1b2230\n");
    }
    out
}

/// Numbers the nodes in file order, from `next`.
fn branch(out: &mut String, card: &Card, next: &mut usize) {
    let id = std::mem::replace(next, *next + 1);
    let (open, close) = match card.family {
        Family::Question => ("{{", "}}"),
        Family::Action | Family::Step => ("(", ")"),
        Family::SubTree => ("[[", "]]"),
        Family::Composite | Family::Decorator => ("[", "]"),
    };
    let lines = card.label.iter().chain([&card.text]).chain(&card.notes).filter(|line| !line.is_empty());
    let text: String = lines.map(|line| format!("<br>{}", escape(line))).collect();
    *out += &format!("  n{id}{open}\"{}{text}\"{close}:::{}\n", card.kind, card.family.name());
    for (place, child) in card.children.iter().enumerate() {
        // Mermaid may place children in any order, so the arrows carry it.
        let order = if card.children.len() > 1 { format!("|{}|", place + 1) } else { String::new() };
        *out += &format!("  n{id} -->{order} n{next}\n");
        branch(out, child, next);
    }
}

/// Mermaid reads HTML, Markdown and its own directives inside labels, so most signs become its entity codes.
fn escape(text: &str) -> String {
    let is_safe = |c: char| !c.is_ascii_punctuation() || "=,'/?".contains(c);
    text.chars().map(|c| if is_safe(c) { c.to_string() } else { format!("#{};", c as u32) }).collect()
}

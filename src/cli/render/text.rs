//! A tree as an outline, one line for each node.

use super::card::Card;

pub fn draw(title: &str, root: &Card) -> String {
    let mut out = format!("{title}\n");
    branch(&mut out, root, "", true);
    out
}

fn branch(out: &mut String, card: &Card, indent: &str, is_last: bool) {
    let (twig, trunk) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
    let notes = if card.notes.is_empty() { String::new() } else { format!("({})", card.notes.join(", ")) };
    let label = card.label.as_ref().map(|label| format!("-- {label}")).unwrap_or_default();
    let parts: Vec<&str> =
        [card.kind, &card.text, &notes, &label].into_iter().filter(|part| !part.is_empty()).collect();
    *out += &format!("{indent}{twig}{}\n", parts.join(" "));
    let indent = format!("{indent}{trunk}");
    for (place, child) in card.children.iter().enumerate() {
        branch(out, child, &indent, place + 1 == card.children.len());
    }
}

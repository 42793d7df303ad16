//! Keeps the table in `docs/nodes.md` true to the catalog.

use super::kind::{Absent, Attribute, Children, Kind};
use super::kinds;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/nodes.md");
const START: &str = "<!-- Generated from src/tree/kinds: BT_UPDATE=1 cargo test --lib reference -->\n";
const END: &str = "<!-- End of the generated part -->";

fn attribute(attribute: &Attribute, place: &str) -> String {
    let when = if attribute.every_tick { " (every tick)" } else { "" };
    let default = match attribute.absent {
        Absent::Refused => String::new(),
        Absent::Means { shown, .. } => format!(" Default: {shown}."),
    };
    format!("`{}`{place}{when}: {}{default}", attribute.name, attribute.summary)
}

fn row(kind: &Kind) -> String {
    let children = match kind.children {
        Children::None => "0",
        Children::One => "1",
        Children::Many => "1+",
    };
    let own = kind.attributes.iter().map(|own| attribute(own, ""));
    let attributes: Vec<_> = own.chain(kind.child_attribute.map(|asked| attribute(&asked, " on each child"))).collect();
    format!("| `{}` | {children} | {} | {} |\n", kind.names.join("`, `"), kind.summary, attributes.join("<br>"))
}

#[test]
fn the_page_lists_every_kind_as_it_is_declared() {
    let rows: String = kinds::ALL.iter().map(|kind| row(kind)).collect();
    let table = format!("\n| Node | Children | Rule | Attributes |\n|---|---|---|---|\n{rows}\n");
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let written = page.find(START).unwrap() + START.len()..page.find(END).unwrap();
    if std::env::var_os("BT_UPDATE").is_some() {
        std::fs::write(PAGE, [&page[..written.start], &table, &page[written.end..]].concat()).unwrap();
    } else {
        assert_eq!(page[written], table, "to rewrite the table, run `BT_UPDATE=1 cargo test --lib reference`");
    }
}

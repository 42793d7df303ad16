//! A tree as a picture that grows to the right, so that branches read from the top down, as they do in the file.

use super::card::Card;
use crate::cli::output::escape;
use crate::project::family::Family;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The text is monospaced, so that its width is known without a font. In pixels, as are the rest.
const COLUMN: usize = 8;
const LINE: usize = 18;
const PADDING: usize = 12;
const MARGIN: usize = 24;
const HEADING: usize = 40;
const ROW_GAP: usize = 12;
/// Between a node and its only child, and between a node and several.
const STEP: usize = 28;
const FORK: usize = 64;

/// Columns of text in the widest card.
const WRAP_AT: usize = 36;

/// Colours stand in attributes, which every viewer reads. This only adds a dark look where one is wanted.
const DARK: &str = "@media (prefers-color-scheme: dark) { .paper { fill: #14171e } .ink { fill: #e7eaf0 } \
    .note { fill: #a4adbd } .edge { stroke: #5a6477 } .card { fill: #1e232d } \
    .kind { filter: brightness(1.8) } }";

pub fn draw(title: &str, root: &Card) -> String {
    let root = Placed::new(root);
    let width = root.reach.max(title.width() * 11) + 2 * MARGIN;
    let height = root.band + HEADING + 2 * MARGIN;
    let (title, baseline) = (escape(title), MARGIN + 14);
    let mut out = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13">
<title>{title}</title>
<style>{DARK}</style>
<rect class="paper" width="{width}" height="{height}" rx="12" fill="#fff"/>
<text class="ink" x="{MARGIN}" y="{baseline}" font-size="18" font-weight="700" fill="#1b2230">{title}</text>
"##
    );
    root.draw(&mut out, MARGIN, MARGIN + HEADING);
    out + "</svg>\n"
}

#[derive(Clone, Copy)]
enum Line {
    Kind,
    Label,
    Text,
    Note,
}

struct Placed {
    family: Family,
    lines: Vec<(Line, String)>,
    width: usize,
    height: usize,
    /// The height of the strip that it and all below it have to themselves, and their width.
    band: usize,
    reach: usize,
    /// The height of its middle, from the top of its band.
    middle: usize,
    /// Each with the top of its band, from the top of this one.
    children: Vec<(usize, Placed)>,
}

impl Placed {
    fn new(card: &Card) -> Self {
        let texts = card.label.iter().map(|label| (Line::Label, label)).chain([(Line::Text, &card.text)]);
        let texts = texts.chain(card.notes.iter().map(|note| (Line::Note, note)));
        let mut lines = vec![(Line::Kind, card.kind.to_owned())];
        lines.extend(texts.flat_map(|(style, text)| wrap(text).into_iter().map(move |line| (style, line))));
        let width = lines.iter().map(|(_, line)| line.width()).max().unwrap_or(0) * COLUMN + 2 * PADDING;
        let height = lines.len() * LINE + PADDING;
        let (mut children, mut next) = (Vec::new(), 0);
        for child in card.children.iter().map(Self::new) {
            let top = next;
            next += child.band + ROW_GAP;
            children.push((top, child));
        }
        let ends = [children.first(), children.last()].map(|end| end.map_or(0, |(top, child)| top + child.middle));
        let between = (ends[0] + ends[1]) / 2;
        // A card that is taller than its children pushes them down.
        let shift = (height / 2).saturating_sub(between);
        children.iter_mut().for_each(|(top, _)| *top += shift);
        let middle = between + shift;
        let band = (middle + height / 2).max((next + shift).saturating_sub(ROW_GAP));
        let reach = width + children.iter().map(|(_, child)| gap(children.len()) + child.reach).max().unwrap_or(0);
        Self { family: card.family, lines, width, height, band, reach, middle, children }
    }

    fn draw(&self, out: &mut String, left: usize, top: usize) {
        self.draw_card(out, left, top + self.middle - self.height / 2);
        let (from, to) = (left + self.width, left + self.width + gap(self.children.len()));
        for (offset, child) in &self.children {
            let (start, end, bend) = (top + self.middle, top + offset + child.middle, (from + to) / 2);
            let path = match start.abs_diff(end).min(20) / 2 {
                0 => format!("M{from} {start}L{to} {end}"),
                radius => {
                    let (sign, turn) = if end > start { ("", end - radius) } else { ("-", end + radius) };
                    let corner = bend - radius;
                    format!(
                        "M{from} {start}H{corner}q{radius} 0 {radius} {sign}{radius}V{turn}q0 {sign}{radius} {radius} {sign}{radius}H{to}"
                    )
                }
            };
            *out +=
                &format!("<path class=\"edge\" d=\"{path}\" fill=\"none\" stroke=\"#a9b2c1\" stroke-width=\"1.5\"/>\n");
            child.draw(out, to, top + offset);
        }
    }

    fn draw_card(&self, out: &mut String, x: usize, y: usize) {
        let ([class, strong, pale], Self { width, height, .. }) = (self.family.look(), self);
        let dashes = if self.family == Family::SubTree { r#" stroke-dasharray="5 3""# } else { "" };
        *out += &format!(
            r#"<g class="{class}"><rect class="card" x="{x}" y="{y}" width="{width}" height="{height}" rx="8" fill="{pale}" stroke="{strong}" stroke-width="1.25"{dashes}/>"#
        );
        for (row, (style, line)) in self.lines.iter().enumerate() {
            let look = match style {
                Line::Kind => format!(r#"class="kind" fill="{strong}" font-weight="700" font-size="12""#),
                Line::Label => r##"class="ink" fill="#1b2230" font-style="italic""##.into(),
                Line::Text => r##"class="ink" fill="#1b2230""##.into(),
                Line::Note => r##"class="note" fill="#566173" font-size="12""##.into(),
            };
            let (x, y) = (x + PADDING, y + PADDING / 2 + row * LINE + 13);
            *out += &format!(r#"<text x="{x}" y="{y}" {look}>{}</text>"#, escape(line));
        }
        *out += "</g>\n";
    }
}

fn gap(children: usize) -> usize {
    if children > 1 { FORK } else { STEP }
}

/// Breaks at a space where it can. Chinese text and long names have none.
fn wrap(mut text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut columns = 0;
        let overflow = text.find(|c: char| {
            columns += c.width().unwrap_or(0);
            columns > WRAP_AT
        });
        let break_at = |at: usize| if text[at..].starts_with(' ') { at } else { text[..at].rfind(' ').unwrap_or(at) };
        let (line, rest) = text.split_at(overflow.map_or(text.len(), break_at));
        lines.push(line.to_owned());
        text = rest.trim_start();
    }
    lines
}

//! Says what a text is that could not be read as XML, where one cause explains all its problems.

use super::attributes::Fault;

pub fn describe(text: &str) -> Option<Fault> {
    conflict(text).or_else(|| json(text))
}

/// The first of the lines that git leaves around the two sides of a merge.
fn conflict(text: &str) -> Option<Fault> {
    let marker = |sign: &str| {
        let starts_line = |&(at, _): &(usize, &str)| at == 0 || text[..at].ends_with(['\n', '\r', '\u{FEFF}']);
        text.match_indices(sign).find(starts_line).map(|(at, _)| at..at + sign.len())
    };
    let first = ["<<<<<<<", "=======", ">>>>>>>"].map(marker).into_iter().flatten().min_by_key(|range| range.start)?;
    // A row of equals signs alone is as likely to be a rule in a comment.
    let opening = marker("<<<<<<<").or_else(|| marker(">>>>>>>").map(|_| first))?;
    let message = "the file has git's conflict markers, from a merge that is not finished; \
                   keep the side that you want, and delete the lines with `<<<<<<<`, `=======` and `>>>>>>>`";
    Some((opening, message.into()))
}

fn json(text: &str) -> Option<Fault> {
    let content = text.trim_start_matches('\u{FEFF}').trim_ascii();
    if !(content.starts_with(['{', '[']) && content.ends_with(['}', ']'])) {
        return None;
    }
    let has = |key: &str| content.contains(&format!("\"{key}\""));
    let what = if has("custom_nodes") || (has("root") && (has("nodes") || has("children"))) {
        "JSON, like a tree of behavior3, whose format is not read; build the tree anew"
    } else {
        "JSON, but a tree file is XML; write the tree"
    };
    let start = text.find(['{', '['])?;
    Some((start..start + 1, format!("this file is {what} as a `BehaviorTemplate` in a `Root`")))
}

mod chosen;
mod declared;
mod identity;
mod limits;
mod mistakes;
mod parameters;
mod projects;
mod subtrees;
mod values;
mod warnings;

use crate::tree::testing::{ANY, file, headlines, template};
use crate::tree::{Compiled, Options, Project, Select};

const GO: &str = r#"<Action behavior="Go"/>"#;

fn project(files: &[(&str, &str)], entries: usize) -> Project {
    let mut project = Project::new();
    files[..entries].iter().for_each(|(path, _)| _ = project.open(path));
    let text = |path: &str| files.iter().find(|file| file.0 == path).map(|file| file.1.into());
    project.read_with(|path| text(path).ok_or("no such file".into()));
    project
}

/// Loads the first file's first template.
fn one(files: &[(&str, &str)], options: &Options) -> (Compiled, Vec<String>) {
    compile(&project(files, 1), Select::One { file: 0, name: None }, options)
}

fn all(files: &[(&str, &str)]) -> (Compiled, Vec<String>) {
    compile(&project(files, files.len()), Select::All, &ANY)
}

fn compile(project: &Project, what: Select, options: &Options) -> (Compiled, Vec<String>) {
    let compiled = project.compile(what, options);
    let problems = headlines(project, &compiled);
    (compiled, problems)
}

fn problems(xml: &str) -> Vec<String> {
    one(&[("t.xml", xml)], &ANY).1
}

/// There is just one problem, and it says this.
#[track_caller]
fn assert_only(problems: &[String], part: &str) {
    assert!(matches!(problems, [only] if only.contains(part)), "expected only {part:?} in {problems:#?}");
}

/// Lines of `text => part of its only message`, with `%` for an action. Only a warning lets the tree load.
fn check_messages(table: &str, options: &Options, into_file: impl Fn(&str) -> String) {
    let mut wrong = Vec::new();
    for (text, part) in table.trim().lines().map(|line| line.trim().rsplit_once(" => ").unwrap()) {
        let (compiled, problems) = one(&[("t.xml", &into_file(&text.replace('%', GO)))], options);
        let is_said =
            if part == "sound" { problems.is_empty() } else { matches!(&problems[..], [it] if it.contains(part)) };
        let loads = part == "sound" || part.contains("warning");
        wrong
            .extend((!is_said || compiled.trees.len() != usize::from(loads)).then(|| format!("{text}: {problems:#?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// A file whose first template, `T`, has these nodes from line 2, and which ends with `rest`.
fn file_with(nodes: &str, variables: &str, rest: &str) -> String {
    file(nodes, variables).replace("</Root>", &format!("{rest}</Root>"))
}

fn root(content: &[&str]) -> String {
    format!("<Root>{}</Root>", content.concat())
}

fn include(path: &str) -> String {
    format!(r#"<Include filename="{path}"/>"#)
}

fn subtree(name: &str) -> String {
    format!(r#"<SubTree template="{name}"/>"#)
}

fn variable(name: &str, ty: &str) -> String {
    format!(r#"<Variable name="{name}" type="{ty}"/>"#)
}

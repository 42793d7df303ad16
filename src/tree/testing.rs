//! Trees from text, for tests.

use super::{Compiled, Options, Project, Select, Tree};

pub const ANY: Options = Options { catalog: None, scripts: true, constants: &[] };

/// A file with one template, `T`, whose nodes begin on line 2.
pub fn file(nodes: &str, variables: &str) -> String {
    format!("<Root>{}</Root>", template("T", &format!("\n{nodes}\n"), variables))
}

pub fn template(name: &str, nodes: &str, variables: &str) -> String {
    format!(
        "<BehaviorTemplate name=\"{name}\"><BehaviorTree>{nodes}</BehaviorTree>\
         <BlackBoard>{variables}</BlackBoard></BehaviorTemplate>"
    )
}

/// The first template of a file that has no errors.
pub fn load(xml: &str) -> Tree {
    let mut project = Project::new();
    let file = project.open_text("t.xml", xml.as_bytes());
    let mut compiled = project.compile(Select::One { file, name: None }, &ANY);
    compiled.trees.pop().unwrap_or_else(|| panic!("{:#?}", headlines(&project, &compiled)))
}

/// The first line of each diagnostic.
pub fn headlines(project: &Project, compiled: &Compiled) -> Vec<String> {
    let rendered = compiled.diagnostics.iter().map(|diagnostic| diagnostic.render(project.sources()));
    rendered.map(|text| text.lines().next().unwrap_or_default().to_owned()).collect()
}

mod brute_force;
mod game;
mod generate;
mod messages;

use crate::tree::{Options, Project, Select, Tree};

const VARIABLES: &str = r#"<Variable name="a" type="bool"/><Variable name="b" type="bool"/><Variable name="n" type="int"/>
    <Variable name="f" type="float"/><Variable name="s" type="string"/><Variable name="o" type="object"/>
    <Variable name="mood" type="string" values="calm wary alert"/><Constant name="hard" type="bool"/>
    <Variable name="seen" type="bool" sensor="Seen"/><Variable name="hit" type="trigger"/>"#;

const DECLARED: &str = r#"<Event name="noise" keep="0.5"><Field name="loud" type="float"/></Event>
    <Function name="ask" type="bool"/><Function name="far" takes="float" type="float"/>"#;

/// Compiles the first template of a file.
fn load(templates: &str) -> Tree {
    let mut project = Project::new();
    let file = project.open_text("t.xml", format!("<Root>{templates}{DECLARED}</Root>").as_bytes());
    let mut compiled =
        project.compile(Select::One { file, name: None }, &Options { catalog: None, scripts: true, constants: &[] });
    compiled.trees.pop().unwrap_or_else(|| panic!("{templates}\n{:?}", compiled.diagnostics))
}

fn template(name: &str, nodes: &str, variables: &str) -> String {
    format!(
        r#"<BehaviorTemplate name="{name}"><BehaviorTree>{nodes}</BehaviorTree><BlackBoard>{variables}</BlackBoard></BehaviorTemplate>"#
    )
}

fn when(expression: &str, child: &str) -> String {
    format!(r#"<Condition expression="{expression}">{child}</Condition>"#)
}

const ACT: &str = r#"<Action behavior="A"/>"#;

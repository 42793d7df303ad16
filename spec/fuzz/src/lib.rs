//! What the fuzz targets share, besides `behavior_tree::testing`.

use behavior_tree::tree::{Compiled, Options, Project, Select};

pub const ANY: Options = Options { catalog: None, scripts: true, constants: &[] };

/// Compiles a file's first template, and renders its problems.
pub fn load(xml: &str) -> Compiled {
    let mut project = Project::new();
    let file = project.open_text("t.xml", xml.as_bytes());
    let compiled = project.compile(Select::One { file, name: None }, &ANY);
    compiled.diagnostics.iter().for_each(|diagnostic| _ = diagnostic.render(project.sources()));
    compiled
}

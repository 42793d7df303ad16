//! `behavior-tree render`: a picture of one template, as SVG, text or Mermaid.

mod card;
mod mermaid;
mod svg;
mod text;

use super::output::{Outcome, print};
use crate::project::disk;
use crate::project::problem::Problem;
use behavior_tree::tree::{Options, Project, Select, paths};
use card::Card;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A tree file
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Svg)]
    format: Format,
    /// The template to draw [default: the file's first]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Draw the nodes of subtrees too
    #[arg(long)]
    expand: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    Text,
    Mermaid,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut project = Project::new();
    let file = project.open(&arguments.file.to_string_lossy());
    project.read_with_real_paths(|path| disk::read(path), paths::real);
    let chosen = Select::One { file, name: arguments.template.as_deref() };
    let compiled = project.compile(chosen, &Options { catalog: None, scripts: true, constants: &[] });
    let Some(tree) = compiled.trees.first() else {
        let errors = compiled.diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error());
        let messages: String = errors.map(|error| Problem::new(error, project.sources()).to_string()).collect();
        return Err(messages.trim_end().into());
    };
    let (title, root) = (card::one_line(&tree.name), Card::new(tree, 0, arguments.expand));
    print(&match arguments.format {
        Format::Svg => svg::draw(&title, &root),
        Format::Text => text::draw(&title, &root),
        Format::Mermaid => mermaid::draw(&title, &root),
    })?;
    Ok(ExitCode::SUCCESS)
}

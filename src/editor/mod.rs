//! `behavior-tree edit`: a server on the loopback interface, and the page that it gives the browser.
//!
//! The program holds the files, their unsaved edits and the history; the page only shows them and asks for changes.
//! That costs a request for each edit. In return there is no second parser, checker or ticker, and a page that is
//! reloaded or closed loses nothing.

mod assets;
mod check;
mod comparison;
mod debug;
mod edits;
mod fixes;
mod folder;
mod json;
mod links;
mod loading;
#[cfg(all(test, feature = "page-types"))]
mod page_types;
mod recovery;
mod routes;
mod scenarios;
mod scope;
mod server;
mod state;
#[cfg(test)]
mod tests;
mod ticket;
mod trial;
mod uses;
mod view;
mod vocabulary;
mod workspace;

use folder::Folder;
use server::Listening;
use state::{Editor, lock};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that holds the trees
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The port to listen on [default: 7420, or any free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let recovery_directory = std::env::home_dir().map(|home| home.join(".behavior-tree").join("unsaved"));
    let editor = Arc::new(Editor::new(Folder::open(&arguments.folder)?, recovery_directory));
    let recoverable = lock(&editor.editing).recovery.offer();
    let Listening { server, address, ticket_address } =
        server::start(editor.clone(), arguments.port, !arguments.no_open)?;
    guard_unsaved_work(editor);
    anstream::println!("Editing {} at\n\n  {address}\n\nPress Ctrl+C to stop.", arguments.folder.display());
    if let Some(recoverable) = recoverable {
        anstream::println!("The page offers unsaved edits to {} from an earlier run.", recoverable.paths.join(", "));
    }
    if ticket_address.is_some_and(|address| open::that_detached(address).is_err()) {
        anstream::eprintln!("No browser could be started; open that address in one.");
    }
    server.join().map(|()| ExitCode::SUCCESS).map_err(|error| error.to_string())
}

/// The first Ctrl+C only warns if there are unsaved edits.
fn guard_unsaved_work(editor: Arc<Editor>) {
    let mut warned_at = None;
    // If there can be no handler, Ctrl+C simply stops the program.
    let _ = ctrlc::set_handler(move || {
        let workspace = &lock(&editor.editing).workspace;
        let unsaved: Vec<_> = workspace.unsaved().collect();
        if unsaved.is_empty() || warned_at.replace(workspace.revision) == Some(workspace.revision) {
            std::process::exit(0);
        }
        let names = unsaved.join(", ");
        anstream::eprintln!("\nThere are unsaved edits in {names}. Save them in the page, or press Ctrl+C again.");
    });
}

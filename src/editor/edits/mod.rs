//! The changes that the page may ask for. Each is one step of a tab's history, in however many files.

mod cleanup;
mod declarations;
mod extract;
pub mod files;
pub mod includes;
pub mod numbers;
mod perform;
mod rename;
mod request;
mod scenarios;
mod scripts;
mod subject;

pub use perform::{copy, perform};
pub use request::{Destination, Edit};

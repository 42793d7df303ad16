//! The changes that the page may ask for. Each is one step of a tab's history, in however many files.

mod cleanup;
pub mod files;
pub mod includes;
mod perform;
mod rename;
mod request;
mod subject;

pub use perform::{copy, perform};
#[cfg(all(test, feature = "page-types"))]
pub use request::Edit;

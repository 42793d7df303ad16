//! "Try it": the page's side of a [`Trial`](crate::trial::Trial).

mod controls;
mod routes;
pub mod view;

pub use routes::Trials;

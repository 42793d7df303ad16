//! The core of the `behavior_tree` Lua module and of the `behavior-tree` program.
//!
//! Each part uses only those declared before it. This Rust interface is internal and changes freely.

#![deny(unsafe_code)]

// The parser that pest generates without its `std` feature asks for this by name.
extern crate alloc;

pub mod diagnostic;
mod hints;
pub mod limits;
pub mod lookalike;
pub mod random;
pub mod source;
pub mod squad;
pub mod suggest;
pub mod value;

pub mod expression;

pub mod document;

pub mod tree;

pub mod analysis;

pub mod plan;

pub mod describe;

pub mod machine;

pub mod persist;

pub mod explain;

pub mod debug;

#[cfg(any(test, all(feature = "test-hooks", not(feature = "module"))))]
pub mod testing;

#[cfg(feature = "module")]
#[allow(unsafe_code)]
mod binding;

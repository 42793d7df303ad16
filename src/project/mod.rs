//! A folder on disk, loaded and checked: what the program's commands share.

pub mod disk;
pub mod family;
pub mod loads;
pub mod problem;
pub mod review;
mod scripts;

//! A folder on disk, loaded and checked: what the program's commands share.

pub mod disk;
pub mod family;
pub mod loads;
pub mod planned;
pub mod problem;
pub mod review;
pub mod runnable;
mod scripts;

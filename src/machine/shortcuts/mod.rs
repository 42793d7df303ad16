//! Ways to end a tick sooner, with the requests and the state that the traversal would have given.
//!
//! Only `ticker` and `acting` call them. `docs/architecture.md` has the figure that pays for each, and `testing::Pair` compares
//! ticks with them and without.

pub mod cache;
pub mod steady;

//! Finds that a whole board repeats, so that the rest of a run can be skipped.
//!
//! `search` suspects a cycle from two equal checksums. That is only a `candidate`, which is proven cell
//! by cell and then traced back to its first generation. `tracker` does the one on the board's thread and
//! the other on its own. Ages count from the start of a search, and an edit starts a new one.

mod candidate;
mod search;
#[cfg(test)]
mod tests;
mod tracker;

pub use tracker::{CycleTracker, Origin, Settled};

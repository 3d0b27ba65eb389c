//! The letters by which RLE names more than two states.
//!
//! `A` to `X` are the states 1 to 24. A prefix from `p` to `y` adds 24 for each step of it.

/// The states that one letter can stand for: `A` to `X`.
pub const LETTERS: u8 = 24;

//! Prison cells after N days.
//!
//! `row` steps a row, finds its cycle and leaps. `answer` puts the result into words, with the `figures`.
//! `atlas` maps all rows of one width.

mod answer;
mod atlas;
mod figures;
mod row;
#[cfg(test)]
mod tests;

pub use answer::{CELLS_SHOWN, PrisonAnswer, explain_skip};
pub use row::{MAX_CELLS, Row};

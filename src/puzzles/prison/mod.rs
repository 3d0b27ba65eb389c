//! Prison cells after N days.
//!
//! `row` steps a row, finds its cycle and leaps. `answer` puts the result into words, with a picture of the `days`.
//! `atlas` finds where all rows of one width lead, and `map` draws that.

mod answer;
mod atlas;
mod days;
mod map;
mod row;
#[cfg(test)]
mod tests;

pub use answer::{CELLS_SHOWN, PrisonAnswer, explain_skip};
pub use row::{MAX_CELLS, Row};

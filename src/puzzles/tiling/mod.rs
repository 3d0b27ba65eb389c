//! Tilings of a strip by trominoes and dominoes.
//!
//! A `question` is counted by a `transfer` matrix, or by the `recurrence` that follows from it, and
//! `enumeration` checks both by trying every tiling. `answer` puts the results into words, with the `figures`
//! and the diagram of the `states`.

mod answer;
mod enumeration;
mod error;
mod figures;
mod pieces;
mod question;
mod recurrence;
mod states;
mod strip;
#[cfg(test)]
mod tests;
mod transfer;

pub use answer::{Checked, Drawing, Pick, TilingAnswer, table_of_counts};
pub use error::MAX_HEIGHT;
pub use pieces::Pieces;
pub use question::{DEFAULT_MODULUS, Question};
pub use recurrence::Recurrence;
pub use strip::Strip;

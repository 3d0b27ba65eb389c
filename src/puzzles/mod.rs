//! The two calculators: their mathematics, their answers in words, and their figures as plain shapes.
//!
//! Each has an `answer` module, which is where to start. All long work takes a `Progress`, and can only
//! fail by being cancelled.

mod figure;
pub mod prison;
pub mod tiling;

pub use figure::{Figure, Ink, Mark, Position};

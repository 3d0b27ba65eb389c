//! The mathematics of the two calculators.

pub mod prison;
mod profile;
pub mod tiling;

//! What the dense engines share: the CPU engine, the GPU engine and the reference.
//!
//! `interface` has the trait that each of them implements, and `adapter` turns that into an `Engine`.
//! The rest is written once for all three: the box on an unbounded grid, walks over all cells, the
//! comparison with the reference after every pass, and timing.

mod adapter;
mod areas;
mod bands;
pub mod compare;
mod factory;
mod growing;
mod interface;
mod near;
mod stride;
mod timing;

pub use adapter::DenseEngine;
pub use areas::{move_by_bands, paint_by_masks};
pub use bands::bands;
#[cfg(test)]
pub use bands::copy_cells;
pub use factory::Factory;
pub use growing::{generations_to_rim, roomy_box};
pub use interface::{Dense, Flat, advance_by};
pub use near::NearEngine;
pub use stride::{LONGEST_ODD_PASS, LONGEST_PASS, Stride, reach_of_pass};
pub use timing::{Timing, time_soup};

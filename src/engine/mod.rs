//! The engines that own and step a board's cells, and the choice among them.
//!
//! Read `interface` first: `Engine` is all that the floors above see of one. `kind` is the list of
//! engines, `choice` the one function that picks from it, and `stepper` keeps a board on the engine that
//! was picked, with `review` and `experience` to check the guess, and `race` to try HashLife. `cpu`, `gpu`, `reference`
//! and `hashlife` are the engines themselves, and `dense` is what the first three share.

mod check;
mod choice;
mod counting;
mod cpu;
mod dense;
mod error;
mod experience;
mod gates;
pub mod gpu;
mod hardware;
mod hashlife;
mod interface;
mod kind;
mod lost;
mod making;
mod memory;
mod notice;
mod pace;
mod picture;
pub mod preparation;
mod race;
mod raster;
mod reference;
mod review;
mod setup;
mod stepper;
#[cfg(test)]
pub mod tests;
mod workload;

pub use check::{
    Audit, Check, Comparison, Flip, Last, MAX_SAMPLES, Mismatch, Report, SAMPLE_SIDE, Start, reference_area,
};
pub use cpu::{Cpu, pool};
pub use dense::{Factory, Timing, time_soup};
pub use error::{EngineError, Shortage};
pub use hardware::Hardware;
pub use interface::{Engine, Summary, advance_exactly, read_each, read_near, same_cells};
pub use kind::{DeviceClass, EngineChoice, EngineKind};
pub use memory::{Claim, Memory, ensure_host_has};
pub use notice::EngineNotice;
pub use pace::Pace;
pub use picture::{Picture, Shades, View};
pub use race::Reason;
pub use raster::Raster;
pub use setup::Setup;
pub use stepper::Stepper;
pub use workload::OPEN_ENDED;

pub(in crate::engine) use picture::NearView;
pub(in crate::engine) use workload::{Cost, Workload};

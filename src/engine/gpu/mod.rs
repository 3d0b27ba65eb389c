//! The GPU engine: one bit a cell and plane, in two sets of storage buffers used ping-pong.
//!
//! `context` is an open device, and `board` a board on it. All work on a board is kernels, which `batcher`
//! submits a few milliseconds at a time and believes only on a receipt. Cells reach the host only through
//! `transfer`: stepping, counting, drawing, moving and growing all stay on the device.

mod adapter;
mod baseline;
mod batcher;
mod board;
mod by_cells;
mod context;
mod cost;
#[cfg(test)]
mod faults;
mod gather;
mod gl_lock;
mod jobs;
mod kernel;
mod layout;
mod loaded_rule;
mod margins;
mod pacer;
mod pass;
mod picture;
mod pipeline_cache;
mod pyramid;
mod readback;
mod rule_text;
mod schedule;
mod shaders;
mod shades;
mod shield;
mod sleep;
mod soundness;
mod straight;
mod submission;
mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod transfer;
mod tuner;
mod tuning;
mod wake;

pub use adapter::{Adapter, Candidate, computing_candidates, first_that_serves};
pub use baseline::time_baseline;
pub use board::GpuEngine;
pub use context::{Gpu, RESET_TIME};
pub use shades::GpuShades;
pub use shield::{hush_shielded_panics, shielded};
pub use soundness::{CHECKED_GENERATIONS, CHECKED_SIZE, checked_for};
pub use tuner::{Tuned, remembered_variant, speed_of, tune};
pub use tuning::{Tuning, Variant};

pub(super) use cost::{GpuSpeed, Latency};
pub(super) use gl_lock::Buffer;
pub(super) use kernel::Kernel;
pub use shaders::{Shader, shaders_of};
pub(super) use tuning::StripWidth;

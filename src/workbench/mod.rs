//! The open document: how a board comes to be, and the state and actions of the window.

mod action;
pub mod bench;
mod board;
mod calculators;
mod controller;
mod error;
mod forecast;
pub mod numbers;
mod plan;
mod recipe;
mod runner;
mod scene;
mod source;
mod speed;
mod state;
mod task;
#[cfg(test)]
pub mod tests;

pub use crate::engine::EngineChoice;
pub use crate::engine::verify::{MAX_SAMPLES, SAMPLE_SIDE};
pub use crate::formats::Format;
pub use crate::render::{Camera, Canvas, Pixel, Theme};
pub use action::{Action, FilePurpose};
pub use board::{Board, Settled, Setup, check_destination};
pub use calculators::{PrisonAnswer, TilingAnswer};
pub use controller::Workbench;
pub use error::{Error, name_of};
pub use forecast::Forecast;
pub use plan::Plan;
pub use recipe::{Recipe, Room};
pub use runner::{Document, Stepping, Verdict};
pub use source::Source;
pub use speed::Speed;
pub use state::{Benchmark, JobKind, Journey, Notice, State, Verification};

/// Called from any thread when the workbench has news to poll.
pub type Waker = std::sync::Arc<dyn Fn() + Send + Sync>;

/// What the window is asked to open, and on what.
pub struct Launch {
    pub recipe: Recipe,
    pub engine: EngineChoice,
    pub adapter: Option<String>,
    pub limit: crate::engine::MemoryLimit,
}

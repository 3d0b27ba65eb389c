//! The open document: how a board comes to be, and the state and actions of the window.

mod action;
mod board;
mod calculators;
mod controller;
mod error;
pub mod numbers;
mod recipe;
mod runner;
mod scene;
mod source;
mod speed;
mod state;
#[cfg(test)]
pub mod tests;

pub use crate::engine::verify::{MAX_SAMPLES, SAMPLE_SIDE};
pub use crate::render::{Camera, Canvas, Pixel, Theme};
pub use action::{Action, FilePurpose};
pub use board::{Board, check_destination};
pub use calculators::{PrisonAnswer, TilingAnswer};
pub use controller::Workbench;
pub use error::Error;
pub use recipe::{Plan, Recipe, Room};
pub use runner::{Document, Verdict};
pub use source::Source;
pub use speed::Speed;
pub use state::{JobKind, Notice, State, Verification};

/// Called from any thread when the workbench has news to poll.
pub type Waker = std::sync::Arc<dyn Fn() + Send + Sync>;

//! The open document: how a board comes to be, and the state and actions of the window.

mod action;
mod autosave;
pub mod bench;
mod board;
pub mod calculators;
mod checkpoint;
mod closer;
mod controller;
pub mod doctor;
mod editor;
mod error;
mod forecast;
mod history;
mod home;
mod identity;
pub mod library;
mod marathon;
pub mod numbers;
mod plan;
mod populations;
mod recipe;
mod request;
mod runner;
mod salvage;
mod scene;
mod settings;
mod shoot;
mod signals;
mod source;
mod speed;
mod state;
mod task;
#[cfg(test)]
pub mod tests;

pub use crate::engine::EngineChoice;
pub use crate::engine::verify::Last;
pub use crate::engine::verify::{MAX_SAMPLES, SAMPLE_SIDE};
pub use crate::engine::{Raster, View};
pub use crate::render::{Camera, Canvas, Figure, Pixel, Theme};
pub use action::{Action, Answer, Dialog, FilePurpose, Scope};
pub use autosave::{Leftover, usual_folder as autosave_folder};
pub use board::{Board, Save, Settled, Setup};
pub use checkpoint::{Beginning, Checkpoint};
pub use closer::Closer;
pub use controller::{Wish, Workbench};
pub use editor::{EditAction, Editor, PasteMode, Tool, Turn};
pub use error::{Error, name_of};
pub use forecast::Forecast;
pub use history::{BUDGET as KEYFRAME_BUDGET, Destination, Timeline, Unsaved};
pub use home::Home;
pub use identity::Identity;
pub use marathon::Marathon;
pub use plan::Plan;
pub use populations::Populations;
pub use recipe::{Recipe, Room};
pub use request::{FileRequest, Input, OpenRequest, Query, SaveRequest};
pub use runner::{Document, Stepping, Verdict};
pub use salvage::salvage;
pub use settings::{Settings, Switch};
pub use shoot::{Framing, Shoot};
pub use signals::on_ending;
pub use source::Source;
pub use speed::Speed;
pub use state::{JobKind, Journey, Notice, State, Trial, TrialKind, Verification};

/// Called from any thread when the workbench has news to poll.
pub type Waker = std::sync::Arc<dyn Fn() + Send + Sync>;

/// What the window is asked to open, and on what.
pub struct Launch {
    pub recipe: Recipe,
    /// A file to open over that board, about which the user has to be asked.
    pub request: Option<OpenRequest>,
    pub engine: EngineChoice,
    pub adapter: Option<String>,
    pub limit: crate::engine::MemoryLimit,
}

//! Everything that a user can ask of the window.

use super::{EngineChoice, Notice, Recipe, Speed};
use crate::life::{Grid, Rule};
use crate::render::{Canvas, Pixel};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    ToggleRun,
    /// A key that is `held` adds no step while one is still owed.
    Step {
        held: bool,
    },
    Reset,
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Shows or hides the prompt for a generation.
    AskGeneration(bool),
    GoTo(u128),
    /// Stops on the way to a generation.
    CancelJourney,
    SetRule(Rule),
    /// Makes a new board of the present cells.
    Regrid(Rule, Grid),
    ToggleHexagons,

    ChooseEngine(EngineChoice),
    SetSkipping(bool),
    ToggleAwake,
    SetPauseWhenSettled(bool),
    StartBenchmark,
    CancelBenchmark,
    CloseBenchmark,

    FitLife,
    FitBoard,
    /// Magnifies about a pixel, or else about the middle.
    Zoom {
        factor: f64,
        about: Option<Pixel>,
    },
    Pan(Pixel),
    SetCanvas(Canvas),

    /// Starts a stroke. It erases if this cell is alive, and otherwise draws.
    PenDown(Pixel),
    PenTo(Pixel),

    NewBoard(Box<Recipe>),
    /// Asks for the system's file dialog.
    Choose(FilePurpose),
    /// Shows or hides the plain prompt for a path, for systems without a file dialog.
    Prompt(Option<FilePurpose>),
    UseFile(FilePurpose, PathBuf),
    /// Asks the system for the clipboard's text, which comes back as `OpenText`.
    OpenClipboard,
    OpenText(String),
    CancelJob,
    Dismiss(Notice),

    Verify {
        generations: u64,
        samples: Option<u32>,
        plant_fault: bool,
    },
    CancelVerify,
    /// Goes back from a difference to the user's own board.
    CloseDifference,

    AskPrison {
        cells: String,
        days: String,
    },
    AskTiling {
        length: String,
    },

    Quit,
}

impl Action {
    /// Whether this is one of a stream that comes with every frame of a gesture.
    pub fn is_continuous(&self) -> bool {
        matches!(
            self,
            Self::Zoom { .. } | Self::Pan(_) | Self::SetCanvas(_) | Self::PenTo(_) | Self::SetSpeed(_)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    Save,
}

//! What passes between the window's thread and the board's.

use crate::engine::verify::{Check, Report};
use crate::engine::{Engine, EngineError, Picture, View, Watch};
use crate::life::{Cell, Census, World};
use crate::workbench::{Error, Recipe, Speed};
use std::path::PathBuf;

pub enum Command {
    /// These four are jobs: each is answered by one `Event::JobDone`, in order.
    Load(Box<Recipe>, Watch),
    Open(PathBuf, Watch),
    Save(PathBuf, Watch),
    Reset(Watch),

    /// `None` pauses.
    Play(Option<Speed>),
    Step {
        held: bool,
    },
    PenDown(Cell),
    PenTo(Cell),
    /// Asks for one picture of this view, as soon as there is something new to show in it.
    Look(View),

    Verify(Check, Watch),
    /// From the thread that did the check.
    Verified(Box<Checked>),
    CloseDifference,
    Quit,
}

pub struct Checked {
    pub outcome: Result<Verdict, EngineError>,
    /// The copy that was checked, where the check left it.
    pub engine: Box<dyn Engine>,
    pub watch: Watch,
}

pub enum Event {
    Loaded(Box<Document>),
    JobDone(Result<(), Error>),
    Notice(String),
    /// Stepping or drawing failed, and play has stopped.
    Failed(Error),
    Progress {
        generation: u128,
        rate: Option<f64>,
    },
    Counted {
        generation: u128,
        census: Census,
    },
    Pictured(Option<Picture>),
    Verified(Result<Verdict, EngineError>),
}

/// The facts of the open board that do not change while it plays.
#[derive(Clone, Debug)]
pub struct Document {
    pub name: String,
    pub world: World,
    pub comments: Vec<String>,
    pub bytes: u128,
    pub opening: Opening,
}

/// How a board first appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// Running, close up.
    Scene,
    /// Running, whole.
    Soup,
    /// Paused, around these cells or else whole.
    Still(Option<crate::life::Rect>),
}

/// The result of a check in the window.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub report: Report,
    /// The generation at which it started.
    pub start: u128,
    pub planted: bool,
}

impl Verdict {
    /// The generation at which it ended.
    pub fn end(&self) -> u128 {
        self.start + u128::from(self.report.generations)
    }
}

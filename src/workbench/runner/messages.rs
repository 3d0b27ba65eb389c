//! What passes between the window's thread and the board's.

use super::{Operation, Study};
use crate::engine::verify::{Check, Report};
use crate::engine::{Engine, EngineChoice, EngineError, Machine, Picture, Raster, View, Watch};
use crate::formats::Comments;
use crate::life::{Cell, Census, Grid, Rect, Rule};
use crate::workbench::editor::{Floating, Ink};
use crate::workbench::{
    Destination, Error, Identity, Leftover, OpenRequest, Recipe, SaveRequest, Settled, Speed, Timeline,
};
use std::path::PathBuf;

pub enum Command {
    /// These nine are jobs: each is answered by one `Event::JobDone`, in order.
    Load(Box<Recipe>, Watch),
    Open(Box<OpenRequest>, Watch),
    Regrid(Rule, Grid, Watch),
    Save(SaveRequest, Watch),
    Travel(Destination, Watch),
    Operate(Box<Operation>, Watch),
    Study(Box<Study>, Watch),
    ChooseEngine(EngineChoice, Watch),
    Recover(Box<Leftover>, Watch),
    AutosaveIn(PathBuf),
    /// Wakes the runner, which has been sent new hardware.
    Renewed,

    /// `None` pauses.
    Play(Option<Speed>),
    Step {
        held: bool,
    },
    /// Plays flat out to a generation. The runner cancels the watch when that ends, for any reason.
    GoTo(u128, Watch),
    SetRule(Rule),
    SetSkipping(bool),
    SetPauseWhenSettled(bool),
    /// Whether each picture is to come with what is awake in it.
    ShowAwake(bool),
    ShowMap(bool),
    KeepChecking(bool),
    PenDown(Cell, Ink),
    PenTo(Cell),
    /// Ends a stroke or a scrub, as a step of undo.
    Release,
    /// Asks for the state of a cell.
    Pick(Cell),
    /// Asks for one picture of this view, as soon as there is something new to show in it.
    Look(View),

    Verify(EngineChoice, Check, Watch),
    /// From the thread that did the check.
    Verified(Box<Checked>),
    CloseDifference,
    /// With whether the user has chosen to, and so has had the chance to save.
    Quit {
        is_chosen: bool,
    },
}

impl Command {
    /// What cancels it, if it may keep the runner for long.
    pub fn watch(&self) -> Option<&Watch> {
        match self {
            Self::Load(_, watch)
            | Self::Open(_, watch)
            | Self::Regrid(.., watch)
            | Self::Save(_, watch)
            | Self::Travel(_, watch)
            | Self::Operate(_, watch)
            | Self::Study(_, watch)
            | Self::ChooseEngine(_, watch)
            | Self::Recover(_, watch)
            | Self::GoTo(_, watch)
            | Self::Verify(.., watch) => Some(watch),
            _ => None,
        }
    }

    /// Whether there may be unsaved edits after it that there were not before.
    pub fn may_change_the_board(&self) -> bool {
        matches!(
            self,
            Self::Operate(..)
                | Self::PenDown(..)
                | Self::PenTo(_)
                | Self::SetRule(_)
                | Self::Travel(..)
                | Self::Regrid(..)
                | Self::Recover(..)
        )
    }
}

pub struct Checked {
    pub outcome: Result<Verdict, EngineError>,
    /// The copy that was checked, where the check left it.
    pub engine: Box<dyn Engine>,
    pub watch: Watch,
}

pub enum Event {
    Loaded(Box<Document>),
    /// The board has been saved to this file, which is now its own.
    Saved(PathBuf),
    JobDone(Result<(), Error>),
    Notice(String),
    /// An error that stops nothing.
    Warning(String),
    /// The replay after a lost device has begun, or has ended.
    Rescuing(Option<Watch>),
    /// Stepping or drawing failed, and play has stopped.
    Failed(Error),
    Progress {
        generation: u128,
        rate: Option<f64>,
    },
    Counted {
        generation: u128,
        census: Census,
        /// The cells that are awake.
        awake: u128,
        /// Whether counts come too seldom to keep up with play.
        is_slow: bool,
    },
    Stepping(Stepping),
    /// The board has settled, and play has stopped for that.
    Paused,
    Awake(Vec<Rect>),
    Mapped(Raster),
    Selected(Option<Rect>),
    Floating(Floating),
    Copied(String),
    Picked(u8),
    Identified(Identity),
    /// How many generations have been checked in passing, and found right.
    SpotChecked(u64),
    Pictured(Option<Picture>),
    Verified(Result<Verdict, EngineError>),
}

/// The facts of the open board that do not change while it plays.
#[derive(Clone, Debug)]
pub struct Document {
    pub name: String,
    /// The file that it was read from or last saved to.
    pub file: Option<PathBuf>,
    /// Why it will not evolve as its file means.
    pub warnings: Vec<String>,
    pub grid: Grid,
    pub first_rule: Rule,
    pub comments: Comments,
    /// A rectangle around the cells that it starts with.
    pub life: Option<Rect>,
    pub opening: Opening,
}

/// The facts of the open board that may change.
#[derive(Clone)]
pub struct Stepping {
    pub machine: Machine,
    pub choice: EngineChoice,
    /// Whether the CPU engine steps while the GPU's kernels are compiled.
    pub awaits_kernels: bool,
    pub rule: Rule,
    pub bytes: u128,
    pub settled: Option<Settled>,
    pub timeline: Timeline,
    /// How many commands that may change the board it takes account of.
    pub changes: u64,
}

/// How a board first appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// Running, close up.
    Scene,
    /// Running, whole.
    Soup,
    /// Paused, around its cells.
    Still,
}

/// The result of a check in the window.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub report: Report,
    /// The generation at which it started.
    pub start: u128,
    pub planted: bool,
    /// What was checked: "GPU engine".
    pub engine: &'static str,
    /// Its kernel, and what ran that.
    pub kernel: String,
}

impl Verdict {
    /// The generation at which it ended.
    pub fn end(&self) -> u128 {
        self.start + u128::from(self.report.generations)
    }
}

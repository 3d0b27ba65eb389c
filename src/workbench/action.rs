//! Everything that a user can ask of the window.

use super::calculators::Request;
use super::{Destination, EditAction, EngineChoice, FileRequest, Notice, Recipe, Settings, Speed, Switch};
use crate::formats::Format;
use crate::life::{Cell, Grid, Rule};
use crate::render::{Canvas, Pixel};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    ToggleRun,
    /// A key that is `held` adds no step while one is still owed.
    Step {
        held: bool,
    },
    BigStep,
    /// With whether it comes from a key that is held or a slider that is dragged, and so may be dropped.
    Travel(Destination, bool),
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Shows a dialog, or hides it.
    Ask(Option<Dialog>),
    GoTo(u128),
    /// Stops on the way to a generation.
    CancelJourney,
    SetRule(Rule),
    /// Makes a new board of the present cells.
    Regrid(Rule, Grid),
    SetSettings(Box<Settings>),
    Toggle(Switch),
    ToggleFollow,
    ToggleFullScreen,
    CentreOn(Cell),
    /// Centres on a cell, close enough to see it.
    Visit(Cell),
    /// Moves the view a little in a direction.
    Nudge([f64; 2]),
    Edit(EditAction),
    /// The selection or else the board, over at most so many generations.
    Identify(u64),
    KeepChecking(bool),
    CompareSides(bool),
    Complain(String),

    ChooseEngine(EngineChoice),
    SetSkipping(bool),
    ToggleAwake,
    SetPauseWhenSettled(bool),
    StartTrial(super::TrialKind),
    CancelTrial,
    CloseTrial,

    FitLife,
    FitBoard,
    /// Magnifies about a pixel, or else about the middle.
    Zoom {
        factor: f64,
        about: Option<Pixel>,
    },
    Pan(Pixel),
    SetCanvas(Canvas),

    /// The left button, on the board. What it does is up to the tool.
    PenDown(Pixel),
    PenTo(Pixel),
    /// Ends a drag on the board or on the timeline.
    Release,

    NewBoard(Box<Recipe>),
    /// Saves the board to its own file, or asks for one if it has none.
    Save,
    /// Answers the question about a refused request by making it again, or by letting it go.
    Retry(Option<FileRequest>),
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
        /// The GPU or the CPU engine, whichever the board is on.
        engine: EngineChoice,
        generations: u64,
        samples: Option<u32>,
        plant_fault: bool,
    },
    CancelVerify,
    /// Goes back from a difference to the user's own board.
    CloseDifference,

    Calculate(Request),

    Quit,
    /// To the question whether to save before the board goes.
    Answer(Answer),
    /// Opens the latest autosave that an earlier window has left.
    Recover,
    /// Stops offering that one, for good or until the next start.
    PassOverLeftover {
        discards: bool,
    },
    /// Loses the GPU on purpose, to show that the board survives it.
    DestroyDevice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    Cancel,
}

impl Action {
    /// Whether this is one of a stream that comes with every frame of a gesture.
    pub fn is_continuous(&self) -> bool {
        matches!(
            self,
            Self::Zoom { .. }
                | Self::Pan(_)
                | Self::SetCanvas(_)
                | Self::PenTo(_)
                | Self::SetSpeed(_)
                | Self::CentreOn(_)
                | Self::Edit(EditAction::Hover(_))
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Generation,
    Coordinates,
    Palette,
    Keys,
    Record,
    /// The calculators' exhibit, enlarged.
    Figure,
}

/// What a picture is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    View,
    Selection,
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    Save,
    SaveSelection,
    /// A recording, or with no generations a picture.
    Shoot {
        scope: Scope,
        generations: u64,
        every: u64,
    },
    Population,
    /// These two save the calculators' exhibit.
    Figure,
    Answer,
}

impl FilePurpose {
    pub const fn picture(scope: Scope) -> Self {
        Self::Shoot { scope, generations: 0, every: 1 }
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Save => "Save the board",
            Self::SaveSelection => "Save the selection",
            Self::Shoot { generations: 0, .. } | Self::Figure => "Save a picture",
            Self::Answer => "Save the answer",
            Self::Shoot { .. } => "Save the recording",
            Self::Population => "Save the populations",
        }
    }

    /// The first is added to a name that has none. A file to open is told by its content, so there
    /// they only keep other files out of the list.
    pub fn endings(self) -> Vec<&'static str> {
        match self {
            Self::Open => vec![
                "rle",
                "RLE",
                "cellarium",
                "mc",
                "cells",
                "lif",
                "LIF",
                "life",
                "json",
                "gz",
                "png",
                "txt",
                "csv",
                "tsv",
            ],
            Self::Save | Self::SaveSelection => Format::ALL.map(Format::ending).into(),
            Self::Shoot { generations: 0, .. } | Self::Figure => vec!["png"],
            Self::Answer => vec!["txt"],
            Self::Shoot { .. } => vec!["gif", "apng"],
            Self::Population => vec!["csv"],
        }
    }
}

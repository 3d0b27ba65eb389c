//! What the panels read.

use super::calculators::{Calculator, PrisonAnswer, TilingAnswer};
use super::{Document, FilePurpose, Speed, Verdict};
use crate::engine::verify::Mismatch;
use crate::engine::{Machine, Watch};
use crate::life::Census;
use crate::render::Camera;
use std::collections::VecDeque;

/// The window shows no more than this many notices at once.
const MOST_NOTICES: usize = 4;

pub struct State {
    pub machine: Machine,
    /// `None` only until the first board is ready.
    pub document: Option<Document>,
    pub camera: Camera,
    pub running: bool,
    pub speed: Speed,
    pub generation: u128,
    /// Generations a second, as measured in play.
    pub rate: Option<f64>,
    /// The latest census and its generation. On a large board it comes late.
    pub census: Option<(u128, Census)>,
    /// The first is under way.
    pub jobs: VecDeque<Job>,
    pub notices: Vec<Notice>,
    pub prompt: Option<FilePurpose>,
    pub verification: Verification,
    /// Where the user was looking, for as long as a difference has the canvas.
    pub(super) parked_camera: Option<Camera>,
    pub prison: Calculator<PrisonAnswer, 2>,
    pub tiling: Calculator<TilingAnswer, 1>,
}

pub struct Job {
    pub kind: JobKind,
    /// What it is about: a file's name, or nothing.
    pub subject: String,
    pub watch: Watch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Create,
    Open,
    Save,
    /// Cannot be cancelled, since it overwrites the board as it goes.
    Reset,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub is_error: bool,
    pub text: String,
}

#[derive(Debug, Default)]
pub enum Verification {
    #[default]
    Idle,
    Running(Watch),
    Done(Verdict),
    Failed(String),
}

impl State {
    pub(super) fn new(machine: Machine) -> Self {
        Self {
            machine,
            document: None,
            camera: Camera::default(),
            running: false,
            speed: Speed::default(),
            generation: 0,
            rate: None,
            census: None,
            jobs: VecDeque::new(),
            notices: Vec::new(),
            prompt: None,
            verification: Verification::Idle,
            parked_camera: None,
            prison: Calculator::default(),
            tiling: Calculator::default(),
        }
    }

    pub fn title(&self) -> String {
        self.document
            .as_ref()
            .map_or_else(|| "Cellarium".to_owned(), |document| format!("{} - Cellarium", document.name))
    }

    /// Whether the canvas shows the copy that failed a check, in place of the board.
    pub fn showing_difference(&self) -> bool {
        self.parked_camera.is_some()
    }

    /// The differing cells, while the canvas shows them.
    pub fn difference(&self) -> Option<&Mismatch> {
        match &self.verification {
            Verification::Done(verdict) if self.showing_difference() => verdict.report.mismatch.as_ref(),
            _ => None,
        }
    }

    pub(super) fn notify(&mut self, is_error: bool, text: String) {
        let notice = Notice { is_error, text };
        self.notices.retain(|earlier| *earlier != notice);
        if self.notices.len() == MOST_NOTICES {
            self.notices.remove(0);
        }
        self.notices.push(notice);
    }
}

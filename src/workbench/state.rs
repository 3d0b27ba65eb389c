//! What the panels read.

use super::calculators::Calculators;
use super::{
    Dialog, Document, Editor, FilePurpose, FileRequest, Forecast, Identity, Leftover, Populations, Query,
    Settings, Speed, Stepping, Timeline, Unsaved, Verdict,
};
use crate::engine::verify::Mismatch;
use crate::engine::{Raster, Watch};
use crate::life::rule::Neighbourhood;
use crate::life::{Census, Grid, Rect, Rule};
use crate::render::Camera;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

/// The window shows no more than this many notices at once.
const MOST_NOTICES: usize = 4;

pub struct State {
    /// These two are `None` only until the first board is ready.
    pub document: Option<Document>,
    pub stepping: Option<Stepping>,
    pub skipping: bool,
    pub pauses_when_settled: bool,
    pub shows_awake: bool,
    pub settings: Settings,
    pub editor: Editor,
    /// Whether the camera keeps to the life.
    pub follows: bool,
    pub map: Option<Arc<Raster>>,
    pub populations: Populations,
    pub identity: Option<Identity>,
    /// The generations that have been checked in passing, if that is on.
    pub spot_checked: Option<u64>,
    pub compares_sides: bool,
    /// What is awake in the latest picture, and how many cells on the whole board.
    pub awake_areas: Vec<Rect>,
    pub awake_cells: u128,
    pub dialog: Option<Dialog>,
    pub journey: Option<Journey>,
    pub trial: Option<Trial>,
    pub camera: Camera,
    pub running: bool,
    pub speed: Speed,
    pub generation: u128,
    /// Generations a second, as measured in play.
    pub rate: Option<f64>,
    /// The latest census and its generation. On a large board it comes late.
    pub census: Option<(u128, Census)>,
    pub(super) is_counting_slow: bool,
    /// The first is under way.
    pub jobs: VecDeque<Job>,
    pub notices: Vec<Notice>,
    pub prompt: Option<FilePurpose>,
    /// What would be lost by something that the user has asked for.
    pub question: Option<Unsaved>,
    pub query: Option<Query>,
    /// The last is on offer.
    pub leftovers: Vec<Leftover>,
    /// The replay after a lost device, while it lasts.
    pub rescue: Option<Watch>,
    pub verification: Verification,
    /// Where the user was looking, for as long as a difference has the canvas.
    pub(super) parked_camera: Option<Camera>,
    pub calculators: Calculators,
}

/// The way to a generation that the user has asked for.
pub struct Journey {
    pub target: u128,
    pub start: Instant,
    pub watch: Watch,
    pub forecast: Forecast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrialKind {
    Benchmark,
    Doctor,
}

/// A test of this computer.
pub struct Trial {
    pub kind: TrialKind,
    /// As far as it has got.
    pub report: String,
    /// `None` once it has ended.
    pub running: Option<(Watch, Forecast)>,
}

pub struct Job {
    pub kind: JobKind,
    /// What it is about: a file's name, or nothing.
    pub subject: String,
    pub watch: Watch,
    /// The pattern that it opens or saves.
    pub request: Option<FileRequest>,
    pub start: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Create,
    Open,
    Save,
    Move,
    Travel,
    Edit,
    Identify,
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
    pub(super) fn new(skipping: bool) -> Self {
        Self {
            document: None,
            stepping: None,
            skipping,
            pauses_when_settled: false,
            shows_awake: false,
            settings: Settings::default(),
            editor: Editor::default(),
            follows: false,
            map: None,
            populations: Populations::default(),
            identity: None,
            spot_checked: None,
            compares_sides: false,
            awake_areas: Vec::new(),
            awake_cells: 0,
            dialog: None,
            journey: None,
            trial: None,
            camera: Camera::default(),
            running: false,
            speed: Speed::default(),
            generation: 0,
            rate: None,
            census: None,
            is_counting_slow: false,
            jobs: VecDeque::new(),
            notices: Vec::new(),
            prompt: None,
            question: None,
            query: None,
            leftovers: Vec::new(),
            rescue: None,
            verification: Verification::Idle,
            parked_camera: None,
            calculators: Calculators::default(),
        }
    }

    pub fn title(&self) -> String {
        let star = if self.timeline().unsaved == Some(Unsaved::Edits) { "*" } else { "" };
        self.document
            .as_ref()
            .map_or_else(|| "Cellarium".to_owned(), |document| format!("{star}{} - Cellarium", document.name))
    }

    pub fn grid(&self) -> Grid {
        self.document.as_ref().map_or(Grid::Unbounded, |document| document.grid)
    }

    pub fn rule(&self) -> Rule {
        self.stepping.as_ref().map_or(Rule::LIFE, |stepping| stepping.rule)
    }

    /// Has the camera draw the cells in the shape that goes with a rule.
    pub(super) fn shape_cells_for(&mut self, rule: Rule) {
        self.camera.draws_hexagons =
            self.settings.draws_hexagons && rule.neighbourhood() == Neighbourhood::Hexagonal;
    }

    /// The generation to show, and the latest population with its generation if that is another.
    ///
    /// In play both are those of the latest count, unless counts are too slow to keep up.
    pub fn figures(&self) -> (u128, Option<(u64, Option<u128>)>) {
        let is_playing = self.running || self.journey.is_some();
        match self.census.map(|(generation, census)| (generation, census.population)) {
            Some((counted, population))
                if counted == self.generation || (is_playing && !self.is_counting_slow) =>
            {
                (counted, Some((population, None)))
            }
            Some((counted, population)) if is_playing => (self.generation, Some((population, Some(counted)))),
            _ => (self.generation, None),
        }
    }

    /// The bounds of the live cells, as last counted.
    pub fn life(&self) -> Option<Rect> {
        self.census.map_or(self.document.as_ref()?.life, |(_, census)| census.bounds)
    }

    /// All of a bounded board, or else the life on it and a little more.
    pub fn whole_board(&self) -> Rect {
        self.grid().room(self.life().unwrap_or(Rect::of_cell((0, 0))).grown(32))
    }

    /// Whether a prompt has the keys and the pointer.
    pub fn is_prompting(&self) -> bool {
        self.prompt.is_some() || self.dialog.is_some() || self.question.is_some() || self.query.is_some()
    }

    pub fn timeline(&self) -> Timeline {
        self.stepping.as_ref().map(|stepping| stepping.timeline).unwrap_or_default()
    }

    pub fn is_travelling(&self) -> bool {
        self.jobs.iter().any(|job| job.kind == JobKind::Travel)
    }

    pub(super) fn follow(&mut self) {
        if let Some(life) = self.life().filter(|_| self.follows && !self.showing_difference()) {
            self.camera.follow(life);
        }
    }

    /// Whether the canvas shows a check, in either way, in place of the board.
    pub fn shows_check(&self) -> bool {
        self.showing_difference() || self.shows_sides()
    }

    /// Whether the canvas shows the two sides of the last check, in place of the board.
    pub fn shows_sides(&self) -> bool {
        self.compares_sides && matches!(self.verification, Verification::Done(_))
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

//! The parts of a document's state, apart from its board and its history.
//!
//! They are plain data. The files beside this one have what is done with them.

use super::observer::Observer;
use super::speed::Clock;
use super::{Count, Opened, Opening, Speed, StepSize, Update};
use crate::analysis::Verdict;
use crate::base::{Job, Progress, Reporter};
use crate::document::history::Moment;
use crate::document::{About, Board, Error, Settled};
use crate::engine::{EngineError, Raster, Stepper, View};
use crate::life::{Pattern, Region, Rule, Transform};
use crate::render::{Contrast, SoftwarePainter};
use dashu_int::{IBig, UBig};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

/// Called from any thread when there is news to poll.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The switches that the user has set. They are the window's, and a document only obeys them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub speed: Speed,
    pub step: StepSize,
    pub skips: bool,
    pub pauses_when_settled: bool,
    pub shows_awake: bool,
    pub shows_map: bool,
    pub shows_counts: bool,
    /// Whether the screen has ages or trails.
    pub remembers: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ink {
    pub state: u8,
    pub width: i64,
    /// Whether a stroke that starts on a cell of its own state erases.
    pub toggles: bool,
    /// Where else each stroke is drawn, for a symmetry.
    pub images: Vec<Transform>,
}

/// How a document stands to the others of its window.
#[derive(Default)]
pub struct Company {
    /// Whether it has left the GPU to them, until it is in sight again.
    pub has_given_way: bool,
    pub partner: Option<Partner>,
    /// Whether it has gone through its history since it last told that partner.
    pub has_travelled: bool,
}

/// Which of the cells in view differ between two boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Differences {
    None,
    Marked {
        count: u64,
        picture: Arc<Raster>,
    },
    /// So many cells are in view that they are not compared.
    TooMany,
}

/// What a leader asks of its partner.
pub struct Errand {
    pub target: UBig,
    /// Whether to get there along its timeline, with any edits on the way.
    pub is_travel: bool,
    /// The leader's cells in its view, counted from the corner of that.
    pub seen: Option<(Pattern, View)>,
}

/// A board as it is at one moment, from one place.
pub struct Sight {
    pub moment: Moment,
    pub view: Option<View>,
}

impl Sight {
    pub fn is(&self, other: &Self) -> bool {
        self.moment.has_changes_of(&other.moment)
            && (&self.moment.generation, &self.view) == (&other.moment.generation, &other.view)
    }
}

type ErrandJob = Job<Result<Differences, Error>>;

/// Another document that keeps to this one's generation, for as long as the asker wants that.
pub struct Partner {
    pub(super) send: Box<dyn Fn(Errand) -> ErrandJob + Send>,
    /// How many generations it is ahead.
    pub(super) offset: IBig,
    pub(super) asker: Reporter<Result<Differences, Error>>,
    /// The errand that is under way, and what the last one was about.
    pub(super) errand: Option<ErrandJob>,
    pub(super) asked: Option<Sight>,
    /// The leader's generation that it has last caught up with.
    pub(super) reached: Option<UBig>,
}

impl Partner {
    pub fn new(
        send: impl Fn(Errand) -> ErrandJob + Send + 'static,
        offset: IBig,
        asker: Reporter<Result<Differences, Error>>,
    ) -> Self {
        Self { send: Box::new(send), offset, asker, errand: None, asked: None, reached: None }
    }
}

/// Where a document's updates go.
pub struct Outbox {
    updates: Sender<Update>,
    wake: Waker,
    /// Whether any have been sent since the last wake.
    is_unheard: bool,
}

impl Outbox {
    pub fn new(updates: Sender<Update>, wake: Waker) -> Self {
        Self { updates, wake, is_unheard: false }
    }

    pub fn send(&mut self, update: Update) {
        self.is_unheard = self.updates.send(update).is_ok();
    }

    pub fn waker(&self) -> Waker {
        Arc::clone(&self.wake)
    }

    /// Each wake costs the window a frame, so updates that come together share one.
    pub fn flush(&mut self) {
        if std::mem::take(&mut self.is_unheard) {
            (self.wake)();
        }
    }
}

/// How the board is being stepped. A run and a jump are jobs, which end when their reporter is dropped.
#[derive(Default)]
pub enum Play {
    #[default]
    Paused,
    /// Single steps that are still owed.
    Steps(u64),
    Run {
        clock: Clock,
        _job: Reporter<()>,
    },
    Jump {
        start: UBig,
        target: UBig,
        job: Reporter<()>,
    },
}

impl Play {
    /// How fast the board is playing, if it is.
    pub fn speed(&self) -> Option<Speed> {
        match self {
            Self::Paused | Self::Steps(_) => None,
            Self::Run { clock, .. } => Some(clock.speed),
            Self::Jump { .. } => Some(Speed::FLAT_OUT),
        }
    }
}

/// What has been published, and when the board is to be looked at again.
pub struct Shown {
    pub opened: Arc<Opened>,
    pub observer: Observer,
    pub count: Option<Arc<Count>>,
    pub settled: Option<Settled>,
    /// Whether all that will be known of that cycle is.
    pub is_cycle_traced: bool,
    pub awaits_kernels: bool,
    /// A copy that failed a check, and its generation. It is shown in place of the board.
    pub difference: Option<(Stepper, UBig)>,
    pub recovery: Option<Progress>,
    /// That of the last picture that it was worked out for.
    pub contrast: Contrast,
    pub frames: Frames,
}

/// The generations of the pictures that the screen's ages and trails come from, so that an export can have the same.
#[derive(Default)]
pub struct Frames {
    level: u32,
    pub generations: Vec<UBig>,
}

impl Frames {
    /// As on the screen, a picture of another scale or of an earlier generation starts afresh.
    pub fn add(&mut self, level: u32, generation: &UBig) {
        if std::mem::replace(&mut self.level, level) != level || self.generations.last() > Some(generation) {
            self.generations.clear();
        }
        if self.generations.last() != Some(generation) {
            self.generations.push(generation.clone());
        }
        if self.generations.len() as u64 > SoftwarePainter::REMEMBERED + 1 {
            self.generations.remove(0);
        }
    }
}

impl Shown {
    pub fn new(board: &Board, life: Option<Region>, opening: Opening) -> Self {
        let opened =
            Opened { about: Arc::clone(&board.plan().about), grid: board.world().grid, life, opening };
        Self {
            opened: Arc::new(opened),
            observer: Observer::new(Instant::now()),
            count: None,
            settled: None,
            is_cycle_traced: false,
            awaits_kernels: false,
            difference: None,
            recovery: None,
            contrast: Contrast::default(),
            frames: Frames::default(),
        }
    }

    /// For a board at its start.
    pub fn of_new(board: &Board) -> Self {
        let opening = match &*board.plan().about {
            About { is_scene: true, .. } => Opening::Scene,
            About { soup: Some(_), .. } => Opening::Soup,
            About { caption: Some(_), .. } if board.world().rule != Rule::LIFE => Opening::Moving,
            _ => Opening::Still,
        };
        Self::new(board, board.plan().bounds(), opening)
    }
}

pub type VerdictReporter = Reporter<Result<Verdict, Error>>;

/// A check of a copy, on a thread of its own.
pub struct RunningCheck {
    pub asker: VerdictReporter,
    /// Gives the copy back with the verdict.
    pub job: Job<Result<(Stepper, Verdict), EngineError>>,
}

/// Checks of the board itself, now and then in play.
pub struct ChecksInPassing {
    pub asker: VerdictReporter,
    pub due: Instant,
    pub rng: fastrand::Rng,
}

/// A measurement on a thread of its own. A drop cancels it, and waits for that thread.
pub struct Measuring {
    pub progress: Progress,
    pub _job: Job<()>,
}

impl Drop for Measuring {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Default)]
pub struct CheckState {
    pub measuring: Option<Measuring>,
    /// Those that have been cancelled stay until their threads end.
    pub running: Vec<RunningCheck>,
    pub in_passing: Option<ChecksInPassing>,
}

impl CheckState {
    pub fn cancel_running(&self) {
        self.running.iter().for_each(|check| check.asker.progress.cancel());
    }
}

//! Copies of the board outside its engine, which a replay can start from.
//!
//! One is taken now and then in a run. The engine forks the board, and a thread streams the fork into
//! the host's memory while the board plays on. They are a convenience: past their budget the least useful
//! is dropped, and all of them are when the board needs the memory.

use super::moment::Moment;
use crate::base::{Budget, Job, Poll, Progress};
use crate::document::{Board, Plan};
use crate::engine::{Claim, Engine, EngineError, Memory};
use crate::life::Cells;
use std::sync::Arc;
use std::time::{Duration, Instant};

const MOST_FRAMES: usize = 128;

/// Counted in time spent stepping.
const INTERVAL: Duration = Duration::from_millis(300);
const BUDGET: Budget = Budget::new(10, INTERVAL);

/// What the first is taken to cost.
const BYTES_PER_SECOND: f64 = 5e8;

struct Keyframe {
    moment: Moment,
    plan: Arc<Plan>,
    /// The stepping that had been done in all when it was taken.
    work: Duration,
    bytes: u64,
    _claim: Claim,
}

pub struct Keyframes {
    frames: Vec<Keyframe>,
    /// The latest autosave. It stays in its file, so there is one however large the board is.
    pub on_disk: Option<(Moment, Arc<Plan>)>,
    /// Reports the frame, if it fitted, and what it cost.
    taking: Option<Job<(Option<Keyframe>, Duration)>>,
    work: Duration,
    last: Duration,
    cost: Option<Duration>,
    pub most_bytes: u64,
}

impl Keyframes {
    pub fn new(most_bytes: u64) -> Self {
        Self {
            frames: Vec::new(),
            on_disk: None,
            taking: None,
            work: Duration::ZERO,
            last: Duration::ZERO,
            cost: None,
            most_bytes,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.frames.iter().map(|frame| frame.bytes).sum()
    }

    /// Keeps only those of some moments.
    pub fn retain(&mut self, is_wanted: impl Fn(&Moment) -> bool) {
        self.frames.retain(|frame| is_wanted(&frame.moment));
        self.on_disk.take_if(|(moment, _)| !is_wanted(moment));
    }

    /// Drops those that take memory, and returns whether there were any.
    pub fn give_way(&mut self) -> bool {
        self.taking.take().is_some() | !std::mem::take(&mut self.frames).is_empty()
    }

    /// What the last one cost says nothing of a new board's.
    pub fn turn_to_new_board(&mut self) {
        self.cost = None;
        self.last = self.work;
    }

    /// Counts some stepping, and takes a keyframe of the board if one is due.
    pub fn worked(&mut self, took: Duration, board: &mut Board, moment: &Moment) {
        self.work += took;
        self.collect(Duration::ZERO);
        let expected = || Duration::from_secs_f64(board.stepper().bytes() as f64 / BYTES_PER_SECOND);
        if self.taking.is_none()
            && self.work - self.last >= BUDGET.pause_after(self.cost.unwrap_or_else(expected))
        {
            self.take(board, moment);
        }
    }

    pub fn take(&mut self, board: &mut Board, moment: &Moment) {
        let start = Instant::now();
        let work = self.work;
        let most_bytes = self.most_bytes;
        self.last = work;
        let Some(engine) = board.spare_copy() else { return };
        let plan = Plan::of_copy(&board.plan().about, board.world(), &moment.generation, Vec::new());
        let memory = board.setup().memory.clone();
        let moment = moment.clone();
        self.taking = Some(Job::spawn(move |reporter| {
            let frame =
                stream_out(engine, most_bytes, &memory, &reporter.progress).ok().map(|(layers, claim)| {
                    let plan = Arc::new(Plan { layers, ..plan });
                    Keyframe { moment, bytes: plan.bytes(), plan, work, _claim: claim }
                });
            reporter.send((frame, start.elapsed()));
        }));
    }

    /// Takes in the keyframe that is under way, if it is done within `patience`.
    pub fn collect(&mut self, patience: Duration) {
        match self.taking.as_ref().map(|job| job.wait(patience)) {
            None | Some(Poll::Working) => return,
            Some(Poll::Ended) => {}
            Some(Poll::Result((frame, cost))) => {
                self.cost = Some(cost);
                self.frames.extend(frame);
            }
        }
        self.taking = None;
        while self.frames.len() > MOST_FRAMES || self.bytes() > self.most_bytes {
            // The one whose loss leaves the smallest gap for its age.
            let worth = |index: usize| {
                let before = index.checked_sub(1).map_or(Duration::ZERO, |index| self.frames[index].work);
                (self.frames[index + 1].work - before).as_secs_f64()
                    / (self.work - self.frames[index].work + INTERVAL).as_secs_f64()
            };
            let least =
                (0..self.frames.len() - 1).min_by(|&first, &second| worth(first).total_cmp(&worth(second)));
            self.frames.remove(least.unwrap_or(0));
        }
    }

    /// The latest that leads to `target`.
    pub fn before(&self, target: &Moment) -> Option<(&Moment, &Arc<Plan>)> {
        let on_disk = self.on_disk.iter().map(|(moment, plan)| (moment, plan));
        let frames = on_disk.chain(self.frames.iter().map(|frame| (&frame.moment, &frame.plan)));
        let mut frames: Vec<_> =
            frames.filter(|(moment, _)| moment.generation <= target.generation).collect();
        frames.sort_by_key(|(moment, _)| &moment.generation);
        frames.into_iter().rfind(|(moment, _)| moment.leads_to(target))
    }
}

/// All cells of an engine, unless they take more memory than can be spared.
fn stream_out(
    mut engine: Box<dyn Engine>,
    most_bytes: u64,
    memory: &Memory,
    progress: &Progress,
) -> Result<(Vec<Cells>, Claim), EngineError> {
    let mut claim = memory.claim(0)?;
    let mut layers = Vec::new();
    let mut bytes = 0;
    let bounds = engine.summary()?.bounds;
    engine.read(bounds.as_slice(), progress, &mut |cells| {
        bytes += cells.bytes();
        if bytes > most_bytes || !memory.can_spare(cells.bytes().into()) {
            return Err(EngineError::Cancelled);
        }
        layers.push(cells);
        claim.resize(bytes.into())
    })?;
    Ok((layers, claim))
}

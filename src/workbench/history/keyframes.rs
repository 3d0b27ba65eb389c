//! Copies of the board outside its engine, which a replay can start from.

use super::moment::Moment;
use crate::engine::{EngineError, Watch, bands};
use crate::life::{Edit, Paint, Soup};
use crate::workbench::task::Task;
use crate::workbench::{Board, Plan};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The most memory of all keyframes together.
pub const BUDGET: u64 = 1 << 30;
const MOST_FRAMES: usize = 128;

/// Keyframes are this much stepping apart, or more if they would take over one part in `SHARE` of it.
const INTERVAL: Duration = Duration::from_millis(300);
const SHARE: u32 = 10;
/// What the first is taken to cost.
const BYTES_PER_SECOND: f64 = 5e8;

struct Keyframe {
    moment: Moment,
    plan: Arc<Plan>,
    /// The stepping that had been done in all when it was taken.
    work: Duration,
}

pub struct Keyframes {
    frames: Vec<Keyframe>,
    /// The latest autosave. It stays in its file, so there is one however large the board is.
    pub on_disk: Option<(Moment, Arc<Plan>)>,
    /// Reports the frame, if it fitted, and what it cost.
    taking: Option<Task<(Option<Keyframe>, Duration)>>,
    work: Duration,
    last: Duration,
    cost: Option<Duration>,
    budget: u64,
}

impl Keyframes {
    pub fn new(budget: u64) -> Self {
        Self {
            frames: Vec::new(),
            on_disk: None,
            taking: None,
            work: Duration::ZERO,
            last: Duration::ZERO,
            cost: None,
            budget,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.frames.iter().map(|frame| frame.plan.bytes()).sum()
    }

    /// Drops those of boards that are out of `reach`. The cost of the last says nothing of a new board's.
    pub fn turn_to_new_board(&mut self, reach: &VecDeque<Moment>) {
        let is_in_reach = |moment: &Moment| reach.iter().any(|other| Arc::ptr_eq(&other.plan, &moment.plan));
        self.frames.retain(|frame| is_in_reach(&frame.moment));
        self.on_disk.take_if(|(moment, _)| !is_in_reach(moment));
        (self.cost, self.last) = (None, self.work);
    }

    /// Counts some stepping, and takes a keyframe of the board if one is due.
    pub fn worked(&mut self, took: Duration, board: &mut Board, moment: &Moment) {
        self.work += took;
        self.collect(Duration::ZERO);
        let cost = self
            .cost
            .unwrap_or_else(|| Duration::from_secs_f64(board.engine().bytes() as f64 / BYTES_PER_SECOND));
        if self.taking.is_none() && self.work - self.last >= INTERVAL.max(SHARE * cost) {
            self.take(board, moment);
        }
    }

    /// The engine copies the board at once, and a thread streams that copy out while the board plays on.
    pub fn take(&mut self, board: &mut Board, moment: &Moment) {
        let (start, work, budget, moment) = (Instant::now(), self.work, self.budget, moment.clone());
        self.last = work;
        let Ok(mut engine) = board.engine().fork(&Watch::default()) else { return };
        let mut plan = Plan {
            name: moment.plan.name.clone(),
            is_scene: false,
            world: crate::life::World { is_odd: moment.generation % 2 == 1, ..board.world() },
            soup: Soup::EMPTY,
            soup_area: moment.plan.soup_area,
            snapshot: None,
            edits: Vec::new(),
            generation: moment.generation,
            comments: moment.plan.comments.clone(),
            notices: Vec::new(),
            warnings: moment.plan.warnings.clone(),
            home: None,
        };
        self.taking = Some(Task::start(move |watch, report| {
            let streamed = engine.census().and_then(|census| {
                bands(&mut *engine, census.bounds, watch, |cells| {
                    plan.edits.push(Edit { cells, paint: Paint::Set });
                    if plan.bytes() <= budget { Ok(()) } else { Err(EngineError::Cancelled) }
                })
            });
            report((
                streamed.ok().map(|()| Keyframe { moment, plan: Arc::new(plan), work }),
                start.elapsed(),
            ));
        }));
    }

    /// Takes in the keyframe that is under way, if it is done within `patience`.
    pub fn collect(&mut self, patience: Duration) {
        let Some(Ok((frame, cost))) = self.taking.as_ref().map(|task| task.next_within(patience)) else {
            return;
        };
        (self.taking, self.cost) = (None, Some(cost));
        self.frames.extend(frame);
        while self.frames.len() > MOST_FRAMES || self.bytes() > self.budget {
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
        frames.sort_by_key(|(moment, _)| moment.generation);
        frames.into_iter().rfind(|(moment, _)| moment.leads_to(target))
    }
}

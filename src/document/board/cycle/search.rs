//! Looks for a checksum that has been seen before, for a hundredth of the time.
//!
//! It also keeps a few copies of a small board, from which a cycle's start is found sooner.

use super::candidate::{Candidate, Sample};
use crate::base::{Budget, Progress};
use crate::engine::{Engine, EngineError};
use dashu_int::UBig;
use rustc_hash::FxHashMap;
use std::time::{Duration, Instant};

/// For checksums, and as much again for keyframes.
const BUDGET: Budget = Budget::new(100, Duration::ZERO);

/// Time that has not been used can be made up for up to this long, and a search starts with it.
const CREDIT: Duration = Duration::from_millis(200);

/// What the first checksum and the first copy are taken to cost, on the slowest of engines.
const COUNTED_BYTES_PER_SECOND: f64 = 1e9;
const COPIED_BYTES_PER_SECOND: f64 = 3e8;

/// From this age on, the board is also looked at whenever its age has doubled. A large one that has
/// fallen asleep would otherwise wait long for its turn.
const OLD_AGE: u64 = 1 << 16;

/// At this many checksums, half are dropped. Any one that was taken within the cycle will do.
const MOST_CHECKSUMS: usize = 1 << 16;

/// Copies are kept only of boards up to this size: the first, and the latest two.
const MOST_KEYFRAME_BYTES: u128 = 32 << 20;
const MOST_KEYFRAMES: usize = 3;

/// When something that is held to `BUDGET` may next be done.
struct Schedule {
    start: Instant,
    /// From the start, less the credit, to when it may next be done.
    next: Duration,
    /// The most that the first try is charged, since it may have compiled a kernel.
    first_cost: Option<Duration>,
}

impl Schedule {
    fn new(expected_seconds: f64) -> Self {
        let cost = Duration::from_secs_f64(expected_seconds);
        Self {
            start: Instant::now(),
            next: BUDGET.pause_after(cost),
            first_cost: Some(2 * cost + Duration::from_millis(1)),
        }
    }

    fn wait(&self) -> Duration {
        self.next.saturating_sub(self.start.elapsed() + CREDIT)
    }

    /// Does `work`, if it is time or it `is_urgent`.
    fn spend<T>(&mut self, is_urgent: bool, work: impl FnOnce() -> T) -> Option<T> {
        let start = (is_urgent || self.wait().is_zero()).then(Instant::now)?;
        let result = work();
        let cost = start.elapsed().min(self.first_cost.take().unwrap_or(Duration::MAX));
        self.next = self.next.max(self.start.elapsed()) + BUDGET.pause_after(cost);
        Some(result)
    }
}

/// A search along one history of a board, which no edit has broken. Ages count from its start.
///
/// The board is looked at by the clock and so at uneven ages. That is what finds a long period
/// soon after it has come round once: any two ages a multiple of it apart will do.
pub struct Search {
    /// The age at which each checksum, population and beat of the rule was last seen.
    seen: FxHashMap<(Option<u64>, UBig, bool), u64>,
    looked_at: Option<u64>,
    keyframes: Vec<Sample>,
    checksums: Schedule,
    copies: Schedule,
}

impl Search {
    /// For a board that takes this much memory.
    pub fn new(bytes: u128) -> Self {
        let [checksums, copies] = [COUNTED_BYTES_PER_SECOND, COPIED_BYTES_PER_SECOND]
            .map(|rate| Schedule::new(bytes as f64 / rate));
        Self { seen: FxHashMap::default(), looked_at: None, keyframes: Vec::new(), checksums, copies }
    }

    /// Returns whether there were any.
    pub fn drop_copies(&mut self) -> bool {
        !std::mem::take(&mut self.keyframes).is_empty()
    }

    /// How long the board may step before the search wants another look.
    pub fn patience(&self) -> Duration {
        self.checksums.wait()
    }

    /// Looks at the board, if it is time. A candidate comes back if it seems to have been here before.
    pub fn look(
        &mut self,
        engine: &mut dyn Engine,
        age: u64,
        may_copy: bool,
    ) -> Result<Option<Candidate>, EngineError> {
        if self.looked_at == Some(age) {
            return Ok(None);
        }
        let is_overdue = age >= OLD_AGE && age / 2 >= self.looked_at.unwrap_or(0);
        let count = || Ok::<_, EngineError>((engine.checksum()?, engine.summary()?.population));
        let Some((checksum, population)) = self.checksums.spend(is_overdue, count).transpose()? else {
            return Ok(None);
        };
        self.looked_at = Some(age);
        if self.seen.len() == MOST_CHECKSUMS {
            let mut keep = false;
            self.seen.retain(|_, _| {
                keep = !keep;
                keep
            });
        }
        let is_small = engine.bytes() <= MOST_KEYFRAME_BYTES;
        let key = (checksum, population, engine.world().is_in_second_phase());
        let mut copy = || engine.fork(&Progress::default()).map(|engine| Sample { age, engine });
        if let Some(earlier) = self.seen.insert(key, age) {
            return Ok(Some(Candidate {
                anchor: copy()?,
                span: age - earlier,
                keyframes: std::mem::take(&mut self.keyframes),
            }));
        }
        if is_small
            && may_copy
            && let Some(Ok(keyframe)) = self.copies.spend(false, copy)
        {
            if self.keyframes.len() == MOST_KEYFRAMES {
                self.keyframes.remove(1);
            }
            self.keyframes.push(keyframe);
        }
        Ok(None)
    }
}

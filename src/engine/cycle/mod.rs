//! Finds that a whole board repeats: suspected by checksum, and confirmed cell by cell.

mod lead;
#[cfg(test)]
mod tests;

pub use lead::{Cycle, Lead};

use super::{Engine, EngineError, Watch};
use lead::Keyframe;
use rustc_hash::FxHashMap;
use std::time::{Duration, Instant};

/// Checksums and keyframes each get one part in this many of the time.
const SHARE: u32 = 100;

/// Time that has not been used can be made up for up to this long, and a search starts with it.
const CREDIT: Duration = Duration::from_millis(200);

/// What the first census and the first copy are taken to cost, on the slowest of engines.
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

/// Holds something that is done again and again to its share of the time.
struct Ration {
    start: Instant,
    /// From the start, less the credit, to when it may next be done.
    next: Duration,
    /// The most that the first try is charged, since it may have compiled a kernel.
    first_cost: Option<Duration>,
}

impl Ration {
    fn new(expected_seconds: f64) -> Self {
        let cost = Duration::from_secs_f64(expected_seconds);
        Self {
            start: Instant::now(),
            next: SHARE * cost,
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
        self.next = self.next.max(self.start.elapsed()) + SHARE * cost;
        Some(result)
    }
}

/// A search along one history of a board, which no edit has broken. Ages count from its start.
///
/// The board is looked at by the clock and so at uneven ages. That is what finds a long period
/// soon after it has come round once: any two ages a multiple of it apart will do.
pub struct Search {
    /// The age at which each checksum, population and beat of the rule was last seen.
    seen: FxHashMap<(u64, u64, bool), u64>,
    looked_at: Option<u64>,
    keyframes: Vec<Keyframe>,
    checksums: Ration,
    copies: Ration,
}

impl Search {
    pub fn new(engine: &dyn Engine) -> Self {
        let [checksums, copies] = [COUNTED_BYTES_PER_SECOND, COPIED_BYTES_PER_SECOND]
            .map(|rate| Ration::new(engine.bytes() as f64 / rate));
        Self { seen: FxHashMap::default(), looked_at: None, keyframes: Vec::new(), checksums, copies }
    }

    /// How long the board may step before the search wants another look.
    pub fn patience(&self) -> Duration {
        self.checksums.wait()
    }

    /// Looks at the board, if it is time. A lead comes back if it seems to have been here before.
    pub fn look(&mut self, engine: &mut dyn Engine, age: u64) -> Result<Option<Lead>, EngineError> {
        if self.looked_at == Some(age) {
            return Ok(None);
        }
        let is_overdue = age >= OLD_AGE && age / 2 >= self.looked_at.unwrap_or(0);
        let Some(census) = self.checksums.spend(is_overdue, || engine.census()).transpose()? else {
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
        let key = (census.checksum(), census.population, engine.world().is_off_beat());
        let mut copy = || engine.fork(&Watch::default()).map(|engine| Keyframe { age, engine });
        if let Some(earlier) = self.seen.insert(key, age) {
            return Ok(Some(Lead {
                anchor: copy()?,
                span: age - earlier,
                keyframes: std::mem::take(&mut self.keyframes),
            }));
        }
        if is_small && let Some(Ok(keyframe)) = self.copies.spend(false, copy) {
            if self.keyframes.len() == MOST_KEYFRAMES {
                self.keyframes.remove(1);
            }
            self.keyframes.push(keyframe);
        }
        Ok(None)
    }
}

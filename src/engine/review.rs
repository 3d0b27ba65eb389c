//! When `auto` thinks again about a board, and what it has measured by then.
//!
//! The first review on an engine comes early, so that a wrong guess costs little, and the pauses then
//! double up to a budget. They go by the wall's clock. An engine's speed goes by the time spent in
//! `advance` alone, since play is throttled.

use super::Workload;
use super::experience::are_calls_alike;
use crate::base::Budget;
use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const USUAL_PAUSE: Duration = Duration::from_secs(1);

/// Reviews take about one part in this many of the time.
const PARTS: u32 = 20;

/// Less stepping than this is too little to time.
const LEAST_SAMPLE: Duration = Duration::from_millis(20);

/// A move has to pay for itself within this many seconds at the present speed.
const HORIZON_SECONDS: f64 = 60.0;

/// The reviews of one stay on one engine.
pub struct Review {
    arrived: Instant,
    last: Instant,
    next: Instant,
    pause: Duration,
    /// The generations stepped since the last one.
    generations: f64,
    sample: Option<Sample>,
}

/// Some calls in a row that asked for about the same. It starts and ends where a pass has ended.
struct Sample {
    per_call: f64,
    generations: f64,
    took: Duration,
    /// The cells that were awake when it began, if they were counted then.
    awake: Option<f64>,
}

impl Sample {
    fn new(per_call: f64, awake: Option<f64>) -> Self {
        Self { per_call, generations: 0.0, took: Duration::ZERO, awake }
    }
}

impl Review {
    pub fn on_arrival() -> Self {
        let now = Instant::now();
        Self {
            arrived: now,
            last: now,
            next: now + FIRST_PAUSE,
            pause: FIRST_PAUSE,
            generations: 0.0,
            sample: None,
        }
    }

    pub fn stay(&self) -> Duration {
        self.arrived.elapsed()
    }

    /// Counts a call of `advance`. The first pass of a kind is not timed, since it wakes everything and
    /// may wait for a compiler.
    pub fn count(&mut self, asked: f64, done: f64, took: Duration) {
        self.generations += done;
        match self.sample.as_mut().filter(|sample| are_calls_alike(sample.per_call, asked)) {
            Some(sample) => {
                sample.generations += done;
                sample.took += took;
            }
            None => self.sample = (done > 0.0).then(|| Sample::new(asked, None)),
        }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next
    }

    /// The generations over which a move has to pay, if it has that many left.
    pub fn horizon(&self) -> f64 {
        HORIZON_SECONDS * self.generations / self.last.elapsed().as_secs_f64()
    }

    /// If enough has been timed: the work that it was, and the seconds that a generation took.
    pub fn take_timing(&mut self, now: &Workload) -> Option<(Workload, f64)> {
        let sample = self.sample.take_if(|sample| sample.took >= LEAST_SAMPLE && sample.generations > 0.0)?;
        self.sample = Some(Sample::new(now.per_call, Some(now.awake)));
        let awake = now.awake.midpoint(sample.awake.unwrap_or(now.awake));
        Some((Workload { awake, ..now.clone() }, sample.took.as_secs_f64() / sample.generations))
    }

    /// Ends a review that began at `start`.
    pub fn close(&mut self, start: Instant) {
        self.pause = USUAL_PAUSE.min(2 * self.pause);
        self.next = Budget::new(PARTS, self.pause).next_after(start);
        self.last = Instant::now();
        self.generations = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Grid, Rule, World};

    #[test]
    fn only_whole_passes_of_one_kind_of_call_are_timed() {
        let workload = Workload::of_cells(&World::new(Rule::LIFE, Grid::Unbounded), &[], true, 1.0);
        let mut review = Review::on_arrival();
        let mut timing_after = |calls: &[(f64, f64, u64)]| {
            calls
                .iter()
                .for_each(|&(asked, done, seconds)| review.count(asked, done, Duration::from_secs(seconds)));
            review.take_timing(&workload).map(|(_, seconds)| seconds)
        };
        assert_eq!(timing_after(&[(1e6, 0.0, 9), (1e6, 16.0, 9)]), None);
        assert_eq!(timing_after(&[(1e6, 0.0, 5), (1e5, 16.0, 3)]), Some(0.5));
        assert_eq!(timing_after(&[(1e5, 16.0, 9), (1.0, 1.0, 9), (1.0, 1.0, 2)]), Some(2.0));
    }
}

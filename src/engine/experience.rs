//! What one board under one rule has taught `auto`.
//!
//! An engine's cost is an estimate, so the time that it really took is kept beside the work that it took
//! it for. That corrects later estimates for as long as the work stays alike. The moves are remembered too:
//! each time that an engine is left soon after coming to it, going back needs twice the gain, and that
//! wears off with time.

use super::{EngineKind, Workload};
use std::time::{Duration, Instant};

/// An engine has to be this much faster to be moved to.
const WORTH_MOVING: f64 = 1.2;

/// A board that leaves an engine after this long is not going to and fro.
const LONG_STAY: Duration = Duration::from_secs(30);

/// A timing says nothing about work that is this many times more or less.
const ALIKE: f64 = 8.0;

/// With this many generations asked for at a time, the calls themselves cost nothing.
const LONG_CALL: f64 = 1024.0;

/// Noise only ever slows an engine down, so the best of this many timings counts.
const TIMINGS_KEPT: usize = 2;

#[derive(Clone, Default)]
pub struct Experience([OfEngine; EngineKind::ALL.len()]);

#[derive(Clone, Default)]
struct OfEngine {
    /// The latest workloads, each with the seconds that a generation of it took.
    timings: Vec<(Workload, f64)>,
    /// How often in a row the board has left it soon, or has failed to get there.
    setbacks: u32,
    last_setback: Option<Instant>,
}

impl OfEngine {
    /// One is forgiven for each long stay's time since the last.
    fn setbacks_at(&self, now: Instant) -> u32 {
        let calm = self.last_setback.map_or(Duration::ZERO, |last| now.saturating_duration_since(last));
        self.setbacks.saturating_sub(calm.div_duration_f64(LONG_STAY) as u32)
    }

    fn note_setback(&mut self, now: Instant) {
        self.setbacks = self.setbacks_at(now) + 1;
        self.last_setback = Some(now);
    }
}

fn are_near(first: f64, second: f64) -> bool {
    first <= second * ALIKE && second <= first * ALIKE
}

/// Whether calls for so many generations at a time cost about the same for each.
pub fn are_calls_alike(first: f64, second: f64) -> bool {
    are_near(first.min(LONG_CALL), second.min(LONG_CALL))
}

impl Experience {
    pub fn note_timing(&mut self, kind: EngineKind, workload: Workload, seconds_per_generation: f64) {
        let timings = &mut self.0[kind as usize].timings;
        timings.insert(0, (workload, seconds_per_generation));
        timings.truncate(TIMINGS_KEPT);
    }

    pub fn note_leaving(&mut self, kind: EngineKind, stay: Duration) {
        let engine = &mut self.0[kind as usize];
        if stay >= LONG_STAY {
            engine.setbacks = 0;
        }
        engine.note_setback(Instant::now());
    }

    pub fn note_refusal(&mut self, kind: EngineKind) {
        self.0[kind as usize].note_setback(Instant::now());
    }

    /// How many times longer the engine has taken over such work than its `estimate` for a generation.
    pub fn correction(
        &self,
        kind: EngineKind,
        workload: &Workload,
        estimate: impl Fn(&Workload) -> Option<f64>,
    ) -> f64 {
        let ratio = |(timed, seconds): &(Workload, f64)| {
            let is_alike = timed.skip == workload.skip
                && are_near(timed.computed(), workload.computed())
                && are_calls_alike(timed.per_call, workload.per_call);
            Some(seconds / estimate(timed)?).filter(|ratio| is_alike && ratio.is_normal())
        };
        self.0[kind as usize].timings.iter().filter_map(ratio).reduce(f64::min).unwrap_or(1.0)
    }

    /// How many times faster than the present engine this one has to be. The first return costs nothing
    /// extra, so that a wrong guess can be taken back.
    pub fn gain_needed(&self, kind: EngineKind) -> f64 {
        let setbacks = self.0[kind as usize].setbacks_at(Instant::now());
        WORTH_MOVING * f64::from(setbacks.saturating_sub(1)).exp2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setbacks_wear_off() {
        let start = Instant::now();
        let mut engine = OfEngine::default();
        (0..6).for_each(|_| engine.note_setback(start));
        assert_eq!([0, 1, 4, 100].map(|stays| engine.setbacks_at(start + stays * LONG_STAY)), [6, 5, 2, 0]);
    }
}

//! Sizes batches of work by measured time.
//!
//! A batch that is too long holds up the window's frames or trips the driver's watchdog, and one that
//! is too short leaves the device idle. So batches start small enough for any adapter, and grow as it
//! proves faster.

use std::time::Duration;

/// A speed that even a software adapter has, in units a second.
const FIRST_SPEED: f64 = 3e7;

/// Learns how fast one kind of work is done. The unit is about one word touched once.
///
/// A batch is timed from its submission to when it is seen to be done, which includes any wait
/// behind other work. So a timing can only understate the speed, and the best one is kept.
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    speed: f64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { speed: FIRST_SPEED }
    }
}

impl Pacer {
    /// How much work fits in this time.
    pub fn allowance(self, time: Duration) -> u64 {
        (self.speed * time.as_secs_f64()).round() as u64
    }

    pub fn record(&mut self, work: u64, took: Duration) {
        self.speed = self.speed.max(work as f64 / took.max(Duration::from_micros(50)).as_secs_f64());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_grow_to_the_target_time_and_ignore_waits() {
        let mut pacer = Pacer::default();
        let allowances = |pacer: Pacer| [10, 3].map(|time| pacer.allowance(Duration::from_millis(time)));
        pacer.record(1_000_000, Duration::from_millis(2));
        assert_eq!(allowances(pacer), [5_000_000, 1_500_000]);
        pacer.record(5_000_000, Duration::from_millis(80));
        assert_eq!(allowances(pacer), [5_000_000, 1_500_000]);
    }
}

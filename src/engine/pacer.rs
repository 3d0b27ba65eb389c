//! Sizes batches of work by measured time.

use std::time::Duration;

/// Short enough for frames to get their turn, and far below any driver's watchdog.
const BATCH_TIME: Duration = Duration::from_millis(10);

/// A first batch that even a software adapter finishes in good time.
const FIRST_ALLOWANCE: u64 = 300_000;

/// Learns how much of one kind of work fits in a batch. The unit is about one word touched once.
///
/// A batch is timed from its submission to when it is seen to be done, which includes any wait
/// behind other work. So a timing can only understate the speed, and the best one is kept.
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    allowance: u64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { allowance: FIRST_ALLOWANCE }
    }
}

impl Pacer {
    pub fn allowance(self) -> u64 {
        self.allowance
    }

    pub fn record(&mut self, work: u64, took: Duration) {
        let fits = work as f64 * BATCH_TIME.div_duration_f64(took.max(Duration::from_micros(50)));
        self.allowance = self.allowance.max(fits as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_grow_to_the_target_time_and_ignore_waits() {
        let mut pacer = Pacer::default();
        pacer.record(1_000_000, Duration::from_millis(2));
        assert_eq!(pacer.allowance(), 5_000_000);
        pacer.record(5_000_000, Duration::from_millis(80));
        assert_eq!(pacer.allowance(), 5_000_000);
    }
}

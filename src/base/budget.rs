//! Holds a chore that comes again and again to a share of the time.
//!
//! Autosaves, keyframes, counts and checks all take time from stepping, and more of it on a larger
//! board. So each waits for a multiple of what it last cost. A budget keeps no clock of its own, since
//! some chores go by the wall's time and others by the time spent stepping.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    least_pause: Duration,
    parts: u32,
}

impl Budget {
    /// About one part in `parts` of the time, and at most once in `least_pause`.
    pub const fn new(parts: u32, least_pause: Duration) -> Self {
        Self { least_pause, parts }
    }

    /// How long to wait after the chore has cost this much.
    pub fn pause_after(self, cost: Duration) -> Duration {
        self.least_pause.max(cost.saturating_mul(self.parts))
    }

    /// When a chore that began at `start`, and has just ended, is next due.
    pub fn next_after(self, start: Instant) -> Instant {
        let now = Instant::now();
        now + self.pause_after(now - start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_costly_chore_waits_longer() {
        let budget = Budget::new(10, Duration::from_millis(300));
        let pauses = [0, 30, 500].map(|cost| budget.pause_after(Duration::from_millis(cost)).as_millis());
        assert_eq!(pauses, [300, 300, 5000]);
    }
}

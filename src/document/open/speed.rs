//! How fast a board plays, and how fast it turns out to be.
//!
//! Play goes in steps of an odd and steady number of generations. The `Clock` says how many are due.

use super::StepSize;
use crate::base::grouped;
use dashu_int::UBig;
use std::fmt;
use std::time::{Duration, Instant};

/// Generations a second. One notch beyond the last is flat out.
const RATES: [u32; 13] = [1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 3000, 10_000];

/// It is odd, so that blinkers are seen to blink.
const LONGEST_STEP: u32 = 15;

const FRAMES_PER_SECOND: u32 = 60;

/// A step rises at most this often, and only while one takes less.
const RISE: Duration = Duration::from_millis(500);

/// A notch on the speed control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Default for Speed {
    fn default() -> Self {
        Self(5)
    }
}

impl Speed {
    pub const FLAT_OUT: Self = Self(RATES.len());

    pub fn at(notch: usize) -> Self {
        Self(notch.min(RATES.len()))
    }

    /// The notch that is closest to so many steps a second.
    pub fn nearest_to(rate: u32) -> Self {
        Self((0..RATES.len()).min_by_key(|&notch| RATES[notch].abs_diff(rate)).unwrap_or_default())
    }

    pub fn notch(self) -> usize {
        self.0
    }

    fn rate(self) -> Option<u32> {
        RATES.get(self.0).copied()
    }

    /// The speed in words, under a step of this size.
    pub fn text(self, step: StepSize) -> String {
        match self.rate().unwrap_or(FRAMES_PER_SECOND).min(FRAMES_PER_SECOND) {
            _ if step.is_single() => self.to_string(),
            rate => format!("{rate}/s by {step}"),
        }
    }

    /// The generations of a big step: a second's worth, and at least ten.
    pub fn big_step(self) -> u32 {
        self.rate().unwrap_or(RATES[RATES.len() - 1]).max(10)
    }

    /// The generations in a step: a frame's worth or fewer, always odd, and steady at one speed.
    pub fn step(self) -> u32 {
        self.rate()
            .map_or(LONGEST_STEP, |rate| ((rate / FRAMES_PER_SECOND).saturating_sub(1) | 1).min(LONGEST_STEP))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rate() {
            Some(rate) => write!(f, "{} gen/s", grouped(rate)),
            None => f.write_str("flat out"),
        }
    }
}

/// Says how many generations are due while the board plays.
pub struct Clock {
    pub speed: Speed,
    owed: f64,
    checked: Instant,
    /// When the rate was last measured, and the generations since.
    measured: (Instant, f64),
    /// Under a step of many generations: where the present one ends and when it began, and when the step last rose.
    pub leap: Option<(UBig, Instant)>,
    risen: Instant,
    /// Generations a second, as measured.
    pub rate: Option<f64>,
}

impl Clock {
    pub fn start(speed: Speed, now: Instant) -> Self {
        Self { speed, owed: 0.0, checked: now, measured: (now, 0.0), leap: None, risen: now, rate: None }
    }

    /// The generations to advance now, in whole steps.
    pub fn due(&mut self, now: Instant) -> u64 {
        let step = u64::from(self.speed.step());
        let Some(rate) = self.speed.rate().map(f64::from) else {
            return step << 32;
        };
        // A board that cannot keep up is not made to catch up later.
        self.owed = (self.owed + rate * (now - self.checked).as_secs_f64()).min(step as f64 + rate / 4.0);
        self.checked = now;
        self.owed as u64 / step * step
    }

    /// When the next step is due.
    pub fn next(&self) -> Instant {
        let short = (f64::from(self.speed.step()) - self.owed).max(0.0);
        self.checked
            + self
                .speed
                .rate()
                .map_or(Duration::ZERO, |rate| Duration::from_secs_f64(short / f64::from(rate)))
    }

    /// When the next step of many generations is due, or the one under way goes on.
    pub fn next_leap(&self) -> Instant {
        let rate = self.speed.rate().unwrap_or(FRAMES_PER_SECOND).min(FRAMES_PER_SECOND);
        self.checked + if self.leap.is_some() { Duration::ZERO } else { Duration::from_secs(1) / rate }
    }

    pub fn begin_leap(&mut self, target: UBig, now: Instant) {
        self.leap = Some((target, now));
        self.checked = now;
    }

    /// Returns whether a step that rises should do so now.
    pub fn end_leap(&mut self, now: Instant) -> bool {
        let is_quick = self.leap.take().is_some_and(|(_, began)| now - began < RISE);
        let rises = is_quick && now - self.risen >= RISE;
        if rises {
            self.risen = now;
        }
        rises
    }

    pub fn advanced(&mut self, generations: f64, now: Instant) {
        self.owed = (self.owed - generations).max(0.0);
        self.measured.1 += generations;
        let elapsed = (now - self.measured.0).as_secs_f64();
        if generations > 0.0 && elapsed >= 0.75 {
            self.rate = Some(self.measured.1 / elapsed);
            self.measured = (now, 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_speed_keeps_its_rate_in_odd_passes() {
        for (notch, rate) in RATES.into_iter().enumerate() {
            let start = Instant::now();
            let speed = Speed::at(notch);
            let mut clock = Clock::start(speed, start);
            let mut total = 0;
            for now in (1..=1000).map(|tick| start + Duration::from_millis(10 * tick)) {
                let due = clock.due(now);
                clock.advanced(due as f64, now);
                total += due;
            }
            assert_eq!(speed.step() % 2, 1);
            assert!(total.abs_diff(10 * u64::from(rate)) <= speed.step().into(), "{total} at {speed}");
            assert!(
                (clock.rate.unwrap() / f64::from(rate) - 1.0).abs() < 0.05,
                "{:?} at {speed}",
                clock.rate
            );
        }
    }

    #[test]
    fn a_stall_is_not_made_up_in_a_rush() {
        let start = Instant::now();
        assert_eq!(Clock::start(Speed::at(4), start).due(start + Duration::from_secs(60)), 6);
    }
}

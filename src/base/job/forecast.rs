//! How fast a long job is going, and when it will end.
//!
//! Both follow from the last few seconds alone, since a board speeds up as it settles.

use crate::base::{rounded, time_span};
use std::time::{Duration, Instant};

/// The rate is taken over the last one or two of these, since a board speeds up as it settles.
const SPAN: Duration = Duration::from_secs(3);

pub struct Forecast {
    /// How much was done at two earlier times.
    marks: [(Instant, u64); 2],
    /// What is done, and the total.
    progress: (u64, u64),
    per_second: f64,
}

impl Forecast {
    pub fn new(now: Instant) -> Self {
        Self { marks: [(now, 0); 2], progress: (0, 0), per_second: 0.0 }
    }

    pub fn update(&mut self, progress @ (done, _): (u64, u64), now: Instant) {
        if now - self.marks[1].0 >= SPAN && done != self.marks[1].1 {
            self.marks = [self.marks[1], (now, done)];
        }
        let (then, earlier) = self.marks[0];
        self.per_second = done.saturating_sub(earlier) as f64 / (now - then).as_secs_f64().max(1e-3);
        self.progress = progress;
    }

    /// "34%, 12.3 k gen/s, 2 min left". The rate is left out if it has no `unit`.
    pub fn text(&self, unit: Option<&str>) -> String {
        let (done, total) = self.progress;
        let mut parts = vec![format!("{}%", u128::from(done) * 100 / u128::from(total.max(1)))];
        if self.per_second > 0.0 {
            parts.extend(unit.map(|unit| format!("{} {unit}/s", rounded(self.per_second))));
            parts.push(format!("{} left", time_span(total.saturating_sub(done) as f64 / self.per_second)));
        }
        parts.join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forecast_follows_the_recent_rate() {
        let start = Instant::now();
        let mut forecast = Forecast::new(start);
        assert_eq!(forecast.text(Some("gen")), "0%");
        for second in 1..=20 {
            let done = if second <= 10 { 10 * second } else { 2000 * (second - 10) + 100 };
            forecast.update((done, 260_100), start + Duration::from_secs(second));
        }
        assert_eq!(forecast.text(Some("gen")), "7%, 2.00 k gen/s, 2 min left");
        assert_eq!(forecast.text(None), "7%, 2 min left");
    }
}
